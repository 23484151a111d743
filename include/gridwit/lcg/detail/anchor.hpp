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

/// The observation to solve from, if that beats solving from the start. `start` holds what is known
/// of the first state, which an anchored search cannot use.
[[nodiscard]] inline std::optional<std::size_t> choose_anchor(const Problem& problem,
                                                              const Case& start) {
  constexpr double quick_to_try = 22;  // log2 of a number of states.
  const auto& observations = problem.observations();
  if (start.log_states() <= quick_to_try || !problem.generator().recurrence.inverse()) {
    return std::nullopt;
  }
  const double log_modulus = std::log2(problem.generator().modulus().as_double());
  std::optional<std::size_t> first_known;
  bool redraws = false;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    const auto& [gap, sampler, ranks] = observations[i];
    const double share =
        std::max(ranks.size() / sampler.ranks.as_double(), 1 / sampler.field.range().as_double());
    if ((redraws || sampler.redraws()) && log_modulus + std::log2(share) <= quick_to_try) {
      return i;
    }
    if (!first_known && share < 1) {
      first_known = redraws ? i : 0;
    }
    redraws = redraws || sampler.redraws();
  }
  return first_known != 0 && start.clues().empty() ? first_known : std::nullopt;
}

/// The first states from which the last of `observations` could take the step after `state`. There
/// is one for each number of redraws that the states before it allow.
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
