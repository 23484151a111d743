// A quick first look at every cell, to choose the few that are worth evaluating. The weights were
// fitted so that the first four cells hold what a search of forty would choose.
#pragma once

#include <array>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/guess/chance_map.hpp>
#include <gridwit/mines/detail/ranked.hpp>
#include <utility>

namespace gridwit::mines::detail {

/// Hands out unknown cells, the likeliest to be the best guess first.
class MoveOrder {
 public:
  /// `map` has the chances of this board.
  GRIDWIT_NOINLINE void fill(const Board& board, const ChanceMap& map) {
    find_discounts(board, map);
    queue_.clear();
    // Cells far from every clue differ only in their number of neighbours, so one of each will do.
    std::array<bool, 9> seen_far{};
    for (CellId id = 0, end = board.id_count(); id < end; ++id) {
      if (board[id].kind == Kind::unknown &&
          !(is_far(board, id) && std::exchange(seen_far[board[id].unknowns], true))) {
        queue_.push({key_of(score(board, map, id)), id});
      }
    }
  }

  /// Offers just these cells.
  void fill(const InplaceVector<CellId, 2>& cells) {
    queue_.clear();
    for (const CellId cell : cells) {
      queue_.push({0, cell});
    }
  }

  bool empty() const { return queue_.empty(); }
  CellId pop() { return queue_.pop().item; }

 private:
  /// Corners are never called far: each is worth a look.
  static bool is_far(const Board& board, CellId id) {
    unsigned open = board[id].open;
    GRIDWIT_UNROLL
    for (const int step : board.steps()) {
      open |= board[id + step].open;
    }
    return open == 0 && board[id].unknowns > 3;
  }

  /// Part of the risk on a cell of a possible 50/50, or on an observer, would be run later anyway.
  void find_discounts(const Board& board, const ChanceMap& map) {
    discounts_.assign(board.id_count());
    for (const FiftyFifty& pair : map.fifty_fifties().pairs()) {
      const float chance = map.chance_of_pair(pair);
      for (const CellId cell : pair.cells) {
        discounts_[cell] += 0.3F * chance;
      }
      for (const CellId observer : pair.observers) {
        discounts_[observer] += 0.4F * chance;
      }
    }
  }

  /// The cell's safety, times a bonus for what opening it may bring.
  float score(const Board& board, const ChanceMap& map, CellId id) const {
    const NeighbourSummary around = map.summary(board, id);
    bool settles_a_clue = false;
    for (const CellId clue : board.open_around(id)) {
      settles_a_clue |= board[clue].need + 1 == board[clue].unknowns;
    }
    const bool enclosed = around.interior == 0 && around.frontier_variance == 0;
    const float bonus = 0.2F * around.progress() + 0.08F * around.interior_safe +
                        (board[id].open != 0 ? 0.05F : 0) + (settles_a_clue ? 0.04F : 0) +
                        (enclosed ? 0.08F : 0);
    return (1 - map.chance(id) + discounts_[id]) * (1 + bonus);
  }

  PodVector<float> discounts_;
  MaxHeap queue_;
};

}  // namespace gridwit::mines::detail
