// One draw of a problem, in the form that the solver works with.
#pragma once

#include <gridwit/lcg/detail/arithmetic/interval_set.hpp>
#include <gridwit/lcg/detail/draws/sampler.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <span>

namespace gridwit::lcg::detail {

struct Observation {
  Recurrence gap;  ///< The steps skipped just before it.
  Sampler sampler;
  IntervalSet ranks;  ///< Those that the draw may have given.
};

/// Whether the generator, run forward from `state`, makes these observations.
[[nodiscard]] inline bool explains(State state, std::span<const Observation> observations) {
  for (const auto& [gap, sampler, ranks] : observations) {
    state = gap(state);
    if (!ranks.contains(sampler.next_rank(state))) {
      return false;
    }
  }
  return true;
}

}  // namespace gridwit::lcg::detail
