// The lines of CodinGame's connect four. Once, `myId oppId`. Then, each turn:
//
//   1             the turn's index
//   .........     seven rows, the top first, of `.`, `0` and `1`
//   ....0....
//   10            the number of valid actions, and then one a line
//   4             the opponent's last action
//
// The answer is a column, or STEAL on turn 1. Blank lines and spare spaces are ignored.
#pragma once

#include <gridwit/connect4/position.hpp>
#include <gridwit/core/text.hpp>
#include <string>

#include "common/codingame.hpp"

namespace codingame {

using Game = gridwit::connect4::Position<9, 7>;
inline constexpr gridwit::Size board_size = Game{}.size();

/// A column from zero, or `steal`.
enum class Action { steal = -2 };

[[nodiscard]] inline std::string to_string(Action action) {
  return action == Action::steal ? "STEAL" : std::to_string(static_cast<int>(action));
}

struct Turn {
  int index = 0;
  Game game;  ///< With us to move.
  bool may_steal = false;
};

/// Reads the first line, and returns the mark of our chips.
[[nodiscard]] inline char read_players(Judge& judge) {
  const std::string line = judge.read_line("the players' numbers");
  const auto ids = gridwit::words(line);
  if (ids.size() != 2 || !((ids[0] == "0" && ids[1] == "1") || (ids[0] == "1" && ids[1] == "0"))) {
    judge.reject("the players' numbers must be '0 1' or '1 0', not " + gridwit::quote(line));
  }
  return ids[0][0];
}

[[nodiscard]] inline Game read_board(Judge& judge, char own_mark) {
  Game::Board own;
  Game::Board occupied;
  for (int row = board_size.height - 1; row >= 0; --row) {
    const std::string marks = judge.read_line("the board's last row");
    if (std::ssize(marks) != board_size.width ||
        marks.find_first_not_of(".01") != std::string::npos) {
      judge.reject("a row must be nine of '.', '0' and '1', not " + gridwit::quote(marks));
    }
    int bit = row;
    for (const char mark : marks) {
      if (mark == '.' && occupied.test(bit + 1)) {
        judge.reject("a chip floats above this row");
      }
      occupied |= Game::Board{mark != '.'} << bit;
      own |= Game::Board{mark == own_mark} << bit;
      bit += board_size.height + 1;
    }
  }
  const Game game{own, occupied};
  if (const int lead = game.opponent().count() - game.mover().count(); lead != 0 && lead != 1) {
    judge.reject("the opponent must have as many chips as we have, or one more");
  }
  if (game.is_over() || line_starts(game.geometry(), game.mover()).any()) {
    judge.reject("the game on this board is over");
  }
  return game;
}

[[nodiscard]] inline Turn read_turn(Judge& judge, char own_mark) {
  constexpr int width = board_size.width;
  Turn turn;
  turn.index = judge.read_number("the turn's index", 0, board_size.area() + 1);
  turn.game = read_board(judge, own_mark);
  for (int left = judge.read_number("the number of actions", 1, width + 1); left > 0; --left) {
    const int action = judge.read_number("an action", int(Action::steal), width - 1);
    turn.may_steal |= Action{action} == Action::steal;
  }
  judge.read_number("the opponent's action", int(Action::steal), width - 1);
  turn.may_steal = turn.game.ply() == 1 && (turn.may_steal || turn.index == 1);
  return turn;
}

}  // namespace codingame
