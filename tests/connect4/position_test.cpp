#include <doctest/doctest.h>

#include <gridwit/connect4/count.hpp>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/score.hpp>
#include <numeric>

#include "reference/connect4.hpp"

namespace position_test {

using namespace gridwit;
using namespace gridwit::connect4;

static_assert(sizeof(Position<7, 6>::Board) == 8 && sizeof(Position<9, 8>::Board) == 16);
static_assert(from_moves<7, 6>("445566").wins_with({2}));
static_assert(final_score(from_moves<7, 6>("1212121")) == -18);
static_assert(plies_to_end(Position<7, 6>{}, 1) == 41 && plies_to_end(Position<6, 4>{}, -1) == 24);

template <Geometry G>
void check_threats(const BasicPosition<G>& position, const reference::Connect4& plain) {
  for (int index = 0; index < position.size().area(); ++index) {
    const Cell cell = position.size().cell_at(index);
    const int bit = bit_of(position.geometry(), cell);
    const bool empty = plain.at(cell) == '.';
    REQUIRE(position.mover_threats().test(bit) ==
            (empty && plain.completes_line(cell, plain.mover())));
    REQUIRE(position.mirrored().at({cell.row, position.size().width - 1 - cell.column}) ==
            position.at(cell));
  }
}

template <Geometry G>
void play_random_games(const G& geometry) {
  gridwit::Random random(6);
  for (int game = 0; game < 12; ++game) {
    BasicPosition<G> position(geometry);
    reference::Connect4 plain(position);
    std::vector<Column> played;
    while (!position.is_over()) {
      check_threats(position, plain);
      const std::vector<Column> moves = position.legal_moves();
      const Column column = played.emplace_back(moves[random.below(moves.size())]);
      const bool wins = plain.completes_line(plain.landing(column.index), plain.mover());
      REQUIRE(position.wins_with(column) == wins);
      position.play(column);
      plain.put(plain.landing(column.index));
      REQUIRE(position.is_lost() == wins);
      REQUIRE(reference::Connect4(position).grid() == plain.grid());
    }
    CHECK(position.legal_moves().empty());
    CHECK(after_moves(BasicPosition<G>(geometry), to_moves(played)) == position);
    CHECK(from_state(geometry, to_state(position, Mark::two), Mark::two) == position);
  }
}

TEST_CASE("Random games follow the rules of a plain grid, and survive both notations") {
  play_random_games(FixedGeometry<7, 6>{});
  play_random_games(FixedGeometry<13, 11, 5>{});
  play_random_games(FixedGeometry<3, 3, 2>{});
  for (const Size size : {Size{4, 4}, Size{9, 8}, Size{4, 31}, Size{25, 4}}) {
    play_random_games(DynamicGeometry<>(size));
  }
}

TEST_CASE("Position counts match the published ones") {
  CHECK(count_positions(FixedGeometry<7, 6>{}, 8).by_ply ==
        std::vector<std::uint64_t>{1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275});
  const auto small = count_positions(DynamicGeometry<>({4, 4}), 17).by_ply;
  CHECK(std::accumulate(small.begin(), small.end(), std::uint64_t{0}) == 161'029);
  CHECK(small.back() == 0);
  const auto stopped = count_positions(FixedGeometry<7, 6>{}, 8, {.limits = {.work = 100}});
  CHECK(stopped.by_ply.size() == 4);
  CHECK_FALSE(stopped.complete);
}

TEST_CASE("A move string is read in either case and from either first column") {
  CHECK(from_moves<10, 6>(" A1\r") == from_moves<10, 6>("90", FirstColumn::zero));
  CHECK(from_moves<7, 6>("-") == Position<7, 6>{});
}

TEST_CASE("A bad move string is refused, naming the move") {
  const auto read = [](const char* text) { std::ignore = from_moves<7, 6>(text); };
  CHECK_THROWS_WITH_AS(read("448"), "move 3, '8', is out of range: columns are 1 to 7", InputError);
  CHECK_THROWS_WITH(read("1111111"), "move 7, '1', is into a full column");
  CHECK_THROWS_WITH(read("12121213"), "move 8, '3', comes after the game has ended");
}

TEST_CASE("A bad state is refused, naming the fault") {
  const auto read = [](const char* text) { std::ignore = from_state<4, 4>(text); };
  CHECK_THROWS_WITH_AS(read("0 0 0"), "the state has 3 columns, not 4", InputError);
  CHECK_THROWS_WITH(read("0 102 0 0"), "column 1 of the state, '102', must be 0, or marks 1 and 2");
  CHECK_THROWS_WITH(read("21212 0 0 0"), doctest::Contains("taller than the board's 4 rows"));
  CHECK_THROWS_WITH(read("1 0 0 0"), doctest::Contains("impossible counts"));
  CHECK_THROWS_WITH(read("2 2 0 0"), doctest::Contains("impossible counts"));
  CHECK_THROWS_WITH(read("1111 22 22 0"), doctest::Contains("has already won"));
}

TEST_CASE("The try_ readers return the position or the error") {
  CHECK(*try_from_moves<7, 6>("44") == from_moves<7, 6>("44"));
  CHECK(*try_from_state<7, 6>("0 0 0 12 0 0 0") == from_moves<7, 6>("44"));
  CHECK(try_from_moves<7, 6>("48").error().cause() ==
        "move 2, '8', is out of range: columns are 1 to 7");
  CHECK(try_from_state<7, 6>("0 0").error().cause() == "the state has 2 columns, not 7");
}

TEST_CASE("A run-time size outside the limits is refused") {
  for (const Size size : {Size{3, 9}, Size{9, 3}, Size{13, 9}, Size{4, 32}, Size{26, 4}}) {
    CHECK_THROWS_AS(DynamicGeometry<>{size}, InputError);
  }
  CHECK(DynamicGeometry<>::supports({16, 7}));
}

}  // namespace position_test
