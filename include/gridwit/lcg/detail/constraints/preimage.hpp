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

/// That `Mapping::low_bits` finds one of `numbers`, be it in range or not.
[[nodiscard]] inline Constraint low_bits_constraint(const Sampler& sampler,
                                                    const Recurrence& to_read,
                                                    const IntervalSet& numbers) {
  return field_constraint(to_read, sampler.field, sampler.kept_bits(),
                          numbers.reduced(sampler.kept_bits(), 1));
}

/// A constraint for each way in which a sampler that redraws may reject the state.
[[nodiscard]] inline Constraints redraw_constraints(const Sampler& sampler,
                                                    const Recurrence& to_read) {
  const Interval rejected{sampler.last_accepted + 1, largest(sampler.field.range())};
  Constraints ways(1, field_constraint(to_read, sampler.field, IntervalSet(rejected)));
  if (sampler.mapping == Mapping::low_bits && sampler.ranks != sampler.kept_bits()) {
    const Interval too_large{largest(sampler.ranks) + 1, largest(sampler.kept_bits())};
    ways.push_back(low_bits_constraint(sampler, to_read, IntervalSet(too_large)));
  }
  return ways;
}

/// The sums that `Mapping::canonical` could round to one of `ranks`. It rounds twice, by up to 256.
[[nodiscard]] inline IntervalSet unrounded_sums(const Sampler& sampler, const IntervalSet& ranks) {
  constexpr std::uint64_t error = 512;
  return ranks.transformed([&](Interval piece) {
    return Interval{piece.low - (std::min)(piece.low, error),
                    (std::min)(piece.high + error, largest(sampler.ranks))};
  });
}

/// That the state less one is among `digits`. State zero counts as one.
[[nodiscard]] inline Constraint digit_constraint(const Recurrence& to_read,
                                                 const IntervalSet& digits) {
  return {to_read, digits.transformed([](Interval piece) {
            return Interval{piece.low == 0 ? 0 : piece.low + 1, piece.high + 1};
          })};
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
  if (sampler.mapping == Mapping::low_bits) {
    return low_bits_constraint(sampler, to_read, ranks);
  }
  if (sampler.mapping == Mapping::canonical) {
    return digit_constraint(
        to_read, unrounded_sums(sampler, ranks).reduced(Modulus(largest(field.modulus))));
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

/// The same for the second state of a draw of two steps, which gives the other part of the rank.
[[nodiscard]] inline Constraint second_step_constraint(const Sampler& sampler,
                                                       const Recurrence& to_read,
                                                       const IntervalSet& ranks) {
  const OutputField field = sampler.second_field();
  if (sampler.mapping == Mapping::canonical) {
    const std::uint64_t base = largest(field.modulus);
    return digit_constraint(to_read,
                            unrounded_sums(sampler, ranks).transformed([base](Interval piece) {
                              return Interval{piece.low / base, piece.high / base};
                            }));
  }
  return field_constraint(to_read, field, ranks.reduced(field.range(), field.zero()));
}

}  // namespace gridwit::lcg::detail
