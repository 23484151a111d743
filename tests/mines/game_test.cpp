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
