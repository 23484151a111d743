// Plays many games, to measure the win rate of the library's player or of any other.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/game.hpp>
#include <gridwit/mines/play.hpp>
#include <gridwit/mines/player.hpp>
#include <gridwit/mines/player_like.hpp>
#include <optional>
#include <type_traits>

namespace gridwit::mines {

struct Simulation {
  /// The seed chooses the series of fields. Game i has the same field whatever the other options,
  /// as long as it starts on the same cell under the same rule.
  Deal deal{};
  Rules rules = classic;
  Effort effort = Effort::best;
  std::uint64_t games = 1000;
  int threads = 1;
  /// `work` counts games. A game that `time` or `stop` cuts short is not counted.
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
    const double centre = (won + z * z / 2) / scale;
    const double half_width = z * std::sqrt(won * (1 - rate()) + z * z / 4) / scale;
    return {(std::max)(centre - half_width, 0.0), (std::min)(centre + half_width, 1.0)};
  }
};

namespace detail {

/// Leaves in `player` one that is ready for a game from `view`: the same one, if it can restart.
template <PlayerLike P, class MakePlayer>
void make_ready(std::optional<P>& player, const MakePlayer& make_player, const View& view,
                const PlayerOptions& options) {
  if constexpr (requires { player->restart(view); }) {
    if (player) {
      player->restart(view);
      return;
    }
  }
  player.emplace(make_player(view, options));
}

/// Each thread takes the next game that no other has taken. `make_game` takes that game's deal.
template <class MakePlayer, std::invocable<Deal> MakeGame>
[[nodiscard]] Record play_series(const Simulation& simulation, const MakePlayer& make_player,
                                 const MakeGame& make_game) {
  using P = std::invoke_result_t<const MakePlayer&, const View&, const PlayerOptions&>;
  const std::uint64_t games = (std::min)(simulation.games, simulation.limits.work.value_or(~0ULL));
  gridwit::detail::Budget budget(simulation.limits, simulation.on_progress, simulation.games);
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> wins = 0;
  const auto work = [&](int /*thread*/) {
    std::optional<P> player;
    for (std::uint64_t index = next++; index < games && budget.spend(0); index = next++) {
      Game game = make_game(deal_of_game(simulation.deal, index));
      make_ready(player, make_player, game.view(), {simulation.rules, simulation.effort});
      const Limits limits{.time = budget.time_left(), .stop = simulation.limits.stop};
      if (play(game, *player, limits) != Status::playing) {
        wins += game.status() == Status::won ? 1 : 0;
        budget.spend(1);
      }
    }
  };
  gridwit::detail::run_in_parallel(simulation.threads, work, &budget);
  return {wins, budget.spent(), budget.elapsed(), budget.spent() == simulation.games};
}

}  // namespace detail

/// Plays random fields with the players that `make_player(view, options)` returns, given a game's
/// blank view and the simulation's rules and effort. It is called for each game, or once a thread
/// if the player has `restart(view)`, and from several threads at once.
///
/// If no player's moves depend on earlier games, the wins do not depend on the number of threads.
/// Throws an `InputError` if the mines do not fit, or if the number of threads is out of range.
template <class MakePlayer>
requires PlayerLike<std::invoke_result_t<const MakePlayer&, const View&, const PlayerOptions&>>
[[nodiscard]] Record simulate(const Simulation& simulation, const MakePlayer& make_player) {
  detail::check_room(simulation.deal, simulation.rules.first_cell, {});
  return detail::play_series(simulation, make_player,
                             [&](const Deal& deal) { return Game(deal, simulation.rules); });
}

/// The same on the `Field` that `make_field(deal)` returns for each game's deal, whose seed is a
/// random 64-bit number. As in any `Game` on a given field, no mine is moved off the first cell.
template <class MakePlayer, std::invocable<const Deal&> MakeField>
requires PlayerLike<std::invoke_result_t<const MakePlayer&, const View&, const PlayerOptions&>>
[[nodiscard]] Record simulate(const Simulation& simulation, const MakePlayer& make_player,
                              const MakeField& make_field) {
  return detail::play_series(simulation, make_player, [&](const Deal& deal) {
    return Game(Field(make_field(deal)), simulation.rules);
  });
}

/// The same for `Player`, on random fields.
[[nodiscard]] inline Record simulate(const Simulation& simulation) {
  // This player opens the cells around a zero by itself, and that is quicker than being shown them.
  Simulation unspread = simulation;
  unspread.rules.zeros_spread = false;
  return simulate(unspread, [](const View& view, const PlayerOptions& options) {
    return Player(view, options);
  });
}

}  // namespace gridwit::mines
