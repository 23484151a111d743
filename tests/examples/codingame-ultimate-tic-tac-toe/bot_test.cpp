#include <doctest/doctest.h>

#include <gridwit/search/check.hpp>
#include <gridwit/search/perft.hpp>
#include <set>
#include <sstream>

#include "../../../benchmarks/codingame_judge/ultimate.hpp"
#include "codingame-ultimate-tic-tac-toe/protocol.hpp"
#include "support/programs.hpp"

namespace {

using gridwit::Random;
using judge::UltimateReferee;
using test::Containing;
using ultimate::Game;
using ultimate::Move;

/// The first turn of the second player, after a move in the very centre.
const std::string centre_turn = "4 4\n8\n3 3\n3 4\n3 5\n4 3\n4 5\n5 3\n5 4\n5 5\n";

Game read_turn(const std::string& text, const Game& left = {}) {
  std::istringstream input(text);
  codingame::Judge judge(input);
  REQUIRE(judge.await_turn());
  return ultimate::read_turn(judge, left);
}

std::set<std::string> actions_of(const Game& game) {
  std::set<std::string> actions;
  for (const Move move : game.moves()) actions.insert(notation(move));
  return actions;
}

Game after(Game game, Move move) {
  game.play(move);
  return game;
}

bool wins_at_once(const Game& game, Move move) {
  const Game next = after(game, move);
  return next.is_over() && next.score() < 0;
}

}  // namespace

TEST_CASE("the rules and the protocol agree with a plain grid in random games") {
  Random random(1);
  std::set<int> results;
  for (int round = 0; round < 200; ++round) {
    UltimateReferee referee(random);
    Game game;
    Game left;
    for (auto actions = referee.actions(); !actions.empty(); actions = referee.actions()) {
      REQUIRE(actions_of(game) == std::set(actions.begin(), actions.end()));
      REQUIRE(read_turn(referee.turn_text(random), left).key() == game.key());
      const Move move = game.moves()[random.below(game.moves().size())];
      referee.play(notation(move));
      left = std::exchange(game, after(game, move));
    }
    REQUIRE(game.moves().empty());
    REQUIRE(game.score() == referee.lead_of(referee.mover()));
    results.insert(game.score());
  }
  CHECK(results == std::set{-1, 0, 1});
}

TEST_CASE("the game keeps every rule of the concept, and has the known counts of move sequences") {
  CHECK_FALSE(gridwit::search::check(Game{}, {.games = 100}).fault);
  int depth = 0;
  for (const std::uint64_t count : {81U, 720U, 6336U, 55080U, 473256U}) {
    CHECK(gridwit::search::perft(Game{}, ++depth) == count);
  }
}

TEST_CASE("a playout never misses a move that makes a line of boards") {
  Random random(2);
  int chances = 0;
  for (int round = 0; round < 300; ++round) {
    for (Game game; !game.is_over();) {
      // A last move may also win on the count of boards, but then it has no rival on other boards.
      const bool can_win =
          std::ranges::any_of(game.moves(), [&](Move move) { return wins_at_once(game, move); });
      const Move move = game.playout_move(random);
      if (can_win && game.moves().size() > 9) {
        ++chances;
        REQUIRE(wins_at_once(game, move));
      }
      game.play(move);
    }
  }
  CHECK(chances > 20);
}

TEST_CASE("a byte-order mark, CRLF, spaces and blank lines read like clean input") {
  const Game game = read_turn("\xEF\xBB\xBF\r\n 4\t4 \r\n\r\n 8" + centre_turn.substr(5));
  CHECK(game.key() == after({}, {4, 4}).key());
}

TEST_CASE("faulty input gets an error that names its line") {
  const auto check = [](const std::string& text, const char* message, const Game& left = {}) {
    CHECK_THROWS_WITH_AS(read_turn(text, left), message, gridwit::InputError);
  };
  check("hello\n", "line 1: the opponent's move must be a row and a column, not 'hello'");
  check("4 9\n", "line 1: the column of the opponent's move must be from 0 to 8, not '9'");
  check("4 4\n", "the input ended before the number of actions");
  check("-1 -1\n9\n", "line 2: the number of actions must be 81, not '9'");
  check("4 4\n8\n3 3\n", "the input ended before the last action");
  check("4 4\n8\n0 0\n", "line 3: an action must be a legal move, listed once, not '0 0'");
  check("4 4\n8\n3 3\n3 3\n", "line 4: an action must be a legal move, listed once, not '3 3'");
  const Game left = after({}, {4, 4});
  check("0 0\n", "line 1: the opponent's move '0 0' is not legal", left);
  check("-1 -1\n", "line 1: the row of the opponent's move must be from 0 to 8, not '-1'", left);
}

TEST_CASE("a turn after the end of the game is refused") {
  Random random(3);
  Game left;
  Move last = left.playout_move(random);
  for (; !after(left, last).is_over(); last = left.playout_move(random)) left.play(last);
  CHECK_THROWS_WITH_AS(read_turn(notation(last) + "\n0\n", left),
                       "line 1: the game is over after the opponent's move", gridwit::InputError);
}

TEST_CASE("the program answers a turn, and then reports a bad line with exit code 2") {
  const cli::Ending ending = test::run({"codingame-ultimate-tic-tac-toe"}, centre_turn + "hello\n");
  CHECK(actions_of(after({}, {4, 4})).contains(std::string(gridwit::trim(ending.out))));
  CHECK(ending.code == 2);
  CHECK(ending.err == Containing{"codingame-ultimate-tic-tac-toe: line 11: the opponent's move"});
}
