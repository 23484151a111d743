// How far the observations are from settling the state, without searching.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridwit/lcg/detail/constraints/first_states.hpp>
#include <gridwit/lcg/detail/constraints/redraw_cases.hpp>
#include <gridwit/lcg/problem.hpp>
#include <optional>

namespace gridwit::lcg {

struct Estimate {
  /// About how many states fit, if any does. A problem's predicates are not counted.
  double states = 1;
  /// About how many more exact values of the last draw would settle it. Zero if none would, as the
  /// states all predict the same values; nothing if there is no draw, or it has one value only.
  std::optional<int> more_values{};
  /// By how many bits the values say more than the state needs. The wrong generator would fit them
  /// about once in 2 to this power.
  double spare_bits = 0;

  /// Whether that would be one time in a thousand or more.
  [[nodiscard]] bool may_be_chance() const noexcept { return spare_bits < 10; }
};

namespace detail {

/// The constraints that an exact value of the problem's last draw would give, were it the first.
[[nodiscard]] inline Case one_more_value(const Problem& problem) {
  Case more(problem.generator().modulus());
  if (problem.draw_count() > 0) {
    Observation like_last = observations_of(problem).back();
    State any = 1;
    const Value value = like_last.sampler.value_of(like_last.sampler.next_rank(any));
    like_last.ranks = ranks_of(like_last.sampler, value);
    more.accept(like_last);
  }
  return more;
}

/// How many values like `one_more` would likely leave just one of `rivals` states, all of which
/// such values can tell apart.
[[nodiscard]] inline std::optional<int> values_to_settle(double rivals, const Case& one_more) {
  constexpr double spare_bits = 3;  // So that a rival survives one time in eight at most.
  double bits = 0;
  for (const Constraint& constraint : one_more.constraints()) {
    bits -= std::log2(constraint.density());
  }
  if (bits == 0) {
    return std::nullopt;
  }
  constexpr double most = 1e9;
  const double values = std::ceil((std::log2(rivals) + spare_bits) / bits);
  return rivals < 2 ? 0 : static_cast<int>((std::min)(values, most));
}

}  // namespace detail

/// Counts bits: it takes the values to be independent, which those of a weak generator are not.
/// O(observations).
[[nodiscard]] inline Estimate estimate(const Problem& problem) {
  const detail::Case seen =
      detail::RedrawCases(detail::starting_in(problem, detail::first_states(problem)),
                          detail::observations_of(problem), problem.generator().recurrence)
          .usual_in_full();
  const detail::Information& information = seen.information();
  const double states = information.states(problem.generator().modulus());

  // More values can only tell apart the states that differ in the bits that the draw shows.
  const detail::Case more = detail::one_more_value(problem);
  const Modulus shown = more.information().period();
  detail::Information about_shown;
  for (const detail::Constraint& constraint : seen.constraints()) {
    if (const auto part = constraint.projected(shown)) {
      about_shown.add(*part);
    }
  }
  return {
      .states = states,
      .more_values = detail::values_to_settle((std::min)(states, about_shown.states(shown)), more),
      .spare_bits = (std::max)(0.0, -information.log_states(information.period()))};
}

}  // namespace gridwit::lcg
