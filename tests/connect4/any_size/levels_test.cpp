#include <doctest/doctest.h>

#include <gridwit/connect4/levels.hpp>
#include <gridwit/connect4/notation.hpp>
#include <set>

#include "connect4/level.hpp"
#include "connect4/searches.hpp"
#include "reference/connect4.hpp"

namespace {

using namespace gridwit;
using namespace gridwit::connect4;
using four::AnyGeometry;
using four::AnyPosition;

const AnyGeometry usual({7, 6});

template <Geometry G>
std::string game_between_equals(const G& geometry, const LevelOptions& options, int plies) {
  BasicPosition<G> position(geometry);
  std::vector<Column> moves;
  while (!position.is_over() && position.ply() < plies) {
    moves.push_back(move_at_level(position, options).column);
    position.play(moves.back());
  }
  return to_moves(moves);
}

/// Of 400 seeds, those with which `level` answers the 7x6 `state` with the column `index`.
int times_played(int level, std::string_view state, int index) {
  const AnyPosition position = from_state(usual, state);
  int times = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    times += move_at_level(position, {level, seed}).column.index == index ? 1 : 0;
  }
  return times;
}

TEST_CASE("a level plays the same game on every platform and in every geometry") {
  const std::array games{"2244214461", "4445454455", "4344344723", "5367663555", "2653555333",
                         "4432345633", "4456465532", "4432335646", "4344346515"};
  for (int level = 1; const std::string_view game : games) {
    const LevelOptions options{level, static_cast<std::uint64_t>(level)};
    CHECK(game_between_equals(usual, options, 10) == game);
    CHECK(game_between_equals(FixedGeometry<7, 6>{}, options, 10) == game);
    ++level;
  }
}

TEST_CASE("the seed varies a level's games") {
  std::set<std::string> games;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    games.insert(game_between_equals(usual, {5, seed}, 10));
  }
  CHECK(games.size() == 20);
}

TEST_CASE(
    "a beginner overlooks diagonals before rows and columns, and the opponent before itself") {
  // Each has one threat, in the first column.
  const int blocks_column = times_played(2, "222 0 0 11 0 0 1", 0);
  const int blocks_row = times_played(2, "0 2 21 2 1 0 1", 0);
  const int blocks_diagonal = times_played(2, "0 12 212 1122 1 0 0", 0);
  const int wins_diagonal = times_played(2, "0 21 121 2211 2 0 0", 0);
  CHECK(blocks_column > blocks_row + 30);
  CHECK(blocks_row > blocks_diagonal + 60);
  CHECK(wins_diagonal > blocks_diagonal + 60);
  CHECK(blocks_diagonal > 100);
}

TEST_CASE("a beginner plays under a threat, and a stronger level does not") {
  const std::string_view state = "12 22 12 0 1 0 1";
  CHECK(times_played(1, state, 3) > 60);
  CHECK(times_played(5, state, 3) < times_played(1, state, 3));
  CHECK(move_at_level(from_state(usual, state), {.level = 9}).column != Column{3});
}

TEST_CASE("on any board a move is legal and claims no more than is true") {
  Random random(1);
  for (const AnyGeometry& geometry : {usual, AnyGeometry({4, 4}, 2), AnyGeometry({5, 4}, 3),
                                      AnyGeometry({4, 31}, 5), AnyGeometry({25, 4}, 16)}) {
    for (AnyPosition position(geometry); !position.is_over();) {
      const int level = 1 + random.below(geometry.width() > 7 ? 5 : 8);
      const Reply reply = move_at_level(position, {level, random()});
      REQUIRE(position.can_play(reply.column));
      CHECK(reply.proven == position.wins_with(reply.column));
      const auto open = position.playable();
      if (level >= 5 && (open & position.mover_threats()).any()) {
        CHECK(reply.bounds == Bounds{reply.score, win_score(position.empty_count())});
      } else if (const auto blocks = open & position.opponent_threats();
                 level >= 5 && blocks.any()) {
        CHECK((blocks & cells_of(geometry, reply.column)).any());
      }
      position.play(reply.column);
    }
  }
}

TEST_CASE("level 9 is perfect once it sees to the end of the game") {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const AnyPosition position = reference::quiet_position(usual, 9, random);
    const AnyPosition next = position.after(move_at_level(position, {9, random()}).column);
    reference::Connect4::Memory memory;
    CHECK(-reference::Connect4(next).score(memory) == reference::Connect4(position).score(memory));
  }
}

TEST_CASE("a level's work is bounded on the widest board") {
  const Reply reply = move_at_level(AnyPosition(AnyGeometry({25, 4})), {.level = 9});
  CHECK(reply.depth < 8);
  CHECK(reply.nodes < 1'000'000);
}

TEST_CASE("level 10 is the engine, and there is no level past it") {
  four::AnyEngine engine({.table_mib = 1}, usual);
  const AnyPosition position = from_moves(usual, "4455");
  const Reply reply = move_at_level(position, {.level = max_level}, engine, {});
  CHECK(reply.proven);
  CHECK(reply.score == 18);
  CHECK_THROWS_WITH((void)move_at_level(position, {.level = max_level}),
                    "level 10 is full strength, and needs an engine");
  CHECK_THROWS_WITH((void)move_at_level(position, {.level = 11}, engine, {}),
                    "the level must be from 1 to 10, not 11");
  CHECK_THROWS_AS((void)move_at_level(position, {.level = 0}), InputError);
  CHECK_THROWS_WITH((void)move_at_level(from_moves(usual, "1212121"), {}),
                    "the game is over, so there is no move to make");
}

}  // namespace
