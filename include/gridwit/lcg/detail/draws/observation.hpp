// One draw of a problem, in the form that the solver works with, and a list of them run forward.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/interval_set.hpp>
#include <gridwit/lcg/detail/draws/sampler.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

struct Observation {
  Recurrence gap;  ///< The steps skipped just before it.
  Sampler sampler;
  IntervalSet ranks;        ///< Those that the draw may have given.
  std::uint64_t slack = 0;  ///< Up to so many more steps may have been skipped.
};

/// Calls `visit` with each state that is from none to `slack` steps after one of `states`. If those
/// are in the order of the steps, so are the calls, and stretches that overlap are walked once.
template <std::invocable<State> Visit>
void walk_on(std::span<const State> states, const Recurrence& step, std::uint64_t slack,
             Visit visit) {
  for (std::size_t next = 0; next < states.size();) {
    State state = states[next];
    for (std::uint64_t left = 1; left > 0; --left, state = step(state)) {
      for (; next < states.size() && states[next] == state; ++next) {
        left = slack + 1;
      }
      visit(state);
    }
  }
}

/// Every state in which the generator may end, if it makes these observations from `state`. Gaps
/// leave it in any of several places, and all are kept, as in a regular expression's matcher.
[[nodiscard]] inline std::vector<State> ends_after(State state,
                                                   std::span<const Observation> observations,
                                                   const Recurrence& step) {
  std::vector<State> states(1, state), later;
  for (const Observation& observation : observations) {
    later.clear();
    walk_on(states, step, observation.slack, [&](State now) {
      now = observation.gap(now);
      if (observation.ranks.contains(observation.sampler.next_rank(now))) {
        later.push_back(now);
      }
    });
    if (later.empty()) {
      return later;
    }
    states.swap(later);
  }
  return states;
}

/// The state in which the generator ends, if it makes these observations from `state`. Where the
/// gaps allow several, it is the one that comes first.
[[nodiscard]] inline std::optional<State> run_through(State state,
                                                      std::span<const Observation> observations,
                                                      const Recurrence& step) {
  for (std::size_t i = 0; i < observations.size(); ++i) {
    const auto& [gap, sampler, ranks, slack] = observations[i];
    if (slack > 0) {
      const std::vector<State> ends = ends_after(state, observations.subspan(i), step);
      return ends.empty() ? std::nullopt : std::optional(ends[0]);
    }
    state = gap(state);
    if (!ranks.contains(sampler.next_rank(state))) {
      return std::nullopt;
    }
  }
  return state;
}

}  // namespace gridwit::lcg::detail
