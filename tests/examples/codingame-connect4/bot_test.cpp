#include "codingame-connect4/bot.hpp"

#include <doctest/doctest.h>

#include <gridwit/connect4/notation.hpp>
#include <sstream>

#include "judge.hpp"
#include "support/programs.hpp"
#include "support/replaced.hpp"

namespace {

using codingame::Action;
using codingame::Game;
using gridwit::connect4::from_moves;
using gridwit::connect4::Reply;
using test::replaced;
using test::codingame::turn_text;

codingame::Turn read_first_turn(const std::string& text) {
  std::istringstream input(text);
  codingame::Judge judge(input);
  const char own_mark = read_players(judge);
  REQUIRE(judge.await_turn());
  return read_turn(judge, own_mark);
}

/// Thinks that the first chip is the better the nearer it is to the centre, and even in column 2.
struct CentreLover {
  static Reply search(const Game& game, const gridwit::Limits& /*limits*/) {
    const int column = column_of(game.geometry(), game.occupied().lowest()).index;
    return {.column = {4}, .score = 10 * (std::abs(column - 4) - 2)};
  }
};

}  // namespace

TEST_CASE("a turn reads as the position with us to move, as either player") {
  const Game even = from_moves<9, 7>("5546");
  CHECK(read_first_turn("0 1\n" + turn_text(even, 0, 4, 5)).game == even);
  const Game odd = from_moves<9, 7>("554");
  CHECK(read_first_turn("1 0\n" + turn_text(odd, 1, 3, 3)).game == odd);
}

TEST_CASE("a steal is offered on turn 1, and not after the opponent's") {
  const Game game = from_moves<9, 7>("5");
  CHECK(read_first_turn("1 0\n" + turn_text(game, 1, 1, 4)).may_steal);
  CHECK_FALSE(read_first_turn("0 1\n" + turn_text(game, 0, 2, -2)).may_steal);
}

TEST_CASE("a byte-order mark, CRLF, spaces and blank lines read like clean input") {
  const Game game = from_moves<9, 7>("55");
  const std::string text = replaced("0 1\n" + turn_text(game, 0, 2, 4), "\n", " \r\n\r\n\t");
  CHECK(read_first_turn("\xEF\xBB\xBF" + text).game == game);
}

TEST_CASE("faulty input gets an error that names its line") {
  const std::string good = "0 1\n" + turn_text(from_moves<9, 7>("55"), 0, 2, 4);
  const auto check = [](const std::string& text, const char* message) {
    CHECK_THROWS_WITH_AS(read_first_turn(text), doctest::Contains(message), gridwit::InputError);
  };
  check("", "the input ended before the players' numbers");
  check(replaced(good, "0 1", "1 1"), "line 1: the players' numbers");
  check(replaced(good, "....1....", "....2...."), "line 8: a row must be");
  check(replaced(good, "....0....", "0........"), "line 9: a chip floats");
  check(replaced(good, "....1....", "....0...."), "as many chips");
  check(replaced(good, "\n9\n", "\nnine\n"), "line 10: the number of actions");
  check(good.substr(0, 40), "a row must be");
  check("1 0\n" + replaced(turn_text(from_moves<9, 7>("1212121"), 1, 7, 0), "\n0\n0", "\n0"),
        "is over");
}

TEST_CASE("the bot opens evenly, and steals only a good first chip") {
  CentreLover engine;
  const gridwit::Seconds time{1};
  CHECK(choose(engine, codingame::Turn{}, time) == Action{2});
  CHECK(choose(engine, codingame::Turn{1, from_moves<9, 7>("5"), true}, time) == Action::steal);
  CHECK(choose(engine, codingame::Turn{1, from_moves<9, 7>("1"), true}, time) == Action{4});
  CHECK(choose(engine, codingame::Turn{2, from_moves<9, 7>("5"), false}, time) == Action{4});
}

TEST_CASE("the program beats random play after its first chip is stolen") {
  CHECK(test::codingame::beats_random_play(test::program_path("codingame-connect4"), 0));
}

TEST_CASE("the program reports bad input on stderr, with exit code 2") {
  const cli::Ending ending = test::run({"codingame-connect4"}, "0 1\n0\nhello\n");
  CHECK(ending.code == 2);
  CHECK(ending.out.empty());
  CHECK(ending.err == test::Containing{"line 3: a row must be"});
}
