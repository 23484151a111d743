#include <doctest/doctest.h>

#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/review.hpp>

#include "connect4/any_position.hpp"
#include "connect4/searches.hpp"
#include "reference/connect4.hpp"

namespace {

using namespace gridwit;
using namespace gridwit::connect4;
using four::AnyGeometry;
using four::AnyPosition;

const AnyGeometry usual({7, 6});

/// Random moves, to the end of the game. With `careful`, they shun a win for either side.
std::vector<Column> random_game(AnyPosition position, Random& random, bool careful) {
  std::vector<Column> game;
  while (!position.is_over()) {
    const std::vector<Column> moves = position.legal_moves();
    Column column = moves[random.below(moves.size())];
    for (int tries = 0; careful && tries < 9 && position.wins_with(column); ++tries) {
      column = moves[random.below(moves.size())];
    }
    position.play(game.emplace_back(column));
  }
  return game;
}

bool holds(Bounds bounds, Bounds exact) {
  return bounds.lower <= exact.lower && exact.upper <= bounds.upper;
}

TEST_CASE("a review agrees with plain minimax") {
  Random random(1);
  for (const int line : {3, 4}) {
    const AnyGeometry geometry({4, 4}, line);
    four::AnySolver solver({.table_mib = 1}, geometry);
    reference::Connect4::Memory memory;
    const auto score_of = [&](const AnyPosition& position) {
      return position.is_lost() ? final_score(position)
                                : reference::Connect4(position).score(memory);
    };
    for (int trial = 0; trial < 40; ++trial) {
      AnyPosition position = from_moves(geometry, "23");
      const std::vector<Column> game = random_game(position, random, trial % 2 == 0);
      const Review result = review(solver, position, game);
      REQUIRE(result.moves.size() == game.size());
      CHECK(result.exact());
      for (const ReviewedMove& move : result.moves) {
        const int best = score_of(position);
        position.play(move.column);
        const int score = -score_of(position);
        CHECK(move.best == Bounds{best, best});
        CHECK(move.score == Bounds{score, score});
        CHECK(name_of(move.verdict) == std::string_view(score == best      ? "best"
                                                        : score * best > 0 ? "inaccuracy"
                                                                           : "blunder"));
      }
    }
  }
}

TEST_CASE("a review that meets its limit claims only what is true") {
  const AnyGeometry geometry({6, 4});
  four::AnySolver solver({.table_mib = 1}, geometry);
  Random random(2);
  int unknown = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const std::vector<Column> game = random_game(AnyPosition(geometry), random, true);
    solver.clear();
    const std::uint64_t work = 400 * static_cast<std::uint64_t>(trial);
    const Review part = review(solver, AnyPosition(geometry), game, {.work = work});
    const Review whole = review(solver, AnyPosition(geometry), game);
    CHECK(part.nodes <= work + 256);
    for (std::size_t ply = 0; ply < game.size(); ++ply) {
      const ReviewedMove& move = part.moves.at(ply);
      CHECK(holds(move.score, whole.moves.at(ply).score));
      CHECK(holds(move.best, whole.moves.at(ply).best));
      if (move.verdict == MoveQuality::unknown) {
        ++unknown;
        CHECK_FALSE(part.exact());
      } else {
        CHECK(move.verdict == whole.moves.at(ply).verdict);
      }
    }
  }
  CHECK(unknown > 0);
}

TEST_CASE("on a board too large to solve, a review still judges the tactics") {
  const AnyGeometry geometry({9, 8});
  four::AnySolver solver({.table_mib = 1}, geometry);
  // The first player makes three in a column, lets a win go, and is blocked.
  const std::vector<Column> game{{0}, {8}, {0}, {8}, {0}, {4}, {5}, {0}};
  const Review result = review(solver, AnyPosition(geometry), game, {.work = 20'000});
  CHECK_FALSE(result.exact());
  CHECK(result.moves.at(0).verdict == MoveQuality::unknown);
  CHECK(result.moves.at(5).score == Bounds{-33, -33});
  CHECK(result.moves.at(6).best == Bounds{33, 33});
  CHECK(result.moves.at(7).verdict == MoveQuality::best);
  CHECK_FALSE(result.moves.at(7).score.exact());
}

TEST_CASE("a review refuses an illegal move, and has nothing to say of no moves") {
  four::AnySolver solver({.table_mib = 1}, usual);
  CHECK_THROWS_WITH((void)review(solver, from_moves(usual, "11111"), {{0}, {0}}),
                    "move 2 cannot be played: its column is full, or off the board");
  CHECK_THROWS_AS((void)review(solver, AnyPosition(usual), {{7}}), InputError);
  CHECK_THROWS_WITH((void)review(solver, from_moves(usual, "121212"), {{0}, {1}}),
                    "move 2 cannot be played: the game is over");
  const Review result = review(solver, AnyPosition(usual), {});
  CHECK(result.moves.empty());
  CHECK(result.nodes == 0);
}

}  // namespace
