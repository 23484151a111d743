// Perfect play, once few enough fields are left to list them all. The search splits the list by
// what each cell would show, and counts the fields that the best play wins.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/detail/frontier/budget.hpp>
#include <gridwit/mines/detail/guess/region.hpp>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

class Endgame {
 public:
  struct Solution {
    Spot cell = 0;
    double win_chance = 0;
  };

  /// The best cell of a region, or nothing if that takes more than `max_steps` or the budget.
  /// Precondition: the region has two layouts or more, and no cell of it is safe in all.
  std::optional<Solution> solve(const Region& region, int lives, std::uint64_t max_steps,
                                Budget& budget) {
    const auto& layouts = region.layouts();
    layouts_ = &layouts;
    budget_ = &budget;
    last_step_ = budget.spent() + max_steps;
    gave_up_ = false;
    // Each level of the search has its own list, and settles a cell.
    lists_.resize(layouts.size() * (region.cells().size() + 2));
    for (std::size_t index = 0; index < layouts.size(); ++index) {
      lists_[index] = static_cast<Index>(index);
    }
    memory_.assign(std::bit_ceil(std::min(layouts.size() * 16, max_memory)), {});
    const List all(lists_.data(), layouts.size());
    lives = std::min(lives, static_cast<int>(region.cells().size()));
    const Best best = best_guess(all, all.data() + all.size(), summary_of(all), lives, 0);
    if (gave_up_) {
      return std::nullopt;
    }
    return Solution{region.cells()[best.cell], best.wins / static_cast<double>(layouts.size())};
  }

 private:
  using Index = std::uint16_t;
  using List = std::span<Index>;

  static constexpr std::size_t max_memory = std::size_t{1} << 17U;
  static constexpr unsigned hit = 9;

  struct Summary {
    CellSet maybe_mine = 0;
    CellSet maybe_safe = 0;
    /// Cells that can show more than one number. The others are dead: opening them tells nothing.
    CellSet living = 0;
    std::uint64_t hash = 0;
  };

  struct Best {
    int wins = 0;
    unsigned cell = 0;
  };

  struct Remembered {
    std::uint64_t hash = 0;
    int at_most = 0;
    bool exact = false;
  };

  [[nodiscard]] Summary summary_of(List list) {
    gave_up_ |= !budget_->spend(20 + 4 * list.size()) || budget_->spent() > last_step_;
    Summary summary;
    std::array<CellSet, 4> ones{};
    std::array<CellSet, 4> zeros{};
    for (const Index index : list) {
      const Layout& layout = (*layouts_)[index];
      summary.maybe_mine |= layout.mines;
      summary.maybe_safe |= ~layout.mines;
      summary.hash += layout.hash;
      for (std::size_t bit = 0; bit < ones.size(); ++bit) {
        ones[bit] |= layout.number_bits[bit];
        zeros[bit] |= ~(layout.number_bits[bit] | layout.mines);
      }
    }
    for (std::size_t bit = 0; bit < ones.size(); ++bit) {
      summary.living |= ones[bit] & zeros[bit];
    }
    return summary;
  }

  /// The fields of `list` that the best play wins. A result at or below `floor` is an upper bound.
  /// Everything from `spare` on is free for deeper lists.
  int wins(List list, Index* spare, int lives, int floor) {
    const auto size = static_cast<int>(list.size());
    // Each hit rules out a field, and the last field is known.
    if (size <= lives + 1 || size <= floor || gave_up_) {
      return size;
    }
    const Summary summary = summary_of(list);
    if (const CellSet free = summary.living & ~summary.maybe_mine; free != 0) {
      return wins_by(static_cast<unsigned>(std::countr_zero(free)), list, spare, lives, floor);
    }
    if (lives == 0 && (size == 2 || summary.living == 0)) {
      return 1;
    }
    const std::uint64_t hash = summary.hash + static_cast<std::uint64_t>(lives);
    Remembered& entry = memory_[hash & (memory_.size() - 1)];
    if (entry.hash == hash && (entry.exact || entry.at_most <= floor)) {
      return entry.at_most;
    }
    const int found = best_guess(list, spare, summary, lives, floor).wins;
    entry = {hash, found, found > floor};
    return found;
  }

  Best best_guess(List list, Index* spare, const Summary& summary, int lives, int floor) {
    const CellSet doubtful = summary.maybe_mine & summary.maybe_safe;
    const CellSet options = lives > 0 || summary.living == 0 ? doubtful : summary.living;
    std::array<unsigned, 64> order{};  // mines * 64 + cell, to sort the safest first
    for (const Index index : list) {
      for (CellSet rest = (*layouts_)[index].mines & options; rest != 0; rest &= rest - 1) {
        order[static_cast<std::size_t>(std::countr_zero(rest))] += 64;
      }
    }
    std::size_t count = 0;
    for (CellSet rest = options; rest != 0; rest &= rest - 1) {
      const auto cell = static_cast<unsigned>(std::countr_zero(rest));
      order[count++] = order[cell] + cell;
    }
    std::sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count));
    Best best{floor, order[0] % 64};
    for (const unsigned option : std::span(order).first(count)) {
      if (static_cast<int>(list.size() - (lives > 0 ? 0 : option / 64)) <= best.wins) {
        break;
      }
      if (const int found = wins_by(option % 64, list, spare, lives, best.wins);
          found > best.wins) {
        best = {found, option % 64};
      }
    }
    return best;
  }

  /// As `wins`, when `cell` is opened next.
  int wins_by(unsigned cell, List list, Index* spare, int lives, int floor) {
    budget_->spend(20 + 4 * list.size());
    const auto shown = [&](Index index) {
      const Layout& layout = (*layouts_)[index];
      return (layout.mines >> cell & 1U) != 0 ? hit : layout.number(cell);
    };
    std::array<std::uint32_t, hit + 2> starts{};
    for (const Index index : list) {
      ++starts[shown(index) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::array<std::uint32_t, hit + 2> ends = starts;
    for (const Index index : list) {
      spare[ends[shown(index)]++] = index;
    }
    auto at_most = static_cast<int>(lives > 0 ? list.size() : starts[hit]);
    for (unsigned result = 0; result < (lives > 0 ? hit + 1 : hit) && at_most > floor; ++result) {
      if (const List part(spare + starts[result], spare + ends[result]); part.size() > 1) {
        at_most -= static_cast<int>(part.size());
        at_most +=
            wins(part, spare + list.size(), lives - (result == hit ? 1 : 0), floor - at_most);
      }
    }
    return at_most;
  }

  const std::vector<Layout>* layouts_ = nullptr;
  Budget* budget_ = nullptr;
  std::uint64_t last_step_ = 0;
  bool gave_up_ = false;
  std::vector<Index> lists_;
  std::vector<Remembered> memory_;
};

}  // namespace gridwit::mines::detail
