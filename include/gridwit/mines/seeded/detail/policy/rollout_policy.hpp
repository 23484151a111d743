// Which cell to open when the field is one of a known list: a rollout policy over a greedy one.
//
// A free cell, which is safe in every field and tells some apart, comes first. Otherwise each of
// the few safest cells is rolled out against every field, and the one that loses the fewest games,
// and then hits the fewest mines, is chosen. A rollout splits the fields by the tile that they
// show, and goes on in each group with its free or safest cell. It backtracks to the next safest
// only where that would lose a game.
//
//   open A in 5 fields -+- shows 1 in 2 fields --- a free cell tells them apart     0 mines hit
//                       +- shows 2 in 2 fields --- guess B, a mine in one of them   1
//                       +- a mine in 1 field                                        1
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/seeded/detail/placement/cell_bitset.hpp>
#include <gridwit/mines/seeded/detail/policy/field_table.hpp>
#include <gridwit/mines/seeded/detail/policy/neighbourhood.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class RolloutPolicy {
 public:
  /// `table` must outlive the policy. `fields` all fit `view`.
  RolloutPolicy(const FieldTable& table, std::span<const FieldId> fields, const View& view)
      : table_(&table),
        size_(table.size()),
        fields_(fields.begin(), fields.end()),
        tiles_(fields.size()),
        sorted_(fields.size()),
        opened_(size_),
        mine_in_some_(size_),
        undecided_(size_) {
    for (const Cell cell : Cells(size_)) {
      if (is_open(view[cell])) {
        opened_.insert(cell_index(size_, cell));
      }
    }
  }

  /// The cell to open, or nothing if the fields are all alike.
  [[nodiscard]] std::optional<Cell> best_cell(int lives) {
    const std::vector<Cell> moves = moves_for(fields_);
    if (moves.empty()) {
      return std::nullopt;
    }
    if (moves.size() == 1 || fields_.size() > max_rollout_fields) {
      return moves.front();
    }
    std::optional<std::pair<Cost, Cell>> best;
    for (const Cell cell : moves) {
      visits_ = 0;
      const Cost cost = rollout_from(cell, fields_, lives);
      if (!best || cost < best->first) {
        best = {cost, cell};
      }
    }
    return best->second;
  }

 private:
  using Fields = std::span<FieldId>;

  /// The guesses that are considered at each step.
  static constexpr std::size_t max_guesses = 4;
  /// Among more fields than this the safest cell is taken at once: rollouts would be slow, and
  /// their results would hardly differ.
  static constexpr std::size_t max_rollout_fields = 5'000;
  /// A rollout that has visited this many fields backtracks no more. Short of lives, it would
  /// otherwise try every guess at every step.
  static constexpr std::size_t max_visits = 400'000;

  /// Sums over a list of fields.
  struct Cost {
    std::size_t games_lost = 0;
    std::size_t mines_hit = 0;

    void operator+=(const Cost& other) noexcept {
      games_lost += other.games_lost;
      mines_hit += other.mines_hit;
    }
    friend bool operator<(const Cost& a, const Cost& b) noexcept {
      return std::pair(a.games_lost, a.mines_hit) < std::pair(b.games_lost, b.mines_hit);
    }
  };

  /// What it costs to tell `fields` apart. Reorders them.
  Cost rollout(Fields fields, int lives) {
    std::optional<Cost> best;
    for (const Cell cell : moves_for(fields)) {
      const Cost cost = rollout_from(cell, fields, lives);
      best = best ? (std::min)(*best, cost) : cost;
      if (best->games_lost == 0 || visits_ > max_visits) {
        break;
      }
    }
    return best.value_or(Cost{});
  }

  /// The same when `cell` is opened first.
  Cost rollout_from(Cell cell, Fields fields, int lives) {
    assert(lives >= 0);
    visits_ += fields.size();
    const Groups groups = group_by_tile(fields, cell);
    const Fields hit = groups[static_cast<std::size_t>(Tile::mine)];
    Cost cost{.games_lost = lives == 0 ? hit.size() : 0, .mines_hit = hit.size()};
    if (lives > 0) {
      cost += rollout(hit, lives - 1);
    }
    opened_.insert(cell_index(size_, cell));
    for (std::size_t number = 0; number <= 8; ++number) {
      if (groups[number].size() > 1) {
        cost += rollout(groups[number], lives);
      }
    }
    opened_.erase(cell_index(size_, cell));
    return cost;
  }

  /// A free cell if there is one, and otherwise the safest guesses, best first. None if the fields
  /// are all alike.
  std::vector<Cell> moves_for(Fields fields) {
    if (fields.size() < 2) {
      return {};
    }
    table_->compare(fields, mine_in_some_, undecided_);
    if (const std::optional<Cell> cell = free_cell(fields)) {
      return {*cell};
    }
    return safest_guesses(fields);
  }

  /// The first, row by row. Each `safe &= safe - 1` drops the lowest cell of a word.
  std::optional<Cell> free_cell(Fields fields) {
    for (std::size_t word = 0; word < mine_in_some_.words().size(); ++word) {
      for (auto safe = ~(mine_in_some_.words()[word] | opened_.words()[word]); safe != 0;
           safe &= safe - 1) {
        const int index = static_cast<int>(word) * 32 + std::countr_zero(safe);
        if (index >= size_.area()) {
          return std::nullopt;  // Only padding is left.
        }
        if (const Cell cell = size_.cell_at(index); tells_apart(cell, fields)) {
          return cell;
        }
      }
    }
    return std::nullopt;
  }

  bool tells_apart(Cell cell, Fields fields) {
    if (!Neighbourhood(size_, cell).touches(undecided_)) {
      return false;
    }
    const auto tiles = std::span(tiles_).first(fields.size());
    table_->read_tiles(fields, cell, tiles);
    return std::ranges::adjacent_find(tiles, std::ranges::not_equal_to{}) != tiles.end();
  }

  /// The cells with a mine in the fewest fields, but in some and not in all. Ties go row by row.
  [[nodiscard]] std::vector<Cell> safest_guesses(Fields fields) const {
    const std::vector<std::uint32_t> counts = table_->count_mines(fields);
    const auto count_at = [&](Cell cell) { return counts[cell_index(size_, cell)]; };
    std::vector<Cell> safest;
    safest.reserve(max_guesses + 1);
    std::size_t to_beat = fields.size();
    for (std::size_t index = 0; index < counts.size(); ++index) {
      if (const std::uint32_t count = counts[index]; count < to_beat && count > 0) {
        safest.insert(std::ranges::upper_bound(safest, count, {}, count_at),
                      size_.cell_at(static_cast<int>(index)));
        if (safest.size() >= max_guesses) {
          safest.resize(max_guesses);
          to_beat = count_at(safest.back());
        }
      }
    }
    return safest;
  }

  /// The fields that show each tile, by its value.
  using Groups = std::array<Fields, static_cast<std::size_t>(Tile::mine) + 1>;

  /// A counting sort of `fields` by the tile that they show at `cell`.
  Groups group_by_tile(Fields fields, Cell cell) {
    table_->read_tiles(fields, cell, tiles_);
    std::array<std::size_t, Groups{}.size()> next{};
    for (std::size_t i = 0; i < fields.size(); ++i) {
      ++next[tiles_[i]];
    }
    Groups groups;
    for (std::size_t tile = 0, start = 0; tile < groups.size(); ++tile) {
      groups[tile] = fields.subspan(start, next[tile]);
      next[tile] = start;  // The group's size gives way to the place of its next field.
      start += groups[tile].size();
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
      sorted_[next[tiles_[i]]++] = fields[i];
    }
    std::copy_n(sorted_.begin(), fields.size(), fields.begin());
    return groups;
  }

  const FieldTable* table_;
  Size size_;
  std::vector<FieldId> fields_;
  /// Scratch space, as long as `fields_`.
  std::vector<std::uint32_t> tiles_;
  std::vector<FieldId> sorted_;
  /// Open in the view, or on the way to the current step of a rollout.
  CellBitset opened_;
  /// For the fields last compared: a mine in some, and a mine in some but not in all.
  CellBitset mine_in_some_;
  CellBitset undecided_;
  std::size_t visits_ = 0;
};

}  // namespace gridwit::mines::detail
