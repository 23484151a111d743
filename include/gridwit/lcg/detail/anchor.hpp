// Redraws before the first telling value would need many weak cases. It is cheaper to solve for
// the state at that value, the anchor, and to walk back from each answer.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gridwit/lcg/detail/cases.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

/// The observations from `first` up to `end`.
struct Streak {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// About what an observation says about the state that it starts from.
[[nodiscard]] inline double bits_of(const Observation& observation) {
  const Sampler& sampler = observation.sampler;
  return std::log2(std::min(sampler.ranks.as_double() / observation.ranks.size(),
                            sampler.field.range().as_double()));
}

/// The streaks that say at least `bits`, each as short as its end allows, in order.
[[nodiscard]] inline std::vector<Streak> streaks_of(std::span<const Observation> observations,
                                                    double bits) {
  std::vector<Streak> streaks;
  double held = 0;
  for (Streak streak; streak.end < observations.size();) {
    held += bits_of(observations[streak.end++]);
    while (streak.first < streak.end && held - bits_of(observations[streak.first]) >= bits) {
      held -= bits_of(observations[streak.first++]);
    }
    if (held >= bits) {
      streaks.push_back(streak);
    }
  }
  return streaks;
}

/// The observation to solve from, if that beats solving from the start. `start` holds what is known
/// of the first state, which an anchored search cannot use.
[[nodiscard]] inline std::optional<std::size_t> choose_anchor(const Problem& problem,
                                                              const Case& start) {
  constexpr double quick_to_try = 22;  // log2 of a number of states.
  const std::span all(observations_of(problem));
  const auto redraws = [](const Observation& each) { return each.sampler.redraws(); };
  if (start.log_states() <= quick_to_try || std::none_of(all.begin(), all.end(), redraws)) {
    return std::nullopt;
  }
  // One value that all but settles the state.
  const double bits = std::log2(problem.generator().modulus().as_double());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (bits_of(all[i]) >= bits - quick_to_try) {
      return i;
    }
  }
  // Values in a row that settle it, where the ones before are few and far between.
  const std::vector<Streak> settling = streaks_of(all, bits);
  for (const auto [first, end] : settling) {
    if (2 * (end - first) + 32 < settling[0].end) {
      return first;
    }
  }
  // The first value that was seen at all.
  const auto seen = std::find_if(all.begin(), all.end(),
                                 [](const Observation& each) { return bits_of(each) > 0; });
  const bool helps = start.clues().empty() && seen != all.end() && seen != all.begin();
  return helps ? std::optional(static_cast<std::size_t>(seen - all.begin())) : std::nullopt;
}

/// The first states from which the last of `observations` could take the step after `state`. There
/// is one for each number of redraws that the states before it allow. `back` steps back, which
/// every generator that redraws can do.
[[nodiscard]] inline std::vector<State> states_leading_to(State state,
                                                          std::span<const Observation> observations,
                                                          const Recurrence& back) {
  std::vector<State> accepting{state};  // The states whose successor the observation accepts.
  std::vector<State> starts;
  for (std::size_t i = observations.size(); i-- > 0;) {
    const auto& [gap, sampler, ranks] = observations[i];
    const bool no_gap = gap == Recurrence::identity(gap.modulus());
    starts.clear();
    for (State now : accepting) {
      if (State next = now;
          sampler.rejects(sampler.step(now)) || !ranks.contains(sampler.next_rank(next))) {
        continue;
      }
      for (bool redrawn = true; redrawn; now = back(now)) {
        starts.push_back(no_gap ? now : gap.inverse().value()(now));
        redrawn = sampler.rejects(now);
      }
    }
    if (i > 0) {
      const Recurrence undo = back.jump(observations[i - 1].sampler.steps());
      accepting.resize(starts.size());
      std::transform(starts.begin(), starts.end(), accepting.begin(), undo);
    }
  }
  return starts;
}

}  // namespace gridwit::lcg::detail
