#include <doctest/doctest.h>

#include "positions.hpp"
#include "support/containing.hpp"

using namespace gridwit::mines;
using positions::error_of;
using test::Containing;

namespace {

Field corner_mines() {
  Field field({4, 3});
  field.add_mine({0, 0});
  field.add_mine({0, 1});
  return field;
}

}  // namespace

TEST_CASE("a zero opens its neighbours only if the rules say so") {
  Game plain(corner_mines());
  CHECK(plain.open({2, 3}) == clue(0));
  CHECK(write_view(plain.view()) == "4x3x2\nHHHH\nHHHH\nHHH0\n");
  CHECK(plain.status() == Status::playing);

  Game spreading(corner_mines(), classic);
  spreading.open({2, 3});
  CHECK(write_view(spreading.view()) == "4x3x2\nHH10\n2210\n0000\n");
  CHECK(spreading.status() == Status::won);
}

TEST_CASE("every hit costs a life, and a safe cell may be opened again") {
  Game game(corner_mines(), {.lives = 2});
  CHECK(game.open({1, 0}) == clue(2));
  CHECK(game.open({1, 0}) == clue(2));
  CHECK(game.open({0, 0}) == Tile::mine);
  CHECK(game.open({0, 0}) == Tile::mine);
  CHECK(game.status() == Status::playing);
  CHECK(error_of([&] { return game.open({3, 0}); }) == Containing{"off the 4x3 board"});
  game.open({0, 1});
  CHECK(game.status() == Status::lost);
  CHECK(game.mines_hit() == 3);
  CHECK(error_of([&] { return game.open({2, 2}); }) == "the game is over");
}

TEST_CASE("the first cell is protected as promised, even on a full board") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CHECK(Game({{4, 4}, 15, seed}, classic).open({1, 2}) == clue(8));
    CHECK(Game({{4, 4}, 7, seed}, modern).open({1, 2}) == clue(0));
  }
  CHECK(error_of([] { return Game({{4, 4}, 16}, classic); }) == Containing{"no room for 16"});
  CHECK(error_of([] { return Game({{4, 4}, 8}, modern).open({1, 1}); }) == Containing{"0 to 7"});
  CHECK(error_of([] { return Field({1001, 2}); }) == Containing{"from 1 to 1000"});
}

TEST_CASE("random fields put mines evenly on the cells that are not protected") {
  constexpr int draws = 8000;
  Grid<int> hits({3, 3});
  for (std::uint64_t seed = 0; seed < draws; ++seed) {
    const Field field = random_field({{3, 3}, 2, seed}, FirstCell::safe, {0, 1});
    for (const Cell cell : Cells({3, 3})) {
      hits[cell] += field.has_mine(cell) ? 1 : 0;
    }
  }
  for (const Cell cell : Cells({3, 3})) {
    CHECK(hits[cell] == doctest::Approx(cell == Cell{0, 1} ? 0 : draws / 4).epsilon(0.07));
  }
}

TEST_CASE("a flag guards its cell until it is taken off") {
  Game game(corner_mines(), classic);
  CHECK(game.toggle_flag({2, 0}) == Tile::flag);
  CHECK(game.open({2, 0}) == Tile::flag);
  game.open({2, 3});
  CHECK(write_view(game.view()) == "4x3x2\nHH10\n2210\nF000\n");
  CHECK(game.status() == Status::playing);
  CHECK(game.toggle_flag({2, 3}) == clue(0));
  CHECK(game.toggle_flag({2, 0}) == Tile::hidden);
  game.open({2, 0});
  CHECK(game.status() == Status::won);
  CHECK(error_of([&] { return game.toggle_flag({0, 0}); }) == "the game is over");
}

TEST_CASE("a chord opens around a clue that has its flags, be they right or wrong") {
  Game game(corner_mines());
  game.open({1, 2});
  CHECK_FALSE(game.chord({1, 2}));
  CHECK_FALSE(game.chord({2, 2}));
  Game mistaken = game;
  game.toggle_flag({0, 1});
  CHECK(game.chord({1, 2}));
  CHECK(write_view(game.view()) == "4x3x2\nHF10\nH210\nH000\n");
  CHECK_FALSE(game.chord({1, 2}));

  mistaken.toggle_flag({0, 2});
  CHECK(mistaken.chord({1, 2}));
  CHECK(mistaken.status() == Status::lost);
  CHECK(error_of([&] { return game.chord({9, 9}); }) == Containing{"off the 4x3 board"});
}

TEST_CASE("3BV is the clicks of a player who opens the zeros first") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Field field = random_field({{9, 7}, static_cast<int>(seed % 30), seed});
    Game game(field, classic);
    const auto click_all = [&](const auto& is_wanted) {
      int clicks = 0;
      for (const Cell cell : Cells(field.size())) {
        if (game.view()[cell] == Tile::hidden && is_wanted(field.tile(cell))) {
          game.open(cell);
          ++clicks;
        }
      }
      return clicks;
    };
    const Measures measures = measure(field);
    CHECK(measures.openings == click_all([](Tile tile) { return tile == clue(0); }));
    CHECK(measures.three_bv == measures.openings + click_all(is_open));
  }
}

TEST_CASE("clustering runs from a chessboard through a random field to a block") {
  CHECK(measure(read_field("*.*.\n.*.*")).clustering == doctest::Approx(-1));
  CHECK(measure(read_field("****....\n****....")).clustering == doctest::Approx(1 - 2 / 11.0));
  CHECK(std::abs(measure(random_field({{100, 100}, 3000})).clustering) < 0.03);
  CHECK(measure(Field({3, 3})).clustering == 0);
}
