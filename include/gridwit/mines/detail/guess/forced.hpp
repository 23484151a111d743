// Guesses that no later clue can make safer. Taking one at once costs nothing, and what it shows
// may save another.
#pragma once

#include <bit>
#include <cstdint>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/guess/endgame.hpp>
#include <gridwit/mines/detail/guess/region.hpp>
#include <gridwit/mines/detail/guess/traps.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

class ForcedGuesses {
 public:
  /// Cells of which one is a best move for a player with no spare life, or none.
  /// Precondition: the frontier is counted, and has no certain cell.
  std::vector<Spot> find(const Board& board, const Frontier& frontier, const Traps& traps,
                         Budget& budget) {
    for (const Trap& pair : traps.pairs()) {
      if (pair.is_sprung() && holds_at_most_one_mine(board, pair)) {
        return {pair.cells[0], pair.cells[1]};
      }
    }
    for (Component* component : frontier.components()) {
      if (const auto cell = best_of_sealed(board, component, budget)) {
        return {*cell};
      }
    }
    return {};
  }

 private:
  static constexpr double max_layouts = 500;
  static constexpr std::uint64_t max_steps = 1'000'000;

  // Such a pair is either a 50/50 or safe. Both its cells touch the same clues.
  [[nodiscard]] static bool holds_at_most_one_mine(const Board& board, const Trap& pair) {
    bool limited = board.mines_left() == 1;
    board.for_each(pair.cells[0], board[pair.cells[0]].open,
                   [&](Spot clue) { limited |= board[clue].need == 1; });
    return limited;
  }

  /// A component is sealed if neither the total nor any cell outside can tell its layouts apart.
  /// It is a game of its own if it also has nothing to tell of the outside, or just two layouts.
  std::optional<Spot> best_of_sealed(const Board& board, Component* component, Budget& budget) {
    const Node& root = component->circuit[*component->roots[0]];
    if (root.terms() != 1 || component->cell_count > Region::max_cells) {
      return std::nullopt;
    }
    const double layouts = component->counts<double>()[root.offset];
    const std::vector<Spot> outside = cells_beside(board, *component);
    if (layouts > (outside.empty() ? max_layouts : 2) ||
        !region_.list(board, {&component, 1}, {}, static_cast<int>(root.low), budget)) {
      return std::nullopt;
    }
    for (const Spot cell : outside) {
      const CellSet seen = region_.cells_around(board, cell);
      if (std::popcount(seen & region_.layouts()[0].mines) !=
          std::popcount(seen & region_.layouts()[1].mines)) {
        return std::nullopt;
      }
    }
    const auto solution = endgame_.solve(region_, 0, max_steps, budget);
    return solution ? std::optional(solution->cell) : std::nullopt;
  }

  [[nodiscard]] static std::vector<Spot> cells_beside(const Board& board,
                                                      const Component& component) {
    std::vector<Spot> cells;
    for (const Group& group : component.groups) {
      for (const Spot cell : group.cells) {
        board.for_each(cell, board[cell].unknown, [&](Spot next) { cells.push_back(next); });
      }
    }
    for (const Group& group : component.groups) {
      for (const Spot cell : group.cells) {
        std::erase(cells, cell);
      }
    }
    return cells;
  }

  Region region_;
  Endgame endgame_;
};

}  // namespace gridwit::mines::detail
