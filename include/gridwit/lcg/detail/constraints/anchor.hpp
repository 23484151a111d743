// Solves from the middle, where the first observations say little. Each of those may hide a redraw,
// and so would need many weak cases. It is cheaper to solve for the state just before a later
// observation, the anchor, and to walk back from each answer.
//
//     ?  ?  ?  ?  ?  ?  17  40  93  5  62
//     <-- walk back --  ^ anchor: solve for the state here
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <gridwit/lcg/detail/constraints/case.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

/// About how many bits an observation gives about the state that it starts from.
[[nodiscard]] GRIDWIT_NOINLINE inline double bits_of(const Observation& observation) {
  const Sampler& sampler = observation.sampler;
  return std::log2((std::min)(sampler.ranks.as_double() / observation.ranks.size(),
                              sampler.field.range().as_double()));
}

/// The start of the first window of observations that gives `wanted` bits, and is much shorter than
/// the shortest prefix that does. The window slides, and is as short as its end allows.
[[nodiscard]] inline std::optional<std::size_t> first_dense_window(
    std::span<const Observation> observations, double wanted) {
  constexpr std::size_t least_saving = 32;  // Observations.
  std::size_t prefix = 0;
  double bits = 0;
  for (std::size_t first = 0, end = 0; end < observations.size();) {
    bits += bits_of(observations[end++]);
    while (first < end && bits - bits_of(observations[first]) >= wanted) {
      bits -= bits_of(observations[first++]);
    }
    if (bits >= wanted) {
      prefix = prefix == 0 ? end : prefix;
      if (2 * (end - first) + least_saving < prefix) {
        return first;
      }
    }
  }
  return std::nullopt;
}

/// The observation to solve from, if that beats solving from the start. `start` holds what is known
/// of the first state, which an anchored search cannot use.
[[nodiscard]] inline std::optional<std::size_t> choose_anchor(
    std::span<const Observation> observations, Modulus modulus, const Case& start) {
  constexpr double quick_to_try = 22;  // log2 of a number of states.
  bool redraws = false;
  for (const Observation& observation : observations) {
    redraws = redraws || observation.sampler.redraws();
  }
  if (!redraws || start.log_states() <= quick_to_try) {
    return std::nullopt;
  }
  // One value that all but settles the state.
  const double state_bits = std::log2(modulus.as_double());
  for (std::size_t i = 0; i < observations.size(); ++i) {
    if (bits_of(observations[i]) >= state_bits - quick_to_try) {
      return i;
    }
  }
  // Values in a row that settle it, where the ones before are few and far between.
  if (const auto first = first_dense_window(observations, state_bits)) {
    return first;
  }
  // The first value that was seen at all, if nothing is known of the states before it.
  for (std::size_t i = 0; i < observations.size() && start.constraints().empty(); ++i) {
    if (bits_of(observations[i]) > 0) {
      return i > 0 ? std::optional(i) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// Walks back from an anchor, the last of `observations`, which accepts the successor of `state`.
/// Returns the first states that lead there: one for each way that redraws could have fallen.
/// `back` is one step back, which every generator that redraws has.
[[nodiscard]] inline std::vector<State> states_leading_to(State state,
                                                          std::span<const Observation> observations,
                                                          const Recurrence& back) {
  // Invariant: these are the states whose successor observation i would have to accept.
  std::vector<State> states(1, state);
  std::vector<State> earlier;
  for (std::size_t i = observations.size(); i-- > 0; states.swap(earlier)) {
    const auto& [gap, sampler, ranks] = observations[i];
    // Back over the gap before this draw, and over the accepted steps of the draw before that.
    Recurrence undo = back.jump(i > 0 ? observations[i - 1].sampler.steps() : 0);
    if (gap != Recurrence::identity(gap.modulus())) {
      const auto undo_gap = gap.inverse();
      assert(undo_gap);
      undo = undo_gap->then(undo);
    }
    earlier.clear();
    for (State now : states) {
      if (State next = now;
          sampler.rejects(sampler.step(now)) || !ranks.contains(sampler.next_rank(next))) {
        continue;
      }
      // The draw began at `now`, or else before any run of rejected states that ends with `now`.
      for (bool rejected = true; rejected; now = back(now)) {
        earlier.push_back(undo(now));
        rejected = sampler.rejects(now);
      }
    }
  }
  return states;
}

}  // namespace gridwit::lcg::detail
