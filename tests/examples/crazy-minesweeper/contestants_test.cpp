#include <doctest/doctest.h>

#include <gridwit/mines/play.hpp>

#include "crazy-minesweeper/contestant.hpp"
#include "crazy-minesweeper/small_contestant.hpp"

using namespace gridwit;
using namespace gridwit::crazy;

TEST_CASE("the submitted player makes the program's moves in the contest's games") {
  Random random(1);
  for (const int total : {min_mines, 137, 175, max_mines}) {
    const lcg::Seed seed = seeds.first() + random.below(seeds.span() + 1);
    mines::Game game(fields_with(total).field(seed), rules);
    Contestant program({board, total});
    SmallContestant submitted({board, total});
    while (game.status() == mines::Status::playing) {
      const Cell cell = submitted.choose().cell;
      REQUIRE(cell == program.choose().cell);
      const mines::Tile tile = game.open(cell);
      submitted.saw(cell, tile);
      program.saw(cell, tile);
    }
    CHECK(game.status() == mines::Status::won);
  }
}

TEST_CASE("the submitted player plays on where no seed fits, and on a board of another size") {
  for (const mines::Field& field :
       {fields_with(50).field(123'456'789), mines::random_field({{12, 20}, 25, 1})}) {
    mines::Game game(field, rules);
    SmallContestant player({field.size(), field.mines()});
    CHECK(play(game, player, {.work = max_queries}) == mines::Status::won);
  }
}

TEST_CASE("the submitted player stops at replies that cannot be true") {
  SmallContestant finished({{2, 1}, 1});
  finished.saw({0, 0}, mines::clue(1));
  CHECK_THROWS_WITH((void)finished.choose(),
                    "no cell is left to open: every hidden cell is a mine");

  SmallContestant misled({{4, 4}, 3});
  misled.saw({0, 0}, mines::clue(7));
  CHECK_THROWS_AS((void)misled.choose(), InputError);
}
