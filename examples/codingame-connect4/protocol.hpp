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
#include <istream>
#include <optional>
#include <string>

namespace codingame {

using Game = gridwit::connect4::Position<9, 7>;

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

/// Reads the judge's lines. Anything out of place throws an `InputError` that names its line.
class Judge {
 public:
  explicit Judge(std::istream& input) : lines_(input, max_line_length) {}

  /// Waits for the first line of a turn, and says whether there is one.
  [[nodiscard]] bool await_turn() {
    if (own_mark_ == 0) {
      read_players();
    }
    first_line_ = lines_.next_nonblank();
    return first_line_.has_value();
  }

  /// Precondition: `await_turn()` has just returned true.
  [[nodiscard]] Turn read_turn() {
    Turn turn;
    turn.index = number(*first_line_, "the turn's index", 0, size.area() + 1);
    turn.game = read_board();
    for (int left = read_number("the number of actions", 1, size.width + 1); left > 0; --left) {
      const int action = read_number("an action", int(Action::steal), size.width - 1);
      turn.may_steal |= Action{action} == Action::steal;
    }
    read_number("the opponent's action", int(Action::steal), size.width - 1);
    turn.may_steal = turn.game.ply() == 1 && (turn.may_steal || turn.index == 1);
    return turn;
  }

 private:
  static constexpr std::size_t max_line_length = 1000;
  static constexpr gridwit::Size size = Game{}.size();

  [[noreturn]] void reject(const std::string& cause) const {
    throw gridwit::InputError(cause, {lines_.line_number()});
  }

  std::string read_line(const std::string& what) {
    auto line = lines_.next_nonblank();
    if (!line) {
      throw gridwit::InputError("the input ended before " + what);
    }
    return std::string(gridwit::trim(*line));
  }

  [[nodiscard]] int number(const std::string& text, const std::string& what, int low,
                           int high) const {
    try {
      return gridwit::parse_integer(text, what, low, high);
    } catch (const gridwit::InputError& error) {
      reject(error.what());
    }
  }

  int read_number(const std::string& what, int low, int high) {
    return number(read_line(what), what, low, high);
  }

  void read_players() {
    const std::string line = read_line("the players' numbers");
    const auto ids = gridwit::words(line);
    if (ids.size() != 2 ||
        !((ids[0] == "0" && ids[1] == "1") || (ids[0] == "1" && ids[1] == "0"))) {
      reject("the players' numbers must be '0 1' or '1 0', not " + gridwit::quote(line));
    }
    own_mark_ = ids[0][0];
  }

  Game read_board() {
    Game::Board own;
    Game::Board occupied;
    for (int row = size.height - 1; row >= 0; --row) {
      const std::string marks = read_line("the board's last row");
      if (std::ssize(marks) != size.width || marks.find_first_not_of(".01") != std::string::npos) {
        reject("a row must be nine of '.', '0' and '1', not " + gridwit::quote(marks));
      }
      int bit = row;
      for (const char mark : marks) {
        if (mark == '.' && occupied.test(bit + 1)) {
          reject("a chip floats above this row");
        }
        occupied |= Game::Board{mark != '.'} << bit;
        own |= Game::Board{mark == own_mark_} << bit;
        bit += size.height + 1;
      }
    }
    return checked({own, occupied});
  }

  [[nodiscard]] Game checked(const Game& game) const {
    if (const int lead = game.opponent().count() - game.mover().count(); lead != 0 && lead != 1) {
      reject("the opponent must have as many chips as we have, or one more");
    }
    if (game.is_over() || line_starts(game.geometry(), game.mover()).any()) {
      reject("the game on this board is over");
    }
    return game;
  }

  gridwit::LineReader lines_;
  std::optional<std::string> first_line_;
  char own_mark_ = 0;
};

}  // namespace codingame
