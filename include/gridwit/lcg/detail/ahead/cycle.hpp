// The cycle that a state runs into. It may be far shorter than the modulus, or keep to a few
// remainders: x' = 3x mod 2^64 takes 1 only to states that are 1 or 3 mod 8.
#pragma once

#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/discrete_log.hpp>
#include <gridwit/lcg/detail/constraints/constraint.hpp>

namespace gridwit::lcg::detail {

class Cycle {
 public:
  /// A multiplier without an inverse leads into its cycle within so many steps.
  static constexpr std::uint64_t longest_lead_in = 64;

  /// It factors the modulus, which may take some milliseconds.
  Cycle(const Recurrence& step, State from)
      : step_(step), member_(step.jump(longest_lead_in)(from)) {
    // k steps add the first step's change times 1 + a + ... + a^(k-1).
    const Recurrence sums(step.multiplier(), 1, step.modulus() / unchanged_by(step, member_));
    std::uint64_t length = 1;  // 2^64 wraps round to zero.
    for (const std::uint64_t factor : period_factors(sums)) {
      length *= factor;
    }
    span_ = length - 1;
  }

  /// One less than its length.
  [[nodiscard]] std::uint64_t span() const noexcept { return span_; }

  /// Whether `state`, which is on the cycle or on the way into it, comes round again.
  [[nodiscard]] bool comes_again(State state) const noexcept {
    return step_.jump(span_)(step_(state)) == state;
  }

  /// Each of its states passes one of these. Every twelfth state keeps a remainder, and where the
  /// modulus has no prime factors but 2, 3, 5, 7 and 13, those states are all that have it.
  [[nodiscard]] Constraints remainders() const {
    constexpr std::uint64_t stride = 12;
    Constraints each;
    for (State state = member_; each.size() < stride; state = step_(state)) {
      const Modulus divisor = unchanged_by(step_.jump(stride), state);
      const State remainder = divisor.reduce(state);
      each.emplace_back(Recurrence::identity(divisor), IntervalSet(Interval{remainder, remainder}));
    }
    return each;
  }

 private:
  /// The greatest divisor of the modulus by which `jump` leaves `state` the same remainder.
  [[nodiscard]] static Modulus unchanged_by(const Recurrence& jump, State state) noexcept {
    return gcd(jump.modulus(), jump.modulus().subtract(jump(state), state));
  }

  Recurrence step_;
  State member_;
  std::uint64_t span_ = 0;
};

}  // namespace gridwit::lcg::detail
