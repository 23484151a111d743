// Inverts a function that never falls, by binary search.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/interval_set.hpp>
#include <optional>

namespace gridwit::lcg::detail {

/// The numbers from 0 to `max` at which `rising` lies from `low` to `high`, if there are any.
/// Searching the forward function means that the two directions cannot disagree about rounding.
template <std::invocable<std::uint64_t> Rising, class Result>
[[nodiscard]] std::optional<Interval> preimage(Rising rising, std::uint64_t max, Result low,
                                               Result high) {
  if (rising(max) < low || rising(0) > high) {
    return std::nullopt;
  }
  Interval first{0, max};  // Holds the first number that reaches `low`.
  while (first.span() > 0) {
    const std::uint64_t middle = first.low + first.span() / 2;
    first = rising(middle) < low ? Interval{middle + 1, first.high} : Interval{first.low, middle};
  }
  Interval last{0, max};  // Holds the last number that does not pass `high`.
  while (last.span() > 0) {
    const std::uint64_t middle = last.high - last.span() / 2;
    last = rising(middle) > high ? Interval{last.low, middle - 1} : Interval{middle, last.high};
  }
  return first.low <= last.low ? std::optional(Interval{first.low, last.low}) : std::nullopt;
}

}  // namespace gridwit::lcg::detail
