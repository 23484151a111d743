// A quick first look at every cell, to choose the few that are worth a closer one. The weights
// were fitted so that the first four cells hold what a search of forty would choose.
#pragma once

#include <algorithm>
#include <array>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/guess/outlook.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

/// Hands out unknown cells, the likeliest to be the best guess first.
class Shortlist {
 public:
  /// `outlook` has the chances of this board.
  void fill(const Board& board, const Outlook& outlook) {
    find_rebates(board, outlook);
    heap_.clear();
    // Cells far from every clue differ only in their number of neighbours, so one of each will do.
    std::array<bool, 9> seen_far{};
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      const Square& square = board[spot];
      if (square.kind == Kind::unknown &&
          !(is_far(board, spot) && std::exchange(seen_far[square.unknown_count], true))) {
        heap_.emplace_back(score(board, outlook, spot), spot);
      }
    }
    std::make_heap(heap_.begin(), heap_.end());
  }

  /// Offers just these cells.
  void fill(const std::vector<Spot>& cells) {
    heap_.clear();
    for (const Spot cell : cells) {
      heap_.emplace_back(0, cell);
    }
    std::make_heap(heap_.begin(), heap_.end());
  }

  [[nodiscard]] std::optional<Spot> next() {
    if (heap_.empty()) {
      return std::nullopt;
    }
    std::pop_heap(heap_.begin(), heap_.end());
    const Spot cell = heap_.back().second;
    heap_.pop_back();
    return cell;
  }

 private:
  /// Corners are never called far: each is worth a look.
  [[nodiscard]] static bool is_far(const Board& board, Spot spot) noexcept {
    unsigned open = board[spot].open;
    GRIDWIT_UNROLL
    for (const Spot step : board.steps()) {
      open |= board[spot + step].open;
    }
    return open == 0 && board[spot].unknown_count > 3;
  }

  // Part of the risk on a cell of a trap would have to be run later anyway.
  void find_rebates(const Board& board, const Outlook& outlook) {
    rebates_.assign(board.spots(), 0);
    for (const Trap& pair : outlook.traps().pairs()) {
      const float chance = outlook.chance_of(pair);
      for (const Spot cell : pair.cells) {
        rebates_[cell] += 0.3F * chance;
      }
      for (const Spot witness : pair.witnesses) {
        rebates_[witness] += 0.4F * chance;
      }
    }
  }

  [[nodiscard]] float score(const Board& board, const Outlook& outlook, Spot spot) const {
    const Surroundings around = outlook.surroundings(board, spot);
    bool settles_a_clue = false;
    board.for_each(spot, board[spot].open, [&](Spot clue) {
      settles_a_clue |= board[clue].need + 1 == board[clue].unknown_count;
    });
    const bool enclosed = around.interior == 0 && around.frontier_doubt == 0;
    const float bonus = 0.2F * around.promise() + 0.08F * around.interior_clear +
                        (board[spot].open != 0 ? 0.05F : 0) + (settles_a_clue ? 0.04F : 0) +
                        (enclosed ? 0.08F : 0);
    return (1 - outlook.chance(spot) + rebates_[spot]) * (1 + bonus);
  }

  std::vector<float> rebates_;
  std::vector<std::pair<float, Spot>> heap_;
};

}  // namespace gridwit::mines::detail
