// Perfect play, once few enough fields are left to list them all. The search splits the list by
// what each cell would show, and counts the fields that the best play wins. It prunes by branch and
// bound, and keeps a transposition table keyed by the set of fields that are left.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <gridwit/mines/detail/guess/region.hpp>
#include <gridwit/mines/detail/work.hpp>

namespace gridwit::mines::detail {

class Endgame {
 public:
  struct Solution {
    CellId cell = no_cell;
    double win_chance = 0;
  };

  /// The best cell of a region, or `no_cell` if that takes more than `max_steps` or the budget.
  /// Precondition: the region has two layouts or more, and no cell of it is safe in all.
  GRIDWIT_NOINLINE Solution solve(const Region& region, int lives, std::uint64_t max_steps,
                                  Meter& meter) {
    const int count = region.layouts().size(), cells = region.cells().size();
    assert(count >= 2);
    layouts_ = region.layouts().begin();
    meter_ = &meter;
    last_step_ = meter.spent() + max_steps;
    gave_up_ = false;
    // Each level of the search has its own list, and settles a cell.
    lists_.resize(count * (cells + 2));
    for (int index = 0; index < count; ++index) {
      lists_[index] = static_cast<LayoutId>(index);
    }
    const auto entries = std::bit_ceil((std::min)(16U * static_cast<unsigned>(count), max_entries));
    table_.assign(static_cast<int>(entries));
    table_mask_ = entries - 1;
    const List all{lists_.begin(), count};
    const Best best = best_guess(all, all.end(), summary_of(all), (std::min)(lives, cells), 0);
    return {gave_up_ ? no_cell : region.cells()[best.cell], static_cast<double>(best.wins) / count};
  }

 private:
  using LayoutId = std::uint16_t;

  static constexpr unsigned max_entries = 1U << 17;
  /// The result of opening a mine. Results 0 to 8 are the numbers.
  static constexpr unsigned hit = 9;

  /// The fields that are left at a node of the search: a range of `lists_`.
  struct List {
    LayoutId* first;
    int size;

    LayoutId* begin() const { return first; }
    LayoutId* end() const { return first + size; }
  };

  struct Summary {
    CellSet maybe_mine = 0;
    CellSet maybe_safe = 0;
    /// Cells that can show more than one number. The others are dead: opening them tells nothing.
    CellSet living = 0;
    std::uint64_t hash = 0;
  };

  struct Best {
    int wins = 0;
    int cell = 0;
  };

  struct TableEntry {
    std::uint64_t hash = 0;
    /// An upper bound, unless it is `exact`.
    int wins = 0;
    bool exact = false;
  };

  bool charge_for(List list) { return spend(*meter_, 20 + 4 * list.size); }

  GRIDWIT_NOINLINE Summary summary_of(List list) {
    gave_up_ |= !charge_for(list) || meter_->spent() > last_step_;
    Summary summary;
    std::array<CellSet, 4> ones{}, zeros{};  // by binary digit: the cells where it is ever 1, or 0
    for (const LayoutId id : list) {
      const Layout& layout = layouts_[id];
      summary.maybe_mine |= layout.mines;
      summary.maybe_safe |= ~layout.mines;
      summary.hash += layout.hash;
      for (unsigned digit = 0; digit < 4; ++digit) {
        ones[digit] |= layout.digits[digit];
        zeros[digit] |= ~(layout.digits[digit] | layout.mines);
      }
    }
    for (unsigned digit = 0; digit < 4; ++digit) {
      summary.living |= ones[digit] & zeros[digit];
    }
    return summary;
  }

  /// The fields of `list` that the best play wins. A result at or below `alpha` is an upper bound.
  /// Everything from `spare` on is free for deeper lists.
  int wins(List list, LayoutId* spare, int lives, int alpha) {
    // Each hit rules out a field, and the last field is known.
    if (list.size <= lives + 1 || list.size <= alpha || gave_up_) {
      return list.size;
    }
    const Summary summary = summary_of(list);
    if (const CellSet safe = summary.living & ~summary.maybe_mine; safe != 0) {
      return wins_after(std::countr_zero(safe), list, spare, lives, alpha);
    }
    if (lives == 0 && (list.size == 2 || summary.living == 0)) {
      return 1;
    }
    const std::uint64_t hash = summary.hash + static_cast<std::uint64_t>(lives);
    TableEntry& entry = table_[static_cast<int>(hash & table_mask_)];
    if (entry.hash == hash && (entry.exact || entry.wins <= alpha)) {
      return entry.wins;
    }
    const int found = best_guess(list, spare, summary, lives, alpha).wins;
    entry = {hash, found, found > alpha};
    return found;
  }

  /// Tries the safest cells first, until the rest are too risky to win more.
  GRIDWIT_NOINLINE Best best_guess(List list, LayoutId* spare, const Summary& summary, int lives,
                                   int alpha) {
    const CellSet in_doubt = summary.maybe_mine & summary.maybe_safe;
    const CellSet options = lives > 0 || summary.living == 0 ? in_doubt : summary.living;
    std::array<int, Region::max_cells> mine_counts{};
    int* const mines_at = mine_counts.data();
    for (const LayoutId id : list) {
      for (CellSet rest = layouts_[id].mines & options; rest != 0; rest &= rest - 1) {
        ++mines_at[std::countr_zero(rest)];
      }
    }
    InplaceVector<std::uint8_t, Region::max_cells> order;  // by insertion sort
    for (CellSet rest = options; rest != 0; rest &= rest - 1) {
      const auto cell = static_cast<std::uint8_t>(std::countr_zero(rest));
      auto* place = order.end();
      order.push_back(cell);
      for (; place != order.begin() && mines_at[place[-1]] > mines_at[cell]; --place) {
        *place = place[-1];
      }
      *place = cell;
    }
    Best best{alpha, *order.begin()};
    for (const int cell : order) {
      if (list.size - (lives > 0 ? 0 : mines_at[cell]) <= best.wins) {
        break;
      }
      if (const int found = wins_after(cell, list, spare, lives, best.wins); found > best.wins) {
        best = {found, cell};
      }
    }
    return best;
  }

  /// As `wins`, when `cell` is opened next. A counting sort splits the list by what that gives.
  GRIDWIT_NOINLINE int wins_after(int cell, List list, LayoutId* spare, int lives, int alpha) {
    charge_for(list);
    const auto result_in = [&](LayoutId id) {
      return layouts_[id].has_mine(cell) ? hit : layouts_[id].number(cell);
    };
    std::array<int, hit + 2> starts{};
    for (const LayoutId id : list) {
      ++starts[result_in(id) + 1];
    }
    for (unsigned result = 0; result <= hit; ++result) {
      starts[result + 1] += starts[result];
    }
    auto ends = starts;
    for (const LayoutId id : list) {
      spare[ends[result_in(id)]++] = id;
    }
    // The bound starts with every field that survives, and falls as each part is searched.
    const unsigned results = lives > 0 ? hit + 1 : hit;
    int bound = starts[results];
    for (unsigned result = 0; result < results && bound > alpha; ++result) {
      if (const List part{spare + starts[result], ends[result] - starts[result]}; part.size > 1) {
        bound -= part.size;
        bound += wins(part, spare + list.size, lives - (result == hit ? 1 : 0), alpha - bound);
      }
    }
    return bound;
  }

  const Layout* layouts_ = nullptr;
  Meter* meter_ = nullptr;
  std::uint64_t last_step_ = 0;
  bool gave_up_ = false;
  PodVector<LayoutId> lists_;
  PodVector<TableEntry> table_;
  unsigned table_mask_ = 0;
};

}  // namespace gridwit::mines::detail
