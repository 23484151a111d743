#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <gridwit/mines/simulate.hpp>
#include <utility>
#include <vector>

namespace {

using namespace gridwit;
using namespace gridwit::mines;

/// A player such as a user might write first: it opens the hidden cells in order.
struct RowByRow {
  View view;
  std::vector<Cell> told{};

  [[nodiscard]] Move choose() const {
    const auto hidden = std::ranges::find(view, Tile::hidden);
    return {view.size().cell_at(static_cast<int>(hidden - view.begin()))};
  }
  void saw(Cell cell, Tile tile) {
    view[cell] = tile;
    told.push_back(cell);
  }
};

struct TakesLimits : RowByRow {
  std::vector<Limits> given{};

  Move choose(const Limits& limits = {}) {
    given.push_back(limits);
    return RowByRow::choose();
  }
};

struct Restarts : RowByRow {
  void restart(const View& blank) { view = blank; }
};

struct IsNotTold {
  Move choose();
};

static_assert(PlayerLike<Player> && PlayerLike<RowByRow> && PlayerLike<TakesLimits>);
static_assert(!PlayerLike<IsNotTold> && !PlayerLike<Game>);

RowByRow make_row_by_row(const View& view, const PlayerOptions& /*options*/) { return {view}; }

Field field_with(Size size, const std::vector<Cell>& mines) {
  Field field(size);
  for (const Cell cell : mines) {
    field.add_mine(cell);
  }
  return field;
}

/// What `simulate` should count, by a loop that shows a new player the whole view at each move.
template <class Choose>
std::uint64_t wins_by_plain_loop(const Simulation& simulation, const Choose& choose_in) {
  std::uint64_t wins = 0;
  for (std::uint64_t index = 0; index < simulation.games; ++index) {
    Game game(deal_of_game(simulation.deal, index), simulation.rules);
    while (game.status() == Status::playing) {
      game.open(choose_in(game.view()).cell);
    }
    wins += game.status() == Status::won ? 1U : 0U;
  }
  return wins;
}

}  // namespace

TEST_CASE("a player is told of each cell that opens, once, and of nothing else") {
  //   X 1 0 1 X 1 0    The two zeros spread, each over its own side of the second mine.
  const Field field = field_with({7, 1}, {{0, 0}, {0, 4}});
  for (const bool zeros_spread : {false, true}) {
    Game game(field, {.lives = 2, .zeros_spread = zeros_spread});
    RowByRow player{game.view()};
    CHECK(play(game, player, {.work = 3}) == Status::playing);
    CHECK(player.view == game.view());
    CHECK(player.told.size() == (zeros_spread ? 4 : 3));

    CHECK(play(game, player) == Status::won);
    CHECK(player.told == std::vector<Cell>{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}});
  }
}

TEST_CASE("a player that takes limits is given the time that is left, but not the moves") {
  Game game(field_with({3, 1}, {{0, 2}}));
  TakesLimits player{{game.view()}};
  CHECK(play(game, player, {.time = Seconds(3600), .work = 100}) == Status::won);
  REQUIRE(player.given.size() == 2);
  for (const Limits& limits : player.given) {
    CHECK(!limits.work);
    REQUIRE(limits.time);
    CHECK((*limits.time > Seconds(0) && *limits.time <= Seconds(3600)));
  }
}

TEST_CASE("a game with no time makes no move, and a move off the board is refused") {
  Game game(field_with({3, 1}, {{0, 2}}));
  RowByRow player{game.view()};
  CHECK(play(game, player, {.time = Seconds(0)}) == Status::playing);
  CHECK(player.told.empty());

  player.view = View({1, 3});
  CHECK_THROWS_WITH(play(game, player), "row 1, column 0 is off the 3x1 board");
}

TEST_CASE("a user's player wins the games that it wins in a plain loop, under the rules given") {
  Simulation simulation{.deal = {{5, 5}, 2, 7}, .games = 300};
  const auto choose_in = [](const View& view) { return RowByRow{view}.choose(); };
  const std::uint64_t with_spreading = simulate(simulation, make_row_by_row).wins;
  CHECK(with_spreading == wins_by_plain_loop(simulation, choose_in));

  simulation.rules.zeros_spread = false;
  const std::uint64_t without = simulate(simulation, make_row_by_row).wins;
  CHECK(without == wins_by_plain_loop(simulation, choose_in));
  CHECK(without < with_spreading);
}

TEST_CASE("a player is made for each game unless it can restart, with the rules and the effort") {
  const Simulation simulation{{{5, 5}, 2}, modern, Effort::fast, 20};
  int made = 0;
  const auto make_plain = [&made](const View& view, const PlayerOptions& options) {
    CHECK(view == View({5, 5}, 2));
    CHECK((options.rules == modern && options.effort == Effort::fast));
    ++made;
    return RowByRow{view};
  };
  const Record record = simulate(simulation, make_plain);
  CHECK(std::exchange(made, 0) == 20);

  const auto make_restarting = [&](const View& view, const PlayerOptions& options) {
    return Restarts{make_plain(view, options)};
  };
  CHECK(simulate(simulation, make_restarting).wins == record.wins);
  CHECK(made == 1);
}

TEST_CASE("a simulation plays the fields that it is given, one for each deal") {
  const Simulation simulation{.deal = {{4, 1}, 1, 5}, .rules = {}, .games = 40};
  std::uint64_t index = 0;
  std::uint64_t mine_is_last = 0;
  const Record record = simulate(simulation, make_row_by_row, [&](const Deal& deal) {
    CHECK(deal.seed == deal_of_game(simulation.deal, index++).seed);
    mine_is_last += deal.seed % 4 == 3 ? 1U : 0U;
    return field_with(deal.size, {{0, static_cast<int>(deal.seed % 4)}});
  });
  CHECK((record.games == 40 && record.complete));
  CHECK((record.wins == mine_is_last && record.wins > 0));
}

TEST_CASE("a simulation stops after its work in games, and refuses what cannot be played") {
  Simulation simulation{.deal = {{5, 5}, 2}, .games = 50, .limits = {.work = 7}};
  const Record record = simulate(simulation, make_row_by_row);
  CHECK((record.games == 7 && !record.complete));

  simulation.limits = {.time = Seconds(0)};
  CHECK(simulate(simulation, make_row_by_row).games == 0);

  simulation.deal.mines = 25;
  CHECK_THROWS_AS((void)simulate(simulation, make_row_by_row), InputError);
  CHECK_THROWS_AS((void)simulate({.deal = {{5, 5}, 2}, .threads = 0}), InputError);
}

TEST_CASE("a simulation's time limit ends a game that its player never would") {
  struct Stuck {
    static Move choose() { return {{0, 0}}; }
    void saw(Cell /*cell*/, Tile /*tile*/) {}
  };
  const Record record =
      simulate({.deal = {{9, 9}, 30}, .limits = {.time = Seconds{0.01}}},
               [](const View& /*view*/, const PlayerOptions& /*options*/) { return Stuck{}; });
  CHECK(record.games == 0);
  CHECK_FALSE(record.complete);
}

TEST_CASE("a record's interval is Wilson's") {
  const Interval interval = Record{.wins = 81, .games = 263}.interval();
  CHECK(interval.low == doctest::Approx(0.2553).epsilon(1e-4));
  CHECK(interval.high == doctest::Approx(0.3662).epsilon(1e-4));
  CHECK(Record{}.rate() == 0);
}

TEST_CASE("threads play each game once, and win the same games" * doctest::test_suite("threads")) {
  Simulation simulation{.deal = {{8, 8}, 12, 3}, .effort = Effort::fast, .games = 60};
  const Record alone = simulate(simulation);
  REQUIRE((alone.wins > 10 && alone.wins < 50));

  simulation.threads = 3;
  simulation.on_progress = [](const Progress& progress) { CHECK(progress.total == 60); };
  const Record shared = simulate(simulation);
  CHECK((shared.games == 60 && shared.complete));
  CHECK(shared.wins == alone.wins);

  std::atomic<std::uint64_t> sum_of_seeds = 0;
  const Record given = simulate(simulation, make_row_by_row, [&](const Deal& deal) {
    sum_of_seeds += deal.seed;
    return random_field(deal);
  });
  CHECK(given.games == 60);
  for (std::uint64_t index = 0; index < 60; ++index) {
    sum_of_seeds -= deal_of_game(simulation.deal, index).seed;
  }
  CHECK(sum_of_seeds == 0);
}

TEST_CASE("a player's error on any thread reaches the caller" * doctest::test_suite("threads")) {
  const auto make_lost = [](const View& /*view*/, const PlayerOptions& /*options*/) {
    return RowByRow{View({1, 9})};
  };
  const Simulation simulation{.deal = {{9, 1}, 1}, .rules = {.lives = 1}, .threads = 3};
  CHECK_THROWS_WITH((void)simulate(simulation, make_lost), "row 1, column 0 is off the 9x1 board");
}
