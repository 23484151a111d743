// How fast a player searches, and how well it keeps to its deadline. Both want a quiet machine.
#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

#include "openings.hpp"
#include "players.hpp"

namespace arena {

struct TimedReply {
  Reply reply;
  Seconds time;
  Seconds cpu_time;  ///< Of the calling thread, so without the pauses that the system imposed.
};

[[nodiscard]] inline TimedReply time_move(Player& player, const Game& game) {
  const auto start = std::chrono::steady_clock::now();
  const Seconds cpu_start = thread_time();
  Reply reply = player.choose(game);
  return {std::move(reply), std::chrono::steady_clock::now() - start, thread_time() - cpu_start};
}

struct Speed {
  double nodes_a_second = 0;
  double mean_depth = 0;
};

/// Over the first move from each of `count` openings.
[[nodiscard]] inline Speed measure_speed(Player& player, int count) {
  Speed sum;
  Seconds total{};
  for (int index = 0; index < count; ++index) {
    player.begin_game(0);
    const auto [reply, time, cpu_time] = time_move(player, Openings{}[index]);
    sum.nodes_a_second += static_cast<double>(reply.nodes);
    sum.mean_depth += reply.depth;
    total += time;
  }
  return {sum.nodes_a_second / total.count(), sum.mean_depth / count};
}

struct Times {
  std::vector<Seconds> ascending;
  Seconds most_cpu_time{};
};

/// The times of `count` moves of self-play. Those that end early, forced or proven, do not count.
/// An illegal move throws `InputError`.
[[nodiscard]] inline Times time_moves(Player& player, std::size_t count, Seconds deadline,
                                      const std::stop_token& stop) {
  std::vector<Seconds> times;
  Seconds most_cpu_time{};
  for (int index = 0; times.size() < count && !stop.stop_requested(); ++index) {
    for (Game game = Openings{}[index]; !game.is_over() && times.size() < count;) {
      const auto [reply, time, cpu_time] = time_move(player, game);
      most_cpu_time = std::max(most_cpu_time, cpu_time);
      if (!game.can_play(reply.column)) {
        throw InputError("column " + std::to_string(reply.column.index) + " cannot be played in " +
                         to_state(game));
      }
      game.play(reply.column);
      if (reply.nodes > 0 && (!reply.proven || time > deadline)) {
        times.push_back(time);
      }
    }
  }
  std::ranges::sort(times);
  return {times, most_cpu_time};
}

}  // namespace arena
