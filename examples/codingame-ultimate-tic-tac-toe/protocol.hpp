// The lines of CodinGame's ultimate tic-tac-toe. Each turn:
//
//   4 4           the opponent's row and column, from 0 to 8, or -1 -1 if we move first
//   8             the number of valid actions, and then one a line
//   3 5
//
// The answer is one of them. The judge never shows the board, so the bot keeps the game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/text.hpp>
#include <string>
#include <vector>

#include "common/codingame.hpp"
#include "rules.hpp"

namespace ultimate {

inline std::string notation(Move move) {
  return std::to_string(move.board / 3 * 3 + move.cell / 3) + ' ' +
         std::to_string(move.board % 3 * 3 + move.cell % 3);
}

/// The move on `line`, which the judge has just given as `what`.
inline Move move_on(const std::string& line, const std::string& what,
                    const codingame::Judge& judge) {
  const auto parts = gridwit::words(line);
  if (parts.size() != 2) {
    judge.reject(what + " must be a row and a column, not " + gridwit::quote(line));
  }
  const int row = judge.number(parts[0], "the row of " + what, 0, 8);
  const int column = judge.number(parts[1], "the column of " + what, 0, 8);
  return {static_cast<std::uint8_t>(row / 3 * 3 + column / 3),
          static_cast<std::uint8_t>(row % 3 * 3 + column % 3)};
}

inline std::vector<Move> moves_of(const Game& game) {
  const auto moves = game.moves();
  return {moves.begin(), moves.end()};
}

/// The position after the opponent's move, which only the first turn may lack.
inline Game read_opponent(codingame::Judge& judge, Game game) {
  const std::string what = "the opponent's move";
  const std::string line = judge.read_line(what);
  if (game.key() == Game{}.key() && gridwit::words(line) == gridwit::words("-1 -1")) return game;
  const Move move = move_on(line, what, judge);
  if (std::ranges::count(moves_of(game), move) == 0) {
    judge.reject(what + " " + gridwit::quote(line) + " is not legal");
  }
  game.play(move);
  if (game.is_over()) judge.reject("the game is over after " + what);
  return game;
}

/// The position with us to move, given the one that we left. The actions must be its legal moves,
/// in any order.
inline Game read_turn(codingame::Judge& judge, const Game& left) {
  const Game game = read_opponent(judge, left);
  std::vector<Move> unlisted = moves_of(game);
  judge.expect("the number of actions", static_cast<int>(unlisted.size()));
  while (!unlisted.empty()) {
    const std::string line = judge.read_line("the last action");
    if (std::erase(unlisted, move_on(line, "an action", judge)) == 0) {
      judge.reject("an action must be a legal move, listed once, not " + gridwit::quote(line));
    }
  }
  return game;
}

}  // namespace ultimate
