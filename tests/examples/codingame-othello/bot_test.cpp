#include <doctest/doctest.h>

#include <gridwit/search/check.hpp>
#include <gridwit/search/perft.hpp>
#include <sstream>

#include "../../../benchmarks/codingame_judge/othello.hpp"
#include "../../../benchmarks/othello_endgames/endgame.hpp"
#include "benchmarks/connect4/programs.hpp"
#include "reference/minimax.hpp"
#include "support/containing.hpp"
#include "support/replaced.hpp"

namespace {

using gridwit::Random;
using judge::OthelloReferee;
using othello::Board;
using othello::Cell;
using othello::Position;
using test::Containing;

Board discs_of(const reference::Othello& game, int player) {
  return gridwit::parse_bitboard<8, 8>(game.cells, {player == 0 ? "0" : "1", ".01"});
}

Board board_of(const std::vector<int>& cells) {
  Board board;
  for (const int cell : cells) board.set(Board::size.cell_at(cell));
  return board;
}

Position read_first_turn(const std::string& text) {
  std::istringstream input(text);
  codingame::Judge judge(input);
  const char own_mark = othello::read_greeting(judge);
  REQUIRE(judge.await_turn());
  return othello::read_turn(judge, own_mark);
}

std::string first_turn_text(const reference::Othello& game) {
  Random random(1);
  return OthelloReferee::greeting(game.mover) + OthelloReferee(game).turn_text(random);
}

/// The first turn of a game, with each `part` of it replaced.
std::string opening_with(const std::string& part, const std::string& replacement) {
  return test::replaced(first_turn_text({}), part, replacement);
}

}  // namespace

TEST_CASE("the counts of move sequences are the published ones") {
  int depth = 0;
  for (const std::uint64_t count : {4U, 12U, 56U, 244U, 1396U, 8200U, 55092U}) {
    CHECK(gridwit::search::perft(Position{}, ++depth) == count);
  }
}

TEST_CASE("the rules and the protocol agree with a plain grid in random games") {
  Random random(1);
  int passes = 0;
  for (int round = 0; round < 40; ++round) {
    reference::Othello plain;
    Position game;
    for (auto cells = plain.placements(0); !cells.empty(); cells = plain.placements(plain.mover)) {
      if (game.mover() != plain.mover) {
        REQUIRE(game.moves() == Board{othello::pass});
        game.play(othello::pass);
        ++passes;
      }
      REQUIRE(game.own() == discs_of(plain, plain.mover));
      REQUIRE(game.theirs() == discs_of(plain, 1 - plain.mover));
      REQUIRE(game.moves() == board_of(cells));
      REQUIRE(read_first_turn(first_turn_text(plain)).key() == game.key());
      const int cell = cells[random.below(cells.size())];
      plain.play(cell);
      game.play(Board::size.cell_at(cell));
    }
    CHECK(game.moves().none());
  }
  CHECK(passes > 0);
}

TEST_CASE("the empty cells of a finished game count for the winner") {
  const Board most = othello::centre | Board{{2, 2}};
  CHECK(Position(most, {{0, 7}}).score() == 62);
  CHECK(Position({{0, 7}}, most).score() == -62);
  CHECK(Position(othello::centre, othello::corners).score() == 0);
}

TEST_CASE("the game keeps every rule of the concept") {
  const auto result = gridwit::search::check(othello::GuidedPosition{}, {.games = 30});
  INFO(result);
  CHECK(result.games == 30);
  CHECK_FALSE(result.fault);
}

TEST_CASE("a byte-order mark, CRLF, spaces, blank lines and capitals read like clean input") {
  CHECK(read_first_turn("\xEF\xBB\xBF" + opening_with("\n", " \r\n\r\n\t")).key() ==
        Position{}.key());
  CHECK(read_first_turn(opening_with("d3\nc4", "C4\nD3")).key() == Position{}.key());
}

TEST_CASE("faulty input gets an error that names its line") {
  const auto check = [](const std::string& text, const char* message) {
    CHECK_THROWS_WITH_AS(read_first_turn(text), message, gridwit::InputError);
  };
  check("", "the input ended before our id");
  check("2\n8\n", "line 1: our id must be 0 or 1, not '2'");
  check("0\n6\n", "line 2: the board's size must be 8, not '6'");
  check("0\n8\n........\n", "the input ended before the board's last row");
  check(opening_with("...10...", "...12..."),
        "line 6: a row must be eight of '.', '0' and '1', not '...12...'");
  check(opening_with("...10...", "...10.."),
        "line 6: a row must be eight of '.', '0' and '1', not '...10..'");
  check(opening_with("...01...", "...0...."), "line 7: the centre cell e5 is empty");
  check(opening_with("10...\n...01", "00...\n...00"), "line 10: the game on this board is over");
  check(opening_with("...10...\n...01...", "11110...\n...11..."),
        "line 11: the number of actions must be 2, not '4'");
  check(opening_with("........\n...10...\n...01...", "10......\n...00...\n...00..."),
        "line 10: we have no move on this board");
  check(opening_with("c4", "d3"), "line 13: an action must be a legal move, listed once, not 'd3'");
  check(opening_with("c4", "i9"), "line 13: an action must be a legal move, listed once, not 'i9'");
  check(opening_with("e6\n", ""), "the input ended before the last action");
}

TEST_CASE("the program plays the best move of an endgame") {
  Random random(2);
  reference::Othello plain;
  while (plain.discs(0) + plain.discs(1) < 57) {
    const std::vector<int> cells = plain.placements(plain.mover);
    plain.play(cells[random.below(cells.size())]);
  }
  const Position game = read_first_turn(first_turn_text(plain));
  const reference::Minimax<Position> minimax(game);
  const cli::Ending ending = test::run({"codingame-othello"}, first_turn_text(plain));
  CHECK(ending.code == 0);
  const auto move = othello::find_move(gridwit::trim(ending.out), game.moves());
  REQUIRE(move);
  CHECK(minimax.score(game, *move) == minimax.score(game));
  CHECK(std::ranges::any_of(
      game.moves(), [&](Cell other) { return minimax.score(game, other) < minimax.score(game); }));
}

TEST_CASE("the program reports bad input on stderr, with exit code 2") {
  const cli::Ending ending = test::run({"codingame-othello"}, "0\n8\nhello\n");
  CHECK(ending.code == 2);
  CHECK(ending.out.empty());
  CHECK(ending.err == Containing{"codingame-othello: line 3: a row must be"});
}

TEST_CASE("the search matches the published scores of every move in endgames of 14 empty cells") {
  const auto path = test::data_path("othello/fforum-1-19.obf");
  if (!path || !test::has_benchmark("othello_endgames")) return;
  const cli::Ending ending =
      test::run_benchmark({"othello_endgames", "--empty", "14", "--every-move", *path});
  CHECK(ending.code == 0);
  CHECK(ending.out == Containing{"\n7 of 7 match"});
}

TEST_CASE("the benchmark of endgames notices a wrong score or move") {
  if (!test::has_benchmark("othello_endgames")) return;
  // From a1, X flips both of O's discs and wins by 64. From a3 there is nothing to flip.
  const std::string position =
      "-OX-----"
      "-O------"
      "--X-----"
      "---XX---"
      "---XX---" +
      std::string(24, '-') + " X; ";
  const auto check = [&](const std::string& scores) {
    return test::run_benchmark({"othello_endgames", "--empty", "60", "-"}, position + scores).code;
  };
  CHECK(check("A1:+64;") == 0);
  CHECK(check("A1:+62;") == 1);
  CHECK(check("A3:+64;") == 1);
  CHECK(check("H8:+64;") == 2);
}
