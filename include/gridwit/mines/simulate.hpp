// Plays many random games, to measure a win rate.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/detail/watch.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/game.hpp>
#include <gridwit/mines/player.hpp>

namespace gridwit::mines {

struct Simulation {
  /// The seed chooses the series of fields. Game i has the same field whatever the other options,
  /// as long as it starts on the same cell under the same rule.
  Deal deal{};
  Rules rules = classic;
  Effort effort = Effort::best;
  std::uint64_t games = 1000;
  int threads = 1;
  /// `work` counts games.
  Limits limits{};
  OnProgress on_progress{};
};

struct Interval {
  double low = 0;
  double high = 1;
};

struct Record {
  std::uint64_t wins = 0;
  std::uint64_t games = 0;
  Seconds elapsed{};
  /// False if a limit was reached before every game was played.
  bool complete = true;

  [[nodiscard]] double rate() const noexcept {
    return games == 0 ? 0 : static_cast<double>(wins) / static_cast<double>(games);
  }

  /// Wilson's 95% interval for the rate.
  [[nodiscard]] Interval interval() const noexcept {
    constexpr double z = 1.959964;
    const auto won = static_cast<double>(wins);
    const double scale = static_cast<double>(games) + z * z;
    const double middle = (won + z * z / 2) / scale;
    const double reach = z * std::sqrt(won * (1 - rate()) + z * z / 4) / scale;
    return {std::max(middle - reach, 0.0), std::min(middle + reach, 1.0)};
  }
};

/// The deal of game `index` in the series that `series.seed` chooses.
[[nodiscard]] constexpr Deal deal_of_game(const Deal& series, std::uint64_t index) noexcept {
  return {series.size, series.mines, Random(series.seed, index)()};
}

/// Plays on until the game is over or a limit is met; `Limits::work` counts moves.
/// Precondition: the player has been told everything in the game's view.
inline Status play(Game& game, Player& player, const Limits& limits = {}) {
  gridwit::detail::Watch watch(limits);
  Limits for_move{.stop = limits.stop};
  for (watch.advance(0); game.status() == Status::playing && !watch.stopped(); watch.advance(1)) {
    if (limits.time) {
      for_move.time = watch.rest().time;
    }
    const Cell cell = player.choose(for_move).cell;
    const Tile tile = game.open(cell);
    if (tile == clue(0) && game.rules().zeros_spread) {
      player.saw(game.view());
    } else {
      player.saw(cell, tile);
    }
  }
  return game.status();
}

/// The wins do not depend on the number of threads.
/// Throws an `InputError` if the mines do not fit, or if the number of threads is out of range.
[[nodiscard]] inline Record simulate(const Simulation& simulation) {
  detail::check_room(simulation.deal, simulation.rules.first_cell, {});
  // The player opens the cells around a zero by itself, and that is quicker than being shown them.
  Rules rules = simulation.rules;
  rules.zeros_spread = false;
  const View blank(simulation.deal.size, simulation.deal.mines);
  const std::uint64_t games = std::min(simulation.games, simulation.limits.work.value_or(~0ULL));
  gridwit::detail::Watch watch(simulation.limits, simulation.on_progress, simulation.games);
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> wins = 0;
  gridwit::detail::run_in_parallel(simulation.threads, [&](int /*thread*/) {
    Player player(blank, {rules, simulation.effort});
    for (std::uint64_t index = next++; index < games && watch.advance(0); index = next++) {
      Game game(deal_of_game(simulation.deal, index), rules);
      player.restart(blank);
      if (play(game, player, {.stop = simulation.limits.stop}) != Status::playing) {
        wins += game.status() == Status::won ? 1 : 0;
        watch.advance(1);
      }
    }
  });
  return {wins, watch.done(), watch.elapsed(), watch.done() == simulation.games};
}

}  // namespace gridwit::mines
