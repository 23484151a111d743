// Up to 64 unknown cells, with every layout of their mines listed.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/budget.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

/// A bit for each cell of a region.
using CellSet = std::uint64_t;

struct Layout {
  CellSet mines = 0;
  /// The region's mines around each safe cell, as four binary digits.
  std::array<CellSet, 4> number_bits{};
  std::uint64_t hash = 0;

  [[nodiscard]] unsigned number(unsigned cell) const noexcept {
    return static_cast<unsigned>(
        (number_bits[0] >> cell & 1U) | (number_bits[1] >> cell & 1U) << 1U |
        (number_bits[2] >> cell & 1U) << 2U | (number_bits[3] >> cell & 1U) << 3U);
  }
};

class Region {
 public:
  static constexpr std::size_t max_cells = 64;
  static constexpr std::size_t max_layouts = 65535;

  /// Lists the layouts of `mines` mines on the cells of `components` and on `loose` cells.
  /// Returns false if there are too many of either, or if the listing meets too many dead ends.
  bool list(const Board& board, std::span<Component* const> components, std::span<const Spot> loose,
            int mines, Budget& budget) {
    cells_.clear();
    clues_.clear();
    layouts_.clear();
    for (const Component* component : components) {
      if (cells_.size() + component->cell_count > max_cells) {
        return false;
      }
      add(*component);
    }
    if (cells_.size() + loose.size() > max_cells) {
      return false;
    }
    for (const Spot cell : loose) {
      clues_of_[cells_.size()] = {};
      cells_.push_back(cell);
    }
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      neighbours_[index] = cells_around(board, cells_[index]);
    }
    visits_ = 0;
    const bool complete = extend(0, mines, {});
    return budget.spend(8 * visits_) && complete;
  }

  [[nodiscard]] const std::vector<Spot>& cells() const noexcept { return cells_; }
  [[nodiscard]] const std::vector<Layout>& layouts() const noexcept { return layouts_; }

  /// The region's cells that touch `spot`.
  [[nodiscard]] CellSet cells_around(const Board& board, Spot spot) const {
    CellSet found = 0;
    board.for_each(spot, board[spot].unknown, [&](Spot next) {
      const auto index = std::find(cells_.begin(), cells_.end(), next) - cells_.begin();
      found |= index < std::ssize(cells_) ? CellSet{1} << index : 0;
    });
    return found;
  }

 private:
  static constexpr std::uint64_t max_visits = 2'000'000;

  /// What a clue can still take: safe cells at index 0, and mines at index 1.
  using Room = std::array<int, 2>;

  void add(const Component& component) {
    const auto first_clue = static_cast<std::uint32_t>(clues_.size());
    for (const Clue& clue : component.clues) {
      clues_.push_back({clue.cell_count - clue.need, clue.need});
    }
    for (const Group& group : component.groups) {
      Few clues;
      for (const std::uint32_t clue : group.clues) {
        clues.add(first_clue + clue);
      }
      for (const Spot cell : group.cells) {
        clues_of_[cells_.size()] = clues;
        cells_.push_back(cell);
      }
    }
  }

  /// Tries both values of one cell, and so on for the cells after it.
  bool extend(std::size_t cell, int mines, const Layout& so_far) {
    if (++visits_ > max_visits || layouts_.size() == max_layouts) {
      return false;
    }
    if (mines < 0 || mines > static_cast<int>(cells_.size() - cell)) {
      return true;
    }
    if (cell == cells_.size()) {
      Layout& layout = layouts_.emplace_back(so_far);
      layout.hash = gridwit::detail::scramble(layout.mines);
      for (CellSet& digit : layout.number_bits) {
        digit &= ~layout.mines;
      }
      return true;
    }
    bool complete = true;
    for (const std::size_t mine : {0U, 1U}) {
      bool fits = true;
      for (const std::uint32_t clue : clues_of_[cell]) {
        fits &= --clues_[clue][mine] >= 0;
      }
      if (fits && complete) {
        complete = mine == 0 ? extend(cell + 1, mines, so_far)
                             : extend(cell + 1, mines - 1, with_mine(so_far, cell));
      }
      for (const std::uint32_t clue : clues_of_[cell]) {
        ++clues_[clue][mine];
      }
    }
    return complete;
  }

  [[nodiscard]] Layout with_mine(Layout layout, std::size_t cell) const noexcept {
    layout.mines |= CellSet{1} << cell;
    CellSet carry = neighbours_[cell];
    for (CellSet& digit : layout.number_bits) {
      digit ^= carry;
      carry &= ~digit;
    }
    return layout;
  }

  std::vector<Spot> cells_;
  std::vector<Room> clues_;
  std::array<Few, max_cells> clues_of_{};
  std::array<CellSet, max_cells> neighbours_{};
  std::vector<Layout> layouts_;
  std::uint64_t visits_ = 0;
};

}  // namespace gridwit::mines::detail
