// The lines of CodinGame's Othello. Once, our id (0 is black) and the board's size. Each turn:
//
//   ........      eight rows, the top first, of `.`, `0` and `1`
//   ...10...
//   4             the number of legal actions, and then one a line
//   d3            a column's letter, and a row from 1 at the top
//
// The answer is one of them. A player who must pass gets no turn.
#pragma once

#include <gridwit/core/text.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "common/codingame.hpp"
#include "rules.hpp"

namespace othello {

inline std::string notation(Cell cell) {
  return {static_cast<char>('a' + cell.column), static_cast<char>('1' + cell.row)};
}

/// The one of `moves` that has this name, in either case.
inline std::optional<Cell> find_move(std::string_view name, Board moves) {
  for (const Cell move : moves) {
    if (gridwit::lower_case(name) == notation(move)) return move;
  }
  return std::nullopt;
}

/// Reads the first two lines, and returns the mark of our discs.
inline char read_greeting(codingame::Judge& judge) {
  const std::string id = judge.read_line("our id");
  if (id != "0" && id != "1") judge.reject("our id must be 0 or 1, not " + gridwit::quote(id));
  judge.expect("the board's size", 8);
  return id[0];
}

/// The position, with us to move.
inline Position read_position(codingame::Judge& judge, char own_mark) {
  Board own;
  Board theirs;
  for (int row = 0; row < 8; ++row) {
    const std::string marks = judge.read_line("the board's last row");
    if (marks.size() != 8 || marks.find_first_not_of(".01") != std::string::npos) {
      judge.reject("a row must be eight of '.', '0' and '1', not " + gridwit::quote(marks));
    }
    for (int column = 0; const char mark : marks) {
      const Cell cell{row, column++};
      if (mark != '.') {
        (mark == own_mark ? own : theirs).set(cell);
      } else if (centre.test(cell)) {
        judge.reject("the centre cell " + notation(cell) + " is empty");
      }
    }
  }
  if (placements(own, theirs).none()) {
    judge.reject(placements(theirs, own).none() ? "the game on this board is over"
                                                : "we have no move on this board");
  }
  return {own, theirs};
}

/// The actions must be the board's legal moves, in any order.
inline Position read_turn(codingame::Judge& judge, char own_mark) {
  const Position game = read_position(judge, own_mark);
  Board unlisted = game.moves();
  judge.expect("the number of actions", unlisted.count());
  while (unlisted.any()) {
    const std::string action = judge.read_line("the last action");
    const auto move = find_move(action, unlisted);
    if (!move) {
      judge.reject("an action must be a legal move, listed once, not " + gridwit::quote(action));
    }
    unlisted.reset(*move);
  }
  return game;
}

}  // namespace othello
