// From the values that a user saw to the ranks that the solver works with.
#pragma once

#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/arithmetic/bisection.hpp>
#include <gridwit/lcg/detail/draws/platforms.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// The error, unless the draw can give both ends of `range`. A range of reals may run up to 1.
[[nodiscard]] inline std::optional<InputError> range_error(const Sampler& sampler,
                                                           const Values::Range& range) {
  using gridwit::detail::input_error;
  const bool of_reals = sampler.draw.gives_reals();
  const Value least = sampler.value_of(0);
  Value most = of_reals ? Value(1) : sampler.value_of(largest(sampler.ranks));
  if (sampler.draw.kind == Draw::Kind::scaled) {  // A coarse real may never reach the last value.
    most = static_cast<std::int64_t>(sampler.draw.argument) - 1 + sampler.least;
  }
  for (const Value end : {range.low, range.high}) {
    if (end.is_real() && !of_reals) {
      return input_error(sampler.draw, " gives whole numbers, not reals");
    }
    if (!(least <= end && end <= most) || (of_reals && range.low == 1)) {
      return input_error(end, " is outside the range of ", sampler.draw, ", ", least,
                         of_reals ? " to below " : " to ", most);
    }
  }
  if (range.high < range.low) {
    return input_error("the range ", range.low, "..", range.high, " ends before it starts");
  }
  return std::nullopt;
}

/// The error that `sampler_for` or `ranks_of` would throw, if any.
[[nodiscard]] inline std::optional<InputError> observation_error(const Generator& generator,
                                                                 Draw draw, const Values& values) {
  if (auto error = draw_error(generator, draw)) {
    return error;
  }
  const Sampler sampler = sampler_for(generator, draw);
  for (const Values::Range& range : values.ranges()) {
    if (auto error = range_error(sampler, range)) {
      return error;
    }
  }
  return std::nullopt;
}

/// The ranks of `values`. Throws `InputError` for a value outside the draw's range.
[[nodiscard]] inline IntervalSet ranks_of(const Sampler& sampler, const Values& values) {
  const auto value_of = [&](std::uint64_t rank) { return sampler.value_of(rank); };
  std::vector<Interval> pieces;
  for (const Values::Range& range : values.ranges()) {
    if (const auto error = range_error(sampler, range)) {
      gridwit::detail::raise(*error);
    }
    if (!sampler.goes_by_real()) {
      const auto least = sampler.value_of(0).as<std::uint64_t>();
      pieces.push_back(
          {range.low.as<std::uint64_t>() - least, range.high.as<std::uint64_t>() - least});
    } else if (const auto piece =
                   preimage(value_of, largest(sampler.ranks), range.low, range.high)) {
      pieces.push_back({piece->low, piece->high});
    }
  }
  IntervalSet ranks(std::move(pieces));
  if (values.inverted()) {
    return ranks.complement(sampler.ranks);
  }
  return ranks;
}

}  // namespace gridwit::lcg::detail
