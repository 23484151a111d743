// A sampler run backward: from values to ranks, and from ranks to clues about the state.
#pragma once

#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/clue.hpp>
#include <gridwit/lcg/detail/sampler.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// The numbers up to `max` at which `rising` lies from `low` to `high`, by bisection. Searching the
/// forward rule means that the two directions cannot disagree about rounding.
template <class Rising, class Result>
[[nodiscard]] std::optional<Interval> preimage(Rising rising, std::uint64_t max, Result low,
                                               Result high) {
  if (rising(max) < low || rising(0) > high) {
    return std::nullopt;
  }
  Interval first{0, max};
  while (first.span() > 0) {
    const std::uint64_t middle = first.low + first.span() / 2;
    first = rising(middle) < low ? Interval{middle + 1, first.high} : Interval{first.low, middle};
  }
  Interval last{0, max};
  while (last.span() > 0) {
    const std::uint64_t middle = last.high - last.span() / 2;
    last = rising(middle) > high ? Interval{last.low, middle - 1} : Interval{middle, last.high};
  }
  return first.low <= last.low ? std::optional(Interval{first.low, last.low}) : std::nullopt;
}

/// Throws `InputError` unless the draw can give both ends of `range`. Reals may run up to 1.
inline void check(const Sampler& sampler, const Values::Range& range) {
  const Value least = sampler.value_of(0);
  const Value most = sampler.draw == real ? Value(1) : sampler.value_of(sampler.ranks.max());
  for (const Value end : {range.low, range.high}) {
    if (end.is_real() && sampler.draw != real) {
      throw InputError(to_string(sampler.draw) + " gives whole numbers, not reals");
    }
    if (!(least <= end && end <= most) || (sampler.draw == real && range.low == 1)) {
      throw InputError(to_string(end) + " is outside the range of " + to_string(sampler.draw) +
                       ", " + to_string(least) + " to " + (sampler.draw == real ? "below " : "") +
                       to_string(most));
    }
  }
  if (range.high < range.low) {
    throw InputError("the range " + to_string(range.low) + ".." + to_string(range.high) +
                     " ends before it starts");
  }
}

/// The ranks of `values`. Throws `InputError` for a value outside the draw's range.
[[nodiscard]] inline Intervals ranks_of(const Sampler& sampler, const Values& values) {
  const auto value_of = [&](std::uint64_t rank) { return sampler.value_of(rank); };
  std::vector<Interval> pieces;
  for (const Values::Range& range : values.ranges()) {
    check(sampler, range);
    if (sampler.draw != real) {
      const auto least = value_of(0).as<std::uint64_t>();
      pieces.push_back(
          {range.low.as<std::uint64_t>() - least, range.high.as<std::uint64_t>() - least});
    } else if (const auto piece = preimage(value_of, sampler.ranks.max(), range.low, range.high)) {
      pieces.push_back(*piece);
    }
  }
  Intervals ranks(std::move(pieces));
  return values.inverted() ? ranks.complement(sampler.ranks) : ranks;
}

/// The clue that `field` mod `period` is in `allowed`, in the state that `reach` leads to.
[[nodiscard]] inline Clue field_clue(const Recurrence& reach, const Field& field, Modulus period,
                                     const Intervals& allowed) {
  const auto last_with = [&](std::uint64_t bits) {
    const std::uint64_t below = Modulus::power_of_two(field.shift).max();
    return std::min((bits << field.shift) | below, field.window.max());
  };
  return {reach.then({1, field.bias, field.window}), Modulus::above(last_with(period.max())),
          allowed.transformed([&](Interval piece) {
            return Interval{piece.low << field.shift, last_with(piece.high)};
          })};
}

[[nodiscard]] inline Clue field_clue(const Recurrence& reach, const Field& field,
                                     const Intervals& allowed) {
  return field_clue(reach, field, field.range(), allowed);
}

/// The clue that the state which `reach` leads to makes the sampler draw again.
[[nodiscard]] inline Clue redraw_clue(const Sampler& sampler, const Recurrence& reach) {
  return field_clue(reach, sampler.field,
                    Intervals(Interval{sampler.last_accepted + 1, sampler.field.range().max()}));
}

/// The clues of a draw whose ranks are two fields side by side, `first` above `second`.
[[nodiscard]] inline std::vector<Clue> pair_clues(const Sampler& sampler, const Recurrence& reach,
                                                  Field second, const Intervals& ranks) {
  const Modulus half = second.range();
  const auto high_half = [&](Interval piece) {
    return Interval{half.quotient(piece.low), half.quotient(piece.high)};
  };
  return {field_clue(reach, sampler.field, ranks.transformed(high_half)),
          field_clue(reach.then(sampler.step), second, ranks.wrapped(half))};
}

/// What follows if the draw that first reads the state which `reach` leads to takes it, and gives
/// one of `ranks`. A state may pass these and still not fit, but never the other way round.
[[nodiscard]] inline std::vector<Clue> clues_of(const Sampler& sampler, const Recurrence& reach,
                                                const Intervals& ranks) {
  const Field& field = sampler.field;
  switch (sampler.rule) {
    case Rule::same: return {field_clue(reach, field, ranks)};
    case Rule::remainder:
      return {field_clue(reach, field, sampler.ranks,
                         ranks.wrapped(sampler.ranks, sampler.field_zero()))};
    case Rule::java_double: return pair_clues(sampler, reach, {field.window, 21}, ranks);
    case Rule::java_long:
      return pair_clues(sampler, reach, field, ranks.wrapped(sampler.ranks, sampler.field_zero()));
    default: break;
  }
  const auto rank_of = [&](std::uint64_t bits) { return sampler.rank_of(bits); };
  std::vector<Interval> fields;
  for (const Interval piece : ranks) {
    if (const auto bits = preimage(rank_of, field.range().max(), piece.low, piece.high)) {
      fields.push_back(*bits);
    }
  }
  return {field_clue(reach, field, Intervals(std::move(fields)))};
}

}  // namespace gridwit::lcg::detail
