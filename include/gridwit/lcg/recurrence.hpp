// The rule x' = (a * x + c) mod m, as a value. Many steps, or a step back, are again such a rule,
// which is how jumps take logarithmic time.
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/lcg/modulus.hpp>
#include <optional>

namespace gridwit::lcg {

/// A generator's whole state: a residue of its modulus.
using State = std::uint64_t;

class Recurrence {
 public:
  /// The multiplier and the increment are reduced by the modulus.
  constexpr Recurrence(std::uint64_t multiplier, std::uint64_t increment, Modulus modulus) noexcept
      : multiplier_(modulus.reduce(multiplier)),
        increment_(modulus.reduce(increment)),
        modulus_(modulus) {}

  /// The rule that changes nothing.
  [[nodiscard]] static constexpr Recurrence identity(Modulus modulus) noexcept {
    return {1, 0, modulus};
  }

  [[nodiscard]] constexpr std::uint64_t multiplier() const noexcept { return multiplier_; }
  [[nodiscard]] constexpr std::uint64_t increment() const noexcept { return increment_; }
  [[nodiscard]] constexpr Modulus modulus() const noexcept { return modulus_; }

  /// The state after `state`.
  [[nodiscard]] constexpr State operator()(State state) const noexcept {
    return modulus_.multiply(multiplier_, state, increment_);
  }

  /// This rule, then `next`. Precondition: the modulus of `next` divides this one's.
  [[nodiscard]] constexpr Recurrence then(const Recurrence& next) const noexcept {
    assert(next.modulus_.divides(modulus_));
    return {next.modulus_.multiply(next.multiplier_, multiplier_), next(increment_), next.modulus_};
  }

  /// The rule that takes `steps` steps at once. O(log steps).
  [[nodiscard]] GRIDWIT_NOINLINE constexpr Recurrence jump(std::uint64_t steps) const noexcept {
    Recurrence result = identity(modulus_);
    for (Recurrence square = *this; steps != 0; steps /= 2, square = square.then(square)) {
      if (steps % 2 == 1) {
        result = result.then(square);
      }
    }
    return result;
  }

  /// The rule that steps back. There is none if the multiplier shares a factor with the modulus,
  /// for then several states have the same successor.
  [[nodiscard]] constexpr std::optional<Recurrence> inverse() const noexcept {
    const auto back = modulus_.inverse(multiplier_);
    if (!back) {
      return std::nullopt;
    }
    return Recurrence(*back, modulus_.negate(modulus_.multiply(*back, increment_)), modulus_);
  }

  friend constexpr bool operator==(const Recurrence&, const Recurrence&) = default;

 private:
  std::uint64_t multiplier_;
  std::uint64_t increment_;
  Modulus modulus_;
};

}  // namespace gridwit::lcg
