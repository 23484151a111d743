// The one form that every observation takes inside the solver. Any later state is an affine
// function of the first state x, and any draw reads a range or a remainder of it. So a constraint
// says that
//
//     y mod divisor  is in a set,   where y = (a * x + c) mod modulus.
//
// For example, Microsoft's `rand() % 6 == 2` reads bits 30 to 16 of the next state. There the
// modulus is 2^31, the divisor is 6 * 2^16, and the set runs from 2 * 2^16 to 3 * 2^16 - 1.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/interval_set.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// Invariant: the divisor is the modulus itself, or else is smaller and does not divide it. One
/// that does divide it takes its place, since then y mod divisor is affine in x too.
class Constraint {
 public:
  /// `map` takes x to y.
  Constraint(const Recurrence& map, Modulus divisor, IntervalSet allowed)
      : map_(divisor.divides(map.modulus()) ? map.then(Recurrence::identity(divisor)) : map),
        divisor_(divisor),
        period_(modulus() / gcd(modulus(), map_.multiplier())),
        allowed_(std::move(allowed)) {
    assert(largest(divisor) <= largest(map.modulus()));
  }

  /// That y itself is in the set.
  Constraint(const Recurrence& map, IntervalSet allowed)
      : Constraint(map, map.modulus(), std::move(allowed)) {}

  [[nodiscard]] const Recurrence& map() const noexcept { return map_; }
  [[nodiscard]] Modulus modulus() const noexcept { return map_.modulus(); }
  [[nodiscard]] Modulus divisor() const noexcept { return divisor_; }
  [[nodiscard]] const IntervalSet& allowed() const noexcept { return allowed_; }

  /// The period of y as a function of x: the constraint depends only on x mod this.
  [[nodiscard]] Modulus period() const noexcept { return period_; }
  /// Whether it asks for a remainder of y, rather than for a range of y.
  [[nodiscard]] bool takes_remainder() const noexcept { return divisor_ != modulus(); }
  /// About what fraction of all states pass.
  [[nodiscard]] double density() const noexcept { return allowed_.size() / divisor_.as_double(); }

  [[nodiscard]] bool holds(State state) const noexcept {
    const std::uint64_t y = map_(state);
    return allowed_.contains(takes_remainder() ? divisor_.reduce(y) : y);
  }

  /// What y gains, mod the modulus, when x gains `stride`.
  [[nodiscard]] std::uint64_t gain(std::uint64_t stride) const noexcept {
    return modulus().multiply(map_.multiplier(), stride);
  }

  /// The same for a stride that may be 2^64.
  [[nodiscard]] std::uint64_t gain(Modulus stride) const noexcept {
    return modulus().multiply(map_.multiplier(), largest(stride), map_.multiplier());
  }

  /// How far y moves, the nearer way round, when x gains `stride`.
  [[nodiscard]] std::uint64_t drift(std::uint64_t stride) const noexcept {
    const std::uint64_t up = gain(stride);
    return (std::min)(up, modulus().negate(up));
  }

  /// A number n such that the constraint fails at `state` and for n strides after it, as y drifts
  /// toward the nearest allowed value. Zero if it holds at `state`.
  [[nodiscard]] std::uint64_t failing_span(State state, std::uint64_t stride) const noexcept {
    assert(!takes_remainder());
    const std::uint64_t y = map_(state);
    if (allowed_.contains(y)) {
      return 0;
    }
    const std::uint64_t step = drift(stride);
    const bool rising = step == gain(stride);
    std::uint64_t gap = largest(modulus());
    for (const Interval piece : allowed_) {
      gap = (std::min)(
          gap, rising ? modulus().subtract(piece.low, y) : modulus().subtract(y, piece.high));
    }
    return step == 0 ? ~std::uint64_t{0} : (gap - 1) / step;
  }

  /// The greatest g such that x mod `known` decides the remainder of (y mod divisor) by g. Adding
  /// `known` to x adds a * known to y, so g must divide that, the modulus and the divisor.
  [[nodiscard]] Modulus decided_by(Modulus known) const noexcept {
    return gcd(gcd(modulus(), gain(known)), divisor_);
  }

  /// Its projection onto x mod `known`: what it says about that remainder alone, if anything.
  [[nodiscard]] std::optional<Constraint> projected(Modulus known) const {
    if (period_.divides(known)) {
      return *this;
    }
    const Modulus decided = decided_by(known);
    IntervalSet remainders = allowed_.reduced(decided);
    if (remainders.covers(decided)) {
      return std::nullopt;
    }
    return Constraint(map_, decided, std::move(remainders));
  }

 private:
  Recurrence map_;
  Modulus divisor_;
  Modulus period_;
  IntervalSet allowed_;
};

using Constraints = std::vector<Constraint>;

}  // namespace gridwit::lcg::detail
