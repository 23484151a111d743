// Up to 64 unknown cells, with every layout of their mines listed by backtracking.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <gridwit/mines/detail/work.hpp>

namespace gridwit::mines::detail {

/// A bit for each cell of a region.
using CellSet = std::uint64_t;

struct Layout {
  CellSet mines = 0;
  /// The region's mines around each safe cell, bit-sliced: bit c of word d is binary digit d of
  /// the number at cell c.
  std::array<CellSet, 4> digits{};
  std::uint64_t hash = 0;

  bool has_mine(int cell) const { return (mines >> cell & 1) != 0; }

  unsigned number(int cell) const {
    return static_cast<unsigned>((digits[0] >> cell & 1) | (digits[1] >> cell & 1) << 1 |
                                 (digits[2] >> cell & 1) << 2 | (digits[3] >> cell & 1) << 3);
  }
};

/// To use one: `clear` it, `add` cells, and `list` their layouts.
class Region {
 public:
  static constexpr int max_cells = 64;
  static constexpr int max_layouts = 65535;

  void clear() {
    cells_.clear();
    links_.clear();
    room_.clear();
  }

  /// These two need `cells().size()` to stay within `max_cells`.
  GRIDWIT_NOINLINE void add(const Component& component) {
    const int first_clue = room_.size();
    for (const Clue& clue : component.clues) {
      room_.push_back({clue.cell_count - clue.need, clue.need});
    }
    for (const Group& group : component.groups) {
      Links links{group.clues};
      for (int& clue : links.clues) {
        clue += first_clue;
      }
      for (const CellId cell : group.cells) {
        cells_.push_back(cell);
        links_.push_back(links);
      }
    }
  }
  void add_interior(CellId cell) {
    cells_.push_back(cell);
    links_.push_back({});
  }

  /// Lists the layouts of `mines` mines. Returns false if there are too many, if it meets too many
  /// dead ends, or if the budget runs out.
  [[nodiscard]] GRIDWIT_NOINLINE bool list(const Board& board, int mines, Meter& meter) {
    assert(cells_.size() <= max_cells);
    for (int cell = 0; cell < cells_.size(); ++cell) {
      links_[cell].neighbours = cells_around(board, cells_[cell]);
    }
    layouts_.clear();
    visits_ = 0;
    const bool complete = extend(0, mines, {});
    return spend(meter, 8 * visits_) && complete;
  }

  const PodVector<CellId>& cells() const { return cells_; }
  const PodVector<Layout>& layouts() const { return layouts_; }

  /// The region's cells that touch a cell of the board.
  GRIDWIT_NOINLINE CellSet cells_around(const Board& board, CellId id) const {
    CellSet found = 0;
    for (const CellId next : board.unknown_around(id)) {
      const int index = find_index(cells_, next);
      found |= index < 0 ? 0 : CellSet{1} << index;
    }
    return found;
  }

 private:
  static constexpr int max_visits = 2'000'000;

  /// What a clue can still take: safe cells at index 0, and mines at index 1.
  using Room = std::array<int, 2>;

  /// What a cell touches: clues, as indices into `room_`, and other cells.
  struct Links {
    InplaceVector<int, 8> clues;
    CellSet neighbours = 0;
  };

  /// Tries both values of one cell, and so on for the cells after it.
  GRIDWIT_NOINLINE bool extend(int cell, int mines, const Layout& so_far) {
    if (++visits_ > max_visits || layouts_.size() == max_layouts) {
      return false;
    }
    if (mines < 0 || mines > cells_.size() - cell) {
      return true;
    }
    if (cell == cells_.size()) {
      Layout& layout = layouts_.push_back(so_far);
      layout.hash = gridwit::detail::scramble(layout.mines);
      for (CellSet& digit : layout.digits) {
        digit &= ~layout.mines;
      }
      return true;
    }
    bool complete = true;
    for (unsigned is_mine = 0; is_mine < 2; ++is_mine) {
      bool fits = true;
      for (const int clue : links_[cell].clues) {
        fits &= --room_[clue][is_mine] >= 0;
      }
      if (fits && complete) {
        complete = is_mine == 0 ? extend(cell + 1, mines, so_far)
                                : extend(cell + 1, mines - 1, with_mine(so_far, cell));
      }
      for (const int clue : links_[cell].clues) {
        ++room_[clue][is_mine];
      }
    }
    return complete;
  }

  /// Adds one to the number of each neighbour at once, with a ripple-carry adder over the digits.
  Layout with_mine(Layout layout, int cell) const {
    layout.mines |= CellSet{1} << cell;
    CellSet carry = links_[cell].neighbours;
    for (CellSet& digit : layout.digits) {
      digit ^= carry;
      carry &= ~digit;
    }
    return layout;
  }

  PodVector<CellId> cells_;
  PodVector<Links> links_;
  PodVector<Room> room_;
  PodVector<Layout> layouts_;
  Steps visits_ = 0;
};

}  // namespace gridwit::mines::detail
