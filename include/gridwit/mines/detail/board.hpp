// The solver's working copy of a view: what is known of each cell, kept up to date by constraint
// propagation. Two cheap rules, for single clues and for pairs, settle most cells with no counting.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/vectors.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines::detail {

/// A cell's index in a mailbox: the board with walls around it, so that no step of up to two cells
/// needs a bounds check. A row's two walls also serve as the right-hand walls of the row above.
///
///      #  #  #  #  #       the ids of a board of 3x2
///      #  #  #  #  #
///      #  # 12 13 14
///      #  # 17 18 19
///      #  #  #  #  #
///      #  #  #  #  #
///      #  #
using CellId = int;

/// A wall, which stands for no cell.
inline constexpr CellId no_cell = 0;

/// Some of a cell's neighbours, a bit for each. Bits d and 7 - d are opposite.
///
///     0 1 2
///     3 . 4
///     5 6 7
using NeighbourMask = std::uint8_t;

/// The same neighbours on an 8x8 bitboard, around row 1 and column 1. Shifted, the bitboards of
/// nearby cells can be compared.
constexpr std::uint64_t bitboard_of(std::uint64_t mask) {
  // The three above stay. The left, the right and the three below go to bits 8, 10 and 16 to 18.
  return (mask & 0x07) | (mask & 0x08) << 5 | (mask & 0x10) << 6 | (mask & 0xE0) << 11;
}

/// The cells of a `NeighbourMask`, for a range-for. It is its own iterator.
struct NeighbourRange {
  const CellId* steps;
  CellId centre;
  unsigned mask;

  NeighbourRange begin() const { return *this; }
  static unsigned end() { return 0; }
  bool operator!=(unsigned none) const { return mask != none; }
  void operator++() { mask &= mask - 1; }
  CellId operator*() const { return centre + steps[std::countr_zero(mask)]; }
};

/// A `safe` cell is proven to be no mine, but is not yet open.
enum class Kind : std::uint8_t { unknown, safe, open, mine, wall };

struct CellState {
  Kind kind = Kind::wall;
  /// The neighbours of these two kinds.
  NeighbourMask unknown = 0, open = 0;
  /// The number of unknown neighbours.
  std::uint8_t unknowns = 0;
  /// The number shown, less the known mines around. Until it is open, the number counts as zero.
  std::int16_t need = 0;
  /// Whether it waits for the pair rule.
  bool queued = false;

  bool is_clue() const { return kind == Kind::open && unknown != 0; }
  /// An interior cell is an unknown one that touches no clue. The others are the frontier.
  bool is_interior() const { return kind == Kind::unknown && open == 0; }
};

class Board {
 public:
  /// A clue that has been found impossible to meet, or `no_cell`. The rules do nothing after that.
  CellId conflict = no_cell;

  Board() = default;

  explicit Board(const View& view)
      : size_(view.size()),
        stride_(size_.width + 2),
        steps_{-stride_ - 1, -stride_, 1 - stride_, -1, 1, stride_ - 1, stride_, stride_ + 1},
        unknowns_(size_.area()),
        total_mines_(view.mines().value_or(0)),
        mines_left_(total_mines_) {
    cells_.resize(stride_ * (size_.height + 4) + 2);
    for (Cell cell : Cells(size_)) {
      CellId id = id_of(cell);
      cells_[id].kind = Kind::unknown;
      GRIDWIT_UNROLL
      for (unsigned side = 0; side < 8; ++side) {
        CellState& next = cells_[id + steps_[side]];
        next.unknown |= facing(side);
        ++next.unknowns;
      }
    }
    for (Cell cell : Cells(size_)) {
      take_in(id_of(cell), view[cell]);
    }
  }

  Size size() const { return size_; }
  /// The step from a cell to the one below it.
  int stride() const { return stride_; }
  /// The steps to the eight neighbours.
  const std::array<int, 8>& steps() const { return steps_; }
  /// Every id, of a cell or a wall, is below this.
  CellId id_count() const { return cells_.size(); }
  CellId id_of(Cell cell) const { return (cell.row + 2) * stride_ + cell.column + 2; }
  Cell cell_of(CellId id) const { return {id / stride_ - 2, id % stride_ - 2}; }

  const CellState& operator[](CellId id) const { return cells_[id]; }
  NeighbourRange around(CellId id, NeighbourMask mask) const { return {steps_.data(), id, mask}; }
  NeighbourRange unknown_around(CellId id) const { return around(id, cells_[id].unknown); }
  NeighbourRange open_around(CellId id) const { return around(id, cells_[id].open); }

  /// The number of unknown cells.
  int unknowns() const { return unknowns_; }
  /// These two mean nothing unless the view had a total.
  int total_mines() const { return total_mines_; }
  int mines_left() const { return mines_left_; }

  /// Cells that are known to be safe and are not yet open. The last is the newest.
  const PodVector<CellId>& safe_cells() const { return safe_; }

  /// Nothing is safe on a board with a conflict.
  bool has_safe_cell() const { return !safe_.empty() && conflict == no_cell; }

  /// Takes in a tile. Returns false, and changes nothing, if the cell is known to be otherwise.
  GRIDWIT_NOINLINE bool show(CellId id, Tile tile) {
    Kind kind = cells_[id].kind;
    if (tile == Tile::hidden || kind == (is_open(tile) ? Kind::open : Kind::mine)) {
      return true;
    }
    if (kind != Kind::unknown && !(kind == Kind::safe && is_open(tile))) {
      return false;
    }
    unlist_if_safe(id);
    take_in(id, tile);
    return true;
  }

  /// As `show`, with no checks. The cell must be unknown or, for an open tile, settled as a wall.
  void take_in(CellId id, Tile tile) {
    if (is_open(tile)) {
      mark_open(id);
      cells_[id].need = static_cast<std::int16_t>(cells_[id].need + number_on(tile));
      enqueue(id);
    } else if (tile != Tile::hidden) {
      settle(id, Kind::mine);
    }
  }

  /// Opens a cell without learning its number. The rules must not be applied to such a board.
  void open_unread(CellId id) {
    unlist_if_safe(id);
    mark_open(id);
  }

  /// Corrects an open cell, after a mine was laid or lifted among its unknown neighbours. After
  /// the last such change it must be queued.
  void change_number(CellId id, int change) {
    cells_[id].need = static_cast<std::int16_t>(cells_[id].need + change);
  }

  /// Queues an open cell whose surroundings have changed, for the rule that may now apply.
  void enqueue(CellId id) {
    CellState& clue = cells_[id];
    if (clue.need <= 0 || clue.need >= clue.unknowns) {
      if (clue.need != 0 || clue.unknowns != 0) {
        singles_.push_back(id);
      }
    } else if (!clue.queued) {
      clue.queued = true;
      pairs_.push_back(id);
    }
  }

  /// Records what an unknown cell has turned out to be.
  GRIDWIT_NOINLINE void settle(CellId id, Kind kind) {
    assert(cells_[id].kind == Kind::unknown);
    int mines = kind == Kind::mine ? 1 : 0;
    cells_[id].kind = kind;
    --unknowns_;
    mines_left_ -= mines;
    for (unsigned side = 0; side < 8; ++side) {
      CellState& next = cells_[id + steps_[side]];
      next.unknown ^= facing(side);
      --next.unknowns;
      next.need = static_cast<std::int16_t>(next.need - mines);
    }
    for (CellId clue : open_around(id)) {
      enqueue(clue);
    }
    if (kind == Kind::safe) {
      safe_.push_back(id);
    }
  }

  /// The single-clue rule: a clue that needs no more mines, or needs them all, settles its cells.
  void apply_single_clues() {
    while (!singles_.empty() && conflict == no_cell) {
      CellId id = singles_.pop_back();
      CellState clue = cells_[id];
      if (clue.need < 0 || clue.need > clue.unknowns) {
        conflict = id;
        return;
      }
      for (CellId next : unknown_around(id)) {
        settle(next, clue.need == 0 ? Kind::safe : Kind::mine);
      }
    }
  }

  /// Applies both rules until neither gives more.
  GRIDWIT_NOINLINE void apply_rules() {
    for (;;) {
      apply_single_clues();
      if (pairs_.empty() || conflict != no_cell) {
        return;
      }
      CellId id = pairs_.pop_back();
      cells_[id].queued = false;
      if (cells_[id].is_clue()) {
        apply_pair_rule(id);
      }
    }
  }

 private:
  /// The bit by which the neighbour on `side` knows the centre.
  static NeighbourMask facing(unsigned side) { return static_cast<NeighbourMask>(0x80U >> side); }

  void unlist_if_safe(CellId id) {
    if (cells_[id].kind == Kind::safe && safe_.back() == id) {
      safe_.pop_back();
    } else if (cells_[id].kind == Kind::safe) {
      safe_.erase(id);
    }
  }

  void mark_open(CellId id) {
    if (cells_[id].kind == Kind::unknown) {
      settle(id, Kind::open);
    }
    cells_[id].kind = Kind::open;
    for (unsigned side = 0; side < 8; ++side) {
      cells_[id + steps_[side]].open |= facing(side);
    }
  }

  /// If one clue needs as many more mines than another as it has cells of its own, those are all
  /// mines, and the other's own cells are all safe:
  ///
  ///     a b c d      The 2 needs one more than the 1, and has only d to itself.
  ///     . 1 2 .      So d is a mine, and a is safe.
  ///
  /// Clues that share a cell lie within 5x5, and their cells within 7x7, which fits a bitboard.
  void apply_pair_rule(CellId id) {
    CellId corner = id - 2 * stride_ - 2;
    auto ours = bitboard_of(cells_[id].unknown) << (2 * 8 + 2);
    for (int row = 0; row < 5; ++row) {
      for (int column = 0; column < 5; ++column) {
        CellState other = cells_[corner + row * stride_ + column];
        auto theirs = bitboard_of(other.unknown) << (row * 8 + column);
        if (other.kind != Kind::open || (ours & theirs) == 0 || ours == theirs) {
          continue;
        }
        int excess = cells_[id].need - other.need;
        bool ours_are_mines = excess == std::popcount(ours & ~theirs);
        if (ours_are_mines || -excess == std::popcount(theirs & ~ours)) {
          settle_bitboard(corner - stride_ - 1, ours ^ theirs, ours_are_mines ? ours : theirs);
          enqueue(id);
          return;
        }
      }
    }
  }

  /// Settles the `cells` of a bitboard whose bit 0 is `origin`.
  void settle_bitboard(CellId origin, std::uint64_t cells, std::uint64_t mines) {
    for (; cells != 0; cells &= cells - 1) {
      int bit = std::countr_zero(cells);
      settle(origin + bit / 8 * stride_ + bit % 8, (mines >> bit & 1) ? Kind::mine : Kind::safe);
    }
  }

  Size size_;
  int stride_ = 0;
  std::array<int, 8> steps_{};
  int unknowns_ = 0, total_mines_ = 0, mines_left_ = 0;
  PodVector<CellState> cells_;
  /// The safe cells, and the clues that wait for each of the two rules.
  PodVector<CellId> safe_, singles_, pairs_;
};

}  // namespace gridwit::mines::detail
