// Solves from the middle, where the first observations say little. Each of those may hide a redraw
// or a gap, and so would need many weak cases. It is cheaper to solve for the state just before a
// later observation, the anchor, and to walk back from each answer.
//
//     ?  ?  ?  ?  ?  ?  17  40  93  5  62
//     <-- walk back --  ^ anchor: solve for the state here
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <gridwit/lcg/detail/constraints/case.hpp>
#include <limits>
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

/// How far to go through gaps of unknown length. Each multiplies the cases, and each value divides
/// the states that a case leaves to be checked forward.
struct GapPlan {
  /// Cases end before the gap of this observation, if not sooner.
  std::size_t end;
  double log_work;
};

/// For a search that starts before the gap of the first of `observations`.
[[nodiscard]] inline GapPlan plan_gaps(std::span<const Observation> observations,
                                       double log_states) {
  constexpr double log_cost_of_a_case = 11;  // In states checked.
  constexpr std::size_t most_looked_at = 256;
  GapPlan best{0, std::numeric_limits<double>::infinity()};
  const std::size_t end = (std::min)(observations.size(), most_looked_at);
  double log_cases = 0;
  for (std::size_t i = 0;; ++i) {
    const double work = log_cases + (std::max)(log_states, log_cost_of_a_case);
    if ((i == end || observations[i].slack > 0) && work < best.log_work) {
      best = {i, work};
    }
    if (i == end || log_cases + log_cost_of_a_case > best.log_work) {
      return best;
    }
    log_cases += std::log2(static_cast<double>(observations[i].slack) + 1);
    log_states -= bits_of(observations[i]);
  }
}

/// The observation after a gap from which the search would be much cheaper than from the start.
[[nodiscard]] inline std::optional<std::size_t> anchor_past_gaps(
    std::span<const Observation> observations, double state_bits, double start_bits) {
  std::optional<std::size_t> best;
  std::optional<double> least_work;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    if (observations[i].slack > 0) {
      least_work = least_work ? *least_work : plan_gaps(observations, start_bits).log_work;
      const double work =
          plan_gaps(observations.subspan(i + 1), state_bits - bits_of(observations[i])).log_work;
      if (work + 1 < *least_work) {
        best = i;
        least_work = work;
      }
    }
  }
  return best;
}

/// The observation to solve from, if that beats solving from the start. `start` holds what is known
/// of the first state, which an anchored search cannot use.
[[nodiscard]] inline std::optional<std::size_t> choose_anchor(
    std::span<const Observation> observations, const Recurrence& step, const Case& start) {
  constexpr double quick_to_try = 22;  // log2 of a number of states.
  const double state_bits = std::log2(step.modulus().as_double());
  bool redraws = false;
  bool gaps = false;
  for (const Observation& observation : observations) {
    redraws = redraws || observation.sampler.redraws();
    gaps = gaps || observation.slack > 0;
  }
  if (gaps && step.inverse()) {
    if (const auto anchor = anchor_past_gaps(observations, state_bits, start.log_states())) {
      return anchor;
    }
  }
  if (!redraws || gaps || start.log_states() <= quick_to_try) {
    return std::nullopt;
  }
  // One value that all but settles the state.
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
/// Returns the first states that lead there: one for each way that redraws and gaps could have
/// fallen. `back` is one step back.
[[nodiscard]] inline std::vector<State> states_leading_to(State state,
                                                          std::span<const Observation> observations,
                                                          const Recurrence& back) {
  // Invariant: these are the states whose successor observation i would have to accept.
  std::vector<State> states(1, state);
  std::vector<State> earlier;
  for (std::size_t i = observations.size(); i-- > 0; states.swap(earlier)) {
    const auto& [gap, sampler, ranks, slack] = observations[i];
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
    if (slack > 0) {
      states.clear();
      walk_on(earlier, back, slack, [&](State before) { states.push_back(before); });
      states.swap(earlier);
    }
  }
  return states;
}

}  // namespace gridwit::lcg::detail
