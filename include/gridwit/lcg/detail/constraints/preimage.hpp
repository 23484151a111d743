// A sampler run backward: from the ranks that a draw may have given to constraints on the first
// state. Throughout, `to_read` maps the first state to the one that the draw reads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/bisection.hpp>
#include <gridwit/lcg/detail/constraints/constraint.hpp>
#include <gridwit/lcg/detail/draws/sampler.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// That `field` mod `divisor` is in `allowed`. The bits below the field are free, so each value of
/// the field stands for an interval of 2^shift values of the state.
[[nodiscard]] inline Constraint field_constraint(const Recurrence& to_read,
                                                 const OutputField& field, Modulus divisor,
                                                 const IntervalSet& allowed) {
  const auto last_with = [&](std::uint64_t bits) {
    const std::uint64_t free_bits = largest(Modulus::power_of_two(field.shift));
    return (std::min)((bits << field.shift) | free_bits, largest(field.modulus));
  };
  return {to_read.then({1, field.bias, field.modulus}), Modulus::above(last_with(largest(divisor))),
          allowed.transformed([&](Interval piece) {
            return Interval{piece.low << field.shift, last_with(piece.high)};
          })};
}

/// That `field` itself is in `allowed`.
[[nodiscard]] inline Constraint field_constraint(const Recurrence& to_read,
                                                 const OutputField& field,
                                                 const IntervalSet& allowed) {
  return field_constraint(to_read, field, field.range(), allowed);
}

/// That the sampler rejects the state, and draws again.
[[nodiscard]] inline Constraint redraw_constraint(const Sampler& sampler,
                                                  const Recurrence& to_read) {
  const Interval rejected{sampler.last_accepted + 1, largest(sampler.field.range())};
  return field_constraint(to_read, sampler.field, IntervalSet(rejected));
}

/// That a draw gives one of `ranks`, as far as the first state that it reads can tell. A state may
/// pass this and still not fit, but never the other way round.
[[nodiscard]] inline Constraint first_step_constraint(const Sampler& sampler,
                                                      const Recurrence& to_read,
                                                      const IntervalSet& ranks) {
  const OutputField& field = sampler.field;
  if (sampler.mapping == Mapping::identity) {
    return field_constraint(to_read, field, ranks);
  }
  if (sampler.mapping == Mapping::remainder) {
    return field_constraint(to_read, field, sampler.ranks,
                            ranks.reduced(sampler.ranks, field.zero()));
  }
  if (sampler.steps() == 2) {
    const Modulus low_part = sampler.second_field().range();
    const auto high_part = [&](Interval piece) {
      return Interval{low_part.quotient(piece.low), low_part.quotient(piece.high)};
    };
    return field_constraint(to_read, field,
                            ranks.reduced(sampler.ranks, field.zero()).transformed(high_part));
  }
  // Under every other mapping, the rank rises with the field.
  const auto rank_of = [&](std::uint64_t bits) { return sampler.rank_of(bits); };
  std::vector<Interval> fields;
  for (const Interval piece : ranks) {
    if (const auto bits = preimage(rank_of, largest(field.range()), piece.low, piece.high)) {
      fields.push_back({bits->low, bits->high});
    }
  }
  return field_constraint(to_read, field, IntervalSet(std::move(fields)));
}

/// The same for the second state of a draw of two steps, which gives the low part of the rank.
[[nodiscard]] inline Constraint second_step_constraint(const Sampler& sampler,
                                                       const Recurrence& to_read,
                                                       const IntervalSet& ranks) {
  const OutputField field = sampler.second_field();
  return field_constraint(to_read, field, ranks.reduced(field.range(), field.zero()));
}

}  // namespace gridwit::lcg::detail
