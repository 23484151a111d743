// Matches between two players, to tell whether a change helped. Each opening is played twice, with
// the sides swapped, so that a lopsided one favours neither.
#pragma once

#include <concepts>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/search/detail/match/openings.hpp>
#include <gridwit/search/detail/match/referee.hpp>
#include <gridwit/search/detail/match/scoreboard.hpp>
#include <gridwit/search/elo.hpp>
#include <gridwit/search/match_options.hpp>
#include <gridwit/search/player.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::search {
namespace detail {

template <Game G, std::invocable Openings, Player<G> One, Player<G> Other>
[[nodiscard]] MatchResult play_pairs(Openings next_opening, One one, Other other,
                                     const MatchOptions& options) {
  Scoreboard scoreboard(options);
  for (int pair = 0; pair < options.resume.games() / 2; ++pair) {
    next_opening();
  }
  const auto play = [&](Referee<G, One, Other> referee) {
    while (true) {
      std::optional<std::pair<int, Opening<G>>> task;
      scoreboard.hand_out([&](int number) { task.emplace(number, next_opening()); });
      const auto pair = task ? referee.play_pair(task->first, task->second) : std::nullopt;
      if (!pair) {
        return;
      }
      scoreboard.hand_in(task->first, *pair);
    }
  };
  Budget& budget = scoreboard.budget();
  if (options.threads == 1) {
    play({std::move(one), std::move(other), options, budget});
  } else if constexpr (std::copy_constructible<One> && std::copy_constructible<Other>) {
    const auto play_with_copies = [&](int /*thread*/) { play({one, other, options, budget}); };
    run_in_parallel(options.threads, play_with_copies, &budget);
  } else {
    refuse("a match on several threads needs players that can be copied");
  }
  return scoreboard.result();
}

}  // namespace detail

/// Plays from distinct openings, each a few random moves from `start`, and rates `one`. Throws
/// `InputError` for an illegal move, a finished game or an option out of range.
template <Game G, Player<G> One, Player<G> Other>
[[nodiscard]] MatchResult play_match(const G& start, One one, Other other,
                                     const MatchOptions& options = {}) {
  return detail::play_pairs<G>(detail::RandomOpenings(start, options.opening_plies, options.seed),
                               std::move(one), std::move(other), options);
}

/// The same from each of `openings` in turn, and then from the first again.
template <Game G, Player<G> One, Player<G> Other>
[[nodiscard]] MatchResult play_match(const std::vector<G>& openings, One one, Other other,
                                     const MatchOptions& options = {}) {
  return detail::play_pairs<G>(detail::GivenOpenings(openings), std::move(one), std::move(other),
                               options);
}

}  // namespace gridwit::search
