// Which cell to open when the field is one of a known list.
//
// A cell that is safe in every field and tells some apart is free, and comes first. Otherwise each
// of the few safest cells is played out against every field, and the one that loses the fewest
// games, and then hits the fewest mines, is chosen. The play-outs take the safest cell at each
// step, and go back to try the next safest only where that would lose a game.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/seeded/detail/cell_bits.hpp>
#include <gridwit/mines/seeded/detail/field_table.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class SeedPlanner {
 public:
  /// `table` must outlive the planner. `fields` all fit `view`.
  SeedPlanner(const FieldTable& table, std::span<const FieldId> fields, const View& view)
      : table_(&table),
        size_(table.size()),
        fields_(fields.begin(), fields.end()),
        tiles_(fields.size()),
        sorted_(fields.size()),
        opened_(size_),
        mined_(size_),
        disputed_(size_) {
    for (const Cell cell : Cells(size_)) {
      if (is_open(view[cell])) {
        opened_.insert(number_of(size_, cell));
      }
    }
  }

  /// The cell to open, or nothing if the fields are all alike.
  [[nodiscard]] std::optional<Cell> best_cell(int lives) {
    const std::vector<Cell> options = options_for(fields_);
    if (options.empty()) {
      return std::nullopt;
    }
    if (options.size() == 1 || fields_.size() > max_fields_to_play_out) {
      return options.front();
    }
    std::optional<std::pair<Cost, Cell>> best;
    for (const Cell cell : options) {
      visits_ = 0;
      const Cost cost = cost_of_opening(cell, fields_, lives);
      if (!best || cost < best->first) {
        best = {cost, cell};
      }
    }
    return best->second;
  }

 private:
  using Fields = std::span<FieldId>;

  /// The guesses that are considered at each step.
  static constexpr std::size_t breadth = 4;
  /// Among more fields than this the safest cell is taken at once: play-outs would be slow, and
  /// their results would hardly differ.
  static constexpr std::size_t max_fields_to_play_out = 5'000;
  /// A play-out that has visited this many fields goes back no more. Short of lives, it would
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

  Cost cost_of_playing(Fields fields, int lives) {
    std::optional<Cost> best;
    for (const Cell cell : options_for(fields)) {
      const Cost cost = cost_of_opening(cell, fields, lives);
      best = best ? std::min(*best, cost) : cost;
      if (best->games_lost == 0 || visits_ > max_visits) {
        break;
      }
    }
    return best.value_or(Cost{});
  }

  Cost cost_of_opening(Cell cell, Fields fields, int lives) {
    visits_ += fields.size();
    const Groups groups = group_by_tile(fields, cell);
    const Fields hit = groups[static_cast<std::size_t>(Tile::mine)];
    Cost cost{.games_lost = lives == 0 ? hit.size() : 0, .mines_hit = hit.size()};
    if (lives > 0) {
      cost += cost_of_playing(hit, lives - 1);
    }
    opened_.insert(number_of(size_, cell));
    for (std::size_t number = 0; number <= 8; ++number) {
      cost += cost_of_playing(groups[number], lives);
    }
    opened_.erase(number_of(size_, cell));
    return cost;
  }

  /// A free cell if there is one, and otherwise the safest guesses, best first.
  std::vector<Cell> options_for(Fields fields) {
    if (fields.size() < 2) {
      return {};
    }
    table_->compare(fields, mined_, disputed_);
    if (const std::optional<Cell> cell = free_cell(fields)) {
      return {*cell};
    }
    return safest_guesses(fields);
  }

  std::optional<Cell> free_cell(Fields fields) {
    for (std::size_t word = 0; word < mined_.words().size(); ++word) {
      for (auto safe = ~(mined_.words()[word] | opened_.words()[word]); safe != 0;
           safe &= safe - 1) {
        const int index = static_cast<int>(word) * 32 + std::countr_zero(safe);
        if (index >= size_.area()) {
          return std::nullopt;
        }
        if (const Cell cell = size_.cell_at(index); tells_apart(cell, fields)) {
          return cell;
        }
      }
    }
    return std::nullopt;
  }

  bool tells_apart(Cell cell, Fields fields) {
    if (!Neighbourhood(size_, cell).touches(disputed_)) {
      return false;
    }
    const auto tiles = std::span(tiles_).first(fields.size());
    table_->read_tiles(fields, cell, tiles);
    return std::ranges::adjacent_find(tiles, std::ranges::not_equal_to{}) != tiles.end();
  }

  [[nodiscard]] std::vector<Cell> safest_guesses(Fields fields) const {
    const std::vector<std::uint32_t> counts = table_->count_mines(fields);
    const auto count_at = [&](Cell cell) { return counts[number_of(size_, cell)]; };
    std::vector<Cell> safest;
    safest.reserve(breadth + 1);
    std::size_t to_beat = fields.size();
    for (std::size_t index = 0; index < counts.size(); ++index) {
      if (const std::uint32_t count = counts[index]; count < to_beat && count > 0) {
        safest.insert(std::ranges::upper_bound(safest, count, {}, count_at),
                      size_.cell_at(static_cast<int>(index)));
        if (safest.size() >= breadth) {
          safest.resize(breadth);
          to_beat = count_at(safest.back());
        }
      }
    }
    return safest;
  }

  /// The fields that show each tile, by its value.
  using Groups = std::array<Fields, static_cast<std::size_t>(Tile::mine) + 1>;

  /// Sorts `fields` in place, by counting.
  Groups group_by_tile(Fields fields, Cell cell) {
    table_->read_tiles(fields, cell, tiles_);
    std::array<std::size_t, Groups{}.size()> next{};
    for (std::size_t i = 0; i < fields.size(); ++i) {
      ++next[tiles_[i]];
    }
    Groups groups;
    for (std::size_t tile = 0, start = 0; tile < groups.size(); start += groups[tile++].size()) {
      groups[tile] = fields.subspan(start, std::exchange(next[tile], start));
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
  std::vector<std::uint32_t> tiles_;
  std::vector<FieldId> sorted_;
  CellBits opened_;
  CellBits mined_;
  CellBits disputed_;
  std::size_t visits_ = 0;
};

}  // namespace gridwit::mines::detail
