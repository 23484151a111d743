// Guesses that no later clue can make safer. Taking one at once costs nothing, and what it shows
// may save another.
#pragma once

#include <bit>
#include <cstdint>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/guess/endgame.hpp>
#include <gridwit/mines/detail/guess/fifty_fifties.hpp>
#include <gridwit/mines/detail/guess/region.hpp>

namespace gridwit::mines::detail {

class ForcedGuesses {
 public:
  /// Cells of which one is a best move for a player with no spare life, or none.
  /// Precondition: the frontier is compiled, and has no certain cell.
  GRIDWIT_NOINLINE InplaceVector<CellId, 2> find(const Board& board, const Frontier& frontier,
                                                 const FiftyFifties& fifty_fifties, Meter& meter) {
    InplaceVector<CellId, 2> cells;
    for (const FiftyFifty& pair : fifty_fifties.pairs()) {
      if (pair.is_unavoidable() && holds_at_most_one_mine(board, pair)) {
        cells.push_back(pair.cells[0]);
        cells.push_back(pair.cells[1]);
        return cells;
      }
    }
    for (Component* component : frontier.components) {
      if (const CellId cell = best_if_isolated(board, *component, meter); cell != no_cell) {
        cells.push_back(cell);
        break;
      }
    }
    return cells;
  }

 private:
  static constexpr double max_layouts = 500;
  static constexpr std::uint64_t max_steps = 1'000'000;

  /// Such a pair is either a 50/50 or safe. Both its cells touch the same clues.
  static bool holds_at_most_one_mine(const Board& board, const FiftyFifty& pair) {
    bool limited = board.mines_left() == 1;
    for (const CellId clue : board.open_around(pair.cells[0])) {
      limited |= board[clue].need == 1;
    }
    return limited;
  }

  /// A component is isolated if neither the total nor any cell outside can tell its layouts apart.
  /// It is a game of its own if it also has nothing to tell of the outside, or just two layouts.
  /// Returns the best cell of such a game, or `no_cell`.
  CellId best_if_isolated(const Board& board, Component& component, Meter& meter) {
    const Node root = component.root();
    if (root.terms() != 1 || component.cell_count > Region::max_cells) {
      return no_cell;
    }
    const double layouts = component.counts<double>()[root.offset];
    if (layouts > max_layouts) {
      return no_cell;
    }
    region_.clear();
    region_.add(component);
    find_outside(board);
    if ((!outside_.empty() && layouts > 2) || !region_.list(board, root.low, meter)) {
      return no_cell;
    }
    for (const CellId cell : outside_) {
      const CellSet seen = region_.cells_around(board, cell);
      if (std::popcount(seen & region_.layouts()[0].mines) !=
          std::popcount(seen & region_.layouts()[1].mines)) {
        return no_cell;
      }
    }
    return endgame_.solve(region_, 0, max_steps, meter).cell;
  }

  /// Lists the unknown cells that touch the region and are not in it, some more than once.
  void find_outside(const Board& board) {
    outside_.clear();
    for (const CellId cell : region_.cells()) {
      for (const CellId next : board.unknown_around(cell)) {
        if (find_index(region_.cells(), next) < 0) {
          outside_.push_back(next);
        }
      }
    }
  }

  Region region_;
  Endgame endgame_;
  PodVector<CellId> outside_;
};

}  // namespace gridwit::mines::detail
