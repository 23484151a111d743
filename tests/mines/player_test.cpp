#include <doctest/doctest.h>

#include <gridwit/mines/probabilities.hpp>

#include "positions.hpp"
#include "support/containing.hpp"

using namespace gridwit::mines;
using positions::error_of;
using positions::Random;
using test::Containing;

TEST_CASE("in an endgame the move is a best one, and the chance of winning is exact") {
  Random random(11);
  for (int trial = 0; trial < 240; ++trial) {
    const View view = positions::small_dilemma(random);
    const std::vector<Field> fields = reference::fields_that_fit(view);
    const int lives = trial % 3;
    INFO(write_view(view), "lives: ", lives);
    reference::PerfectPlay perfect(fields);
    const Move move = choose(view, {.rules = {.lives = lives}});
    CHECK(perfect.wins_after(move.cell, lives) == perfect.wins(lives));
    CHECK(move.win_chance.value() * static_cast<double>(fields.size()) ==
          doctest::Approx(perfect.wins(lives)));
  }
}

TEST_CASE("a 50/50 that nothing can settle is taken before safer guesses") {
  const Move move = choose(read_view("14x2x7\nHHXHHHHHHHHHHH\n13XHHHHHHHHHHH"));
  CHECK(move.risk == 0.5);
  CHECK(move.cell.column < 2);
}

TEST_CASE("whole games: a risk of zero is never wrong, and a stated risk is the exact one") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Rules rules{FirstCell::safe, static_cast<int>(seed % 3), seed % 2 == 0};
    Game game({{12, 10}, 26, seed}, rules);
    Player player(game.view(), {rules, seed % 4 == 0 ? Effort::best : Effort::fast});
    while (game.status() == Status::playing) {
      const Move move = player.choose();
      REQUIRE(game.view()[move.cell] == Tile::hidden);
      if (move.risk > 0) {
        const Odds odds = probabilities(game.view());
        CHECK(odds.safe.empty());
        CHECK(move.risk == doctest::Approx(odds[move.cell]));
      }
      const Tile tile = game.open(move.cell);
      REQUIRE((is_open(tile) || move.risk > 0));
      player.saw(game.view());
    }
  }
}

TEST_CASE("a player that has played before moves as a new one does") {
  const View blank({16, 16}, 50);
  Player veteran(blank, {classic, Effort::fast});
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Game first({blank.size(), 50, seed}, classic);
    Game second = first;
    Player novice(blank, {classic, Effort::fast});
    veteran.restart(blank);
    play(first, veteran);
    play(second, novice);
    CHECK(first.view() == second.view());
  }
  // What it worked out for one start must not be used for another.
  for (const int mines : {30, 60}) {
    const View other(blank.size(), mines);
    veteran.restart(other);
    veteran.saw({0, 0}, clue(1));
    Player novice(other, {classic, Effort::fast});
    novice.saw({0, 0}, clue(1));
    CHECK(veteran.choose().risk == novice.choose().risk);
  }
  Game other_size({{9, 20}, 30, 1}, classic);
  veteran.restart(other_size.view());
  CHECK(play(other_size, veteran) != Status::playing);
}

TEST_CASE("a player that was moved from can restart") {
  View view({16, 16}, 50);
  view[{0, 0}] = clue(1);
  Player first(view, {classic, Effort::fast});
  Player second(view, {classic, Effort::fast});
  const double risk = first.choose().risk;
  first = std::move(second);
  second.restart(view);  // NOLINT(bugprone-use-after-move)
  CHECK(second.choose().risk == risk);
}

TEST_CASE("boards of every shape and density are played to the end") {
  for (const Deal& deal : {Deal{{1, 1}, 0}, Deal{{1, 30}, 6}, Deal{{40, 2}, 20}, Deal{{5, 5}, 24},
                           Deal{{8, 8}, 40}, Deal{{45, 45}, 330}}) {
    const Record record = simulate({deal, {FirstCell::safe, deal.mines}, Effort::fast, 3});
    CHECK(record.wins == 3);
  }
  CHECK(simulate({.deal = {{4, 4}, 12}, .rules = modern, .games = 2}).wins == 2);
}

TEST_CASE("with no time or work to spare there is still a move, marked as an estimate") {
  Random random(13);
  const View view = positions::lattice(positions::tangled_field({21, 21}, random));
  gridwit::StopSource stopped;
  stopped.request_stop();
  for (const gridwit::Limits& limits :
       {gridwit::Limits{.time = gridwit::Seconds(0)}, {.work = 0}, {.stop = stopped.get_token()}}) {
    const Move move = choose(view, {}, limits);
    CHECK(view[move.cell] == Tile::hidden);
    CHECK((move.risk == 0 || !move.exact));
    const Odds estimate = probabilities(view, {.limits = limits});
    for (const Cell cell : Cells(view.size())) {
      CHECK((view[cell] != Tile::hidden || move.risk <= estimate[cell] + 0.05));
    }
  }
}

TEST_CASE("a limit that falls anywhere in the search leaves a sound move") {
  const View view =
      read_view("9x6x12\n1HHHHHHHH\nHHH2HHHHH\nHHHHHHH3H\nH2HHHHHHH\nHHHHH1HHH\nHHHHHHHHH");
  const Odds odds = probabilities(view);
  for (std::uint64_t work = 100; work < 3'000'000; work += work / 2) {
    const Move move = choose(view, {}, {.work = work});
    CHECK(move.risk == doctest::Approx(odds[move.cell]).epsilon(move.exact ? 1e-9 : 0.05));
  }
}

TEST_CASE("replies that cannot be true are refused") {
  Player player(View({3, 3}, 1));
  player.saw({0, 0}, clue(0));
  const Cell safe = player.choose().cell;
  CHECK_THROWS_AS(player.saw(safe, Tile::mine), gridwit::InputError);
  CHECK_THROWS_AS(player.saw({0, 0}, clue(1)), gridwit::InputError);
  CHECK_THROWS_AS(player.saw({3, 0}, clue(1)), gridwit::InputError);
  CHECK(error_of([] { return choose(read_view("2x1x1\n1H")); }) == Containing{"no cell is left"});
  CHECK(error_of([] { return choose(read_view("1H")); }) == Containing{"not known"});
  CHECK(error_of([] { return choose(read_view("3x1x1\nF0H")); }) == Containing{"a flag is wrong"});
}

TEST_CASE("a player that has met a contradiction offers no move, until it starts again") {
  const View blank({5, 1}, 1);
  Player player(blank);
  player.saw({0, 4}, clue(2));
  player.saw({0, 0}, clue(0));  // which alone would prove a cell safe
  for (int asked = 0; asked < 2; ++asked) {
    CHECK(error_of([&] { return player.choose(); }) == Containing{"contradict each other"});
  }
  player.restart(blank);
  player.saw({0, 0}, clue(0));
  CHECK(player.choose().cell == Cell{0, 1});
}

TEST_CASE("the first move is a corner, or further in where a zero is promised") {
  CHECK(choose(View({30, 16}, 99), {classic}).cell == Cell{0, 0});
  CHECK(choose(View({30, 16}, 99), {modern}).cell == Cell{3, 3});
  CHECK(choose(View({9, 9}, 10), {modern}).cell == Cell{2, 2});
  CHECK(choose(View({9, 9}, 10), {classic}).risk == 0);
  CHECK(choose(View({9, 9}, 10)).risk == doctest::Approx(10.0 / 81));
}

TEST_CASE("a hit takes a life from the player's plans") {
  View view = read_view("3x2x2\nHHH\nHHH");
  Player player(view, {.rules = {.lives = 1}});
  player.saw({0, 0}, view[{0, 0}] = Tile::mine);
  CHECK(player.choose().win_chance.value() == choose(view).win_chance.value());
  CHECK(player.choose().win_chance.value() < choose(view, {{.lives = 1}}).win_chance.value());
}

TEST_CASE("the best effort solves an endgame that is too large for the fast one") {
  const View view({4, 3}, 3);  // 220 fields
  CHECK(choose(view, {.effort = Effort::best}).win_chance);
  CHECK_FALSE(choose(view, {.effort = Effort::fast}).win_chance);
}

TEST_CASE("a guess that a limit cut short is not remembered") {
  const View view = read_view("3x2x1\nHHH\nHHH");
  Player player(view);
  CHECK_FALSE(player.choose({.work = 500}).win_chance);
  CHECK(player.choose().win_chance);
}

TEST_CASE("the player wins about two expert games in five, and more with a life") {
  Simulation expert{.deal = {{30, 16}, 99, 1}, .effort = Effort::fast, .games = 300};
  CHECK(simulate(expert).rate() > 0.33);
  expert.rules.lives = 1;
  expert.games = 100;
  CHECK(simulate(expert).rate() > 0.6);
}
