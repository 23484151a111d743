// A generator and a remainder rule in 32-bit lanes, with no division.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/mines/seeded/detail/lanes32.hpp>
#include <span>

namespace gridwit::mines::detail {

/// A recurrence's constants, as words or as lanes. `ratio` is multiplier * 2^32 / modulus, with
/// which Shoup's method finds a product's quotient to within one.
template <class Word>
struct LaneStep {
  Word multiplier{};
  Word ratio{};
  Word increment{};
};

/// Precondition: `LanePlacer::supports(recurrence.modulus())`.
[[nodiscard]] inline LaneStep<std::uint32_t> lane_step(const lcg::Recurrence& recurrence) noexcept {
  const std::uint64_t ratio = recurrence.modulus().quotient(recurrence.multiplier() << 32U);
  return {static_cast<std::uint32_t>(recurrence.multiplier()), static_cast<std::uint32_t>(ratio),
          static_cast<std::uint32_t>(recurrence.increment())};
}

/// A lane holds the state after a placement's first draw. Under a power-of-two modulus it is left
/// unreduced, since the spare high bits never reach the others.
///
/// The tests on members go the same way at every call, and cost nothing beside the vector work.
class LanePlacer {
 public:
  /// Other moduli must leave a bit spare, for values below twice the modulus.
  [[nodiscard]] static bool supports(lcg::Modulus modulus) noexcept {
    return modulus.bits() <= (modulus.is_power_of_two() ? 32 : 31);
  }

  /// Precondition: the modulus is supported, and `radices` are those of a `RemainderRule`.
  LanePlacer(const lcg::Generator& generator, std::span<const int> radices) noexcept
      : draw_(lane_step(generator.recurrence)),
        modulus_(static_cast<std::uint32_t>(generator.modulus().max() + 1)),
        wraps_(generator.modulus().is_power_of_two()),
        output_shift_(
            static_cast<std::uint32_t>(generator.output_bits.value_or(lcg::BitRange{}).low)),
        output_mask_(static_cast<std::uint32_t>(generator.output(generator.modulus().max()))),
        two_draws_(radices.size() == 2),
        first_(radices.front()),
        second_(radices.back()) {}

  template <class L, class Word>
  [[nodiscard]] GRIDWIT_INLINE L step(const L& state, const LaneStep<Word>& by) const noexcept {
    if (wraps_) {
      return state * by.multiplier + by.increment;
    }
    const L product = reduce(state * by.multiplier - state.multiply_high(by.ratio) * modulus_);
    return draw_.increment == 0 ? product : reduce(product + by.increment);
  }

  /// The number of the cell that the placement names.
  template <class L>
  [[nodiscard]] GRIDWIT_INLINE L cell(const L& state) const noexcept {
    const L first = first_.remainder(output(state));
    return two_draws_ ? first + second_.remainder(output(step(state, draw_))) * first_.value
                      : first;
  }

 private:
  struct Radix {
    std::uint32_t value;
    std::uint32_t reciprocal = ~0U / value;

    explicit Radix(int radix) noexcept : value(static_cast<std::uint32_t>(radix)) {}

    template <class L>
    [[nodiscard]] GRIDWIT_INLINE L remainder(const L& number) const noexcept {
      const L rough = number - number.multiply_high(reciprocal) * value;
      return rough.min(rough - value);
    }
  };

  /// For a number below twice the modulus: a difference that wraps is never the smaller.
  template <class L>
  [[nodiscard]] GRIDWIT_INLINE L reduce(const L& number) const noexcept {
    return number.min(number - modulus_);
  }

  template <class L>
  [[nodiscard]] GRIDWIT_INLINE L output(const L& state) const noexcept {
    return wraps_ ? (state >> output_shift_) & output_mask_ : state;
  }

  LaneStep<std::uint32_t> draw_;
  std::uint32_t modulus_;
  bool wraps_;
  std::uint32_t output_shift_;
  std::uint32_t output_mask_;
  bool two_draws_;
  Radix first_;
  Radix second_;
};

}  // namespace gridwit::mines::detail
