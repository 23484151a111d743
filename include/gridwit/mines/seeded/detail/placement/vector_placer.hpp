// A generator and a remainder rule in 32-bit lanes. Vectors cannot divide, so each remainder comes
// from a quotient that is estimated by one multiplication. The estimate is right or one too small,
// which leaves a remainder below twice the divisor, and one conditional subtraction ends the job.
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/detail/simd/words.hpp>
#include <gridwit/lcg/generator.hpp>
#include <span>

namespace gridwit::mines::detail {

namespace simd = gridwit::detail::simd;

/// The step x' = (multiplier * x + increment) mod m, as words or as lanes. In Shoup's modular
/// multiplication, `scaled_multiplier` is multiplier * 2^32 / m rounded down, and the high half of
/// its product with x estimates the quotient multiplier * x / m.
template <class Word>
struct AffineStep {
  Word multiplier{};
  Word scaled_multiplier{};
  Word increment{};
};

/// A modulus that is no power of two must leave a bit spare, for values below twice the modulus.
[[nodiscard]] inline bool fits_in_a_lane(lcg::Modulus modulus) noexcept {
  return modulus.bits() <= (modulus.is_power_of_two() ? 32 : 31);
}

[[nodiscard]] inline AffineStep<std::uint32_t> affine_step(
    const lcg::Recurrence& recurrence) noexcept {
  assert(fits_in_a_lane(recurrence.modulus()));
  const std::uint64_t scaled = recurrence.modulus().quotient(recurrence.multiplier() << 32U);
  return {static_cast<std::uint32_t>(recurrence.multiplier()), static_cast<std::uint32_t>(scaled),
          static_cast<std::uint32_t>(recurrence.increment())};
}

/// A lane holds the state after a placement's first draw. Under a power-of-two modulus it is left
/// unreduced, since the spare high bits never reach the others.
///
/// The branches on members go the same way at every call, and cost nothing beside the vector work.
class VectorPlacer {
 public:
  /// `radices` are those of a `RemainderRule`.
  VectorPlacer(const lcg::Generator& generator, std::span<const int> radices) noexcept
      : draw_(affine_step(generator.recurrence)),
        modulus_(static_cast<std::uint32_t>(lcg::detail::largest(generator.modulus()) + 1)),
        power_of_two_(generator.modulus().is_power_of_two()),
        output_shift_(
            static_cast<std::uint32_t>(generator.output_bits.value_or(lcg::BitRange{}).low)),
        output_mask_(static_cast<std::uint32_t>(
            generator.output(lcg::detail::largest(generator.modulus())))),
        two_draws_(radices.size() == 2),
        first_(radices.front()),
        second_(radices.back()) {
    assert(radices.size() == 1 || radices.size() == 2);
  }

  /// `by` is a jump of the generator, forwards or back. If the generator has no increment, nor has
  /// any jump.
  template <simd::WordVector L, class Word>
  [[nodiscard]] GRIDWIT_INLINE L step(const L& state, const AffineStep<Word>& by) const noexcept {
    if (power_of_two_) {
      return state * by.multiplier + by.increment;
    }
    const L product =
        reduce(state * by.multiplier - simd::multiply_high(state, by.scaled_multiplier) * modulus_);
    return draw_.increment == 0 ? product : reduce(product + by.increment);
  }

  /// The index of the cell that the placement names.
  template <simd::WordVector L>
  [[nodiscard]] GRIDWIT_INLINE L cell(const L& state) const noexcept {
    const L first = first_.remainder(output(state));
    return two_draws_ ? first + second_.remainder(output(step(state, draw_))) * first_.value
                      : first;
  }

 private:
  /// Barrett reduction. For 960 mod 480, the reciprocal is 8,947,848 and the quotient comes out as
  /// 1, so `rough` is 480, and the subtraction makes it 0.
  struct Divisor {
    std::uint32_t value;
    std::uint32_t reciprocal = ~0U / value;

    explicit Divisor(int divisor) noexcept : value(static_cast<std::uint32_t>(divisor)) {}

    template <simd::WordVector L>
    [[nodiscard]] GRIDWIT_INLINE L remainder(const L& number) const noexcept {
      const L rough = number - simd::multiply_high(number, reciprocal) * value;
      return minimum(rough, rough - value);
    }
  };

  /// For a number below twice the modulus: a difference that wraps is never the smaller.
  template <simd::WordVector L>
  [[nodiscard]] GRIDWIT_INLINE L reduce(const L& number) const noexcept {
    return minimum(number, number - modulus_);
  }

  template <simd::WordVector L>
  [[nodiscard]] GRIDWIT_INLINE L output(const L& state) const noexcept {
    return power_of_two_ ? (state >> output_shift_) & output_mask_ : state;
  }

  AffineStep<std::uint32_t> draw_;
  std::uint32_t modulus_;
  bool power_of_two_;
  std::uint32_t output_shift_;
  std::uint32_t output_mask_;
  bool two_draws_;
  Divisor first_;
  Divisor second_;
};

}  // namespace gridwit::mines::detail
