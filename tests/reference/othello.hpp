// Othello cell by cell, straight from its rules.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace reference {

/// Cells are numbered row by row from the top left. Player 0 is black.
struct Othello {
  /// `.`, `0` or `1` for each.
  std::string cells = "...........................10......01...........................";
  int mover = 0;

  static char mark_of(int player) { return player == 0 ? '0' : '1'; }

  /// Such as "d3".
  static std::string name_of(int cell) {
    return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)};
  }

  /// A space if it is off the board.
  [[nodiscard]] char at(int row, int column) const {
    const bool inside = row >= 0 && row < 8 && column >= 0 && column < 8;
    return inside ? cells[static_cast<std::size_t>(row * 8 + column)] : ' ';
  }

  [[nodiscard]] int discs(int player) const {
    return static_cast<int>(std::ranges::count(cells, mark_of(player)));
  }

  /// The discs that `player` would flip by placing one on `cell`.
  [[nodiscard]] std::vector<int> flips(int player, int cell) const {
    std::vector<int> flipped;
    const int row = cell / 8;
    const int column = cell % 8;
    if (at(row, column) != '.') return flipped;
    for (const int down : {-1, 0, 1}) {
      for (const int right : {-1, 0, 1}) {
        int steps = 1;
        while (at(row + steps * down, column + steps * right) == mark_of(1 - player)) ++steps;
        if (at(row + steps * down, column + steps * right) != mark_of(player)) continue;
        while (--steps > 0) flipped.push_back(cell + steps * (8 * down + right));
      }
    }
    return flipped;
  }

  [[nodiscard]] std::vector<int> placements(int player) const {
    std::vector<int> found;
    for (int cell = 0; cell < 64; ++cell) {
      if (!flips(player, cell).empty()) found.push_back(cell);
    }
    return found;
  }

  /// A player who then has no move is skipped, so the mover has none only at the end of the game.
  void play(int cell) {
    for (const int flipped : flips(mover, cell)) {
      cells[static_cast<std::size_t>(flipped)] = mark_of(mover);
    }
    cells[static_cast<std::size_t>(cell)] = mark_of(mover);
    if (!placements(1 - mover).empty()) mover = 1 - mover;
  }
};

}  // namespace reference
