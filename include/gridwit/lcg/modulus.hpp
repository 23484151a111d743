// Exact arithmetic modulo any number from 1 to 2^64.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <compare>
#include <cstdint>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/core/error.hpp>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

namespace gridwit::lcg {

namespace detail {

[[nodiscard]] inline InputError zero_modulus() {
  return InputError("the modulus must not be zero");
}

}  // namespace detail

/// A number from 1 to 2^64, and the residues below it. `add`, `subtract` and `negate` need
/// residues; the other calls take any 64-bit number.
class Modulus {
 public:
  /// Throws `InputError` for zero.
  constexpr explicit Modulus(std::uint64_t value) : max_(value - 1) {
    if (value == 0) {
      gridwit::detail::raise(detail::zero_modulus());
    }
  }

  /// The modulus whose largest residue is `max`.
  [[nodiscard]] static constexpr Modulus above(std::uint64_t max) noexcept {
    Modulus modulus;
    modulus.max_ = max;
    return modulus;
  }

  /// 2^bits. Precondition: `bits` is from 0 to 64.
  [[nodiscard]] static constexpr Modulus power_of_two(int bits) noexcept {
    assert(bits >= 0 && bits <= 64);
    return above(bits == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1);
  }

  /// The largest residue, which unlike the modulus always fits in 64 bits.
  [[nodiscard]] constexpr std::uint64_t(max)() const noexcept { return max_; }
  /// The bits that a residue takes.
  [[nodiscard]] constexpr int bits() const noexcept { return 64 - std::countl_zero(max_); }
  [[nodiscard]] constexpr bool is_power_of_two() const noexcept { return (max_ & (max_ + 1)) == 0; }
  [[nodiscard]] constexpr double as_double() const noexcept {
    return static_cast<double>(max_) + 1;
  }

  [[nodiscard]] constexpr std::uint64_t reduce(std::uint64_t number) const noexcept {
    return is_power_of_two() ? number & max_ : number % (max_ + 1);
  }

  /// `number` divided by the modulus, rounded down.
  [[nodiscard]] constexpr std::uint64_t quotient(std::uint64_t number) const noexcept {
    if (number <= max_) {
      return 0;
    }
    return is_power_of_two() ? number >> bits() : number / (max_ + 1);
  }

  [[nodiscard]] constexpr std::uint64_t add(std::uint64_t left,
                                            std::uint64_t right) const noexcept {
    return left + right - (left > max_ - right ? max_ + 1 : 0);
  }

  [[nodiscard]] constexpr std::uint64_t subtract(std::uint64_t left,
                                                 std::uint64_t right) const noexcept {
    return left - right + (left < right ? max_ + 1 : 0);
  }

  [[nodiscard]] constexpr std::uint64_t negate(std::uint64_t residue) const noexcept {
    return subtract(0, residue);
  }

  /// (left * right + addend) mod the modulus.
  [[nodiscard]] GRIDWIT_INLINE constexpr std::uint64_t multiply(
      std::uint64_t left, std::uint64_t right, std::uint64_t addend = 0) const noexcept {
    if (is_power_of_two()) {
      return (left * right + addend) & max_;
    }
    const auto product = gridwit::detail::multiply_wide(left, right, addend);
    return product.high == 0 ? product.low % (max_ + 1) : wide_remainder(product, max_ + 1);
  }

  /// The residue whose product with `number` is 1, unless they share a factor with the modulus.
  [[nodiscard]] GRIDWIT_NOINLINE constexpr std::optional<std::uint64_t> inverse(
      std::uint64_t number) const noexcept {
    std::uint64_t remainder = reduce(number);
    if (remainder == 0) {
      return max_ == 0 ? std::optional<std::uint64_t>(0) : std::nullopt;
    }
    // The extended Euclidean algorithm. Invariant: each remainder is its factor times `number`.
    // It starts from the modulus less one `number`, since the modulus itself may not fit.
    std::uint64_t factor = 1;
    std::uint64_t previous_remainder = negate(remainder);
    std::uint64_t previous_factor = negate(1);
    while (remainder > 1) {
      previous_factor = subtract(previous_factor, multiply(previous_remainder / remainder, factor));
      previous_remainder %= remainder;
      std::swap(previous_factor, factor);
      std::swap(previous_remainder, remainder);
    }
    return remainder == 1 ? std::optional(factor) : std::nullopt;
  }

  [[nodiscard]] constexpr bool divides(Modulus multiple) const noexcept {
    return reduce(multiple.max_) == max_;
  }

  /// Precondition: `divisor` divides `dividend`.
  friend constexpr Modulus operator/(Modulus dividend, Modulus divisor) noexcept {
    assert(divisor.divides(dividend));
    return above(divisor.quotient(dividend.max_));
  }

  /// The greatest common divisor. That with zero is the modulus itself.
  GRIDWIT_NOINLINE friend constexpr Modulus gcd(Modulus modulus, std::uint64_t number) noexcept {
    // max % number + 1 is congruent to the modulus, and always fits.
    return number == 0 ? modulus : above(std::gcd(number, modulus.max_ % number + 1) - 1);
  }

  friend constexpr Modulus gcd(Modulus left, Modulus right) noexcept {
    return gcd((std::max)(left, right), (std::min)(left, right).max_ + 1);
  }

  /// The least common multiple. Precondition: it is at most 2^64.
  GRIDWIT_NOINLINE friend constexpr Modulus lcm(Modulus left, Modulus right) noexcept {
    const Modulus multiple = above(((left / gcd(left, right)).max_ + 1) * (right.max_ + 1) - 1);
    assert(left.divides(multiple) && right.divides(multiple));  // Else it has wrapped.
    return multiple;
  }

  friend constexpr std::strong_ordering operator<=>(const Modulus&, const Modulus&) = default;

 private:
  constexpr Modulus() = default;

  // Out of line, since so wide a division dwarfs the call, and a copy at each use slows builds.
  GRIDWIT_NOINLINE static constexpr std::uint64_t wide_remainder(gridwit::detail::Wide number,
                                                                 std::uint64_t modulus) noexcept {
    if (number.high >= modulus) {
      number.high %= modulus;
    }
    return gridwit::detail::divide_wide(number, modulus).remainder;
  }

  // The modulus less one. `max_ + 1` wraps to zero for 2^64, which is right for sums and products.
  std::uint64_t max_ = 0;
};

namespace detail {

/// `Modulus::max`, under a name that is safe from the macro of <windows.h>.
[[nodiscard]] constexpr std::uint64_t largest(Modulus modulus) noexcept { return (modulus.max)(); }

}  // namespace detail

[[nodiscard]] inline std::string to_string(Modulus modulus) {
  const bool fits = detail::largest(modulus) < ~std::uint64_t{0};
  return fits ? std::to_string(detail::largest(modulus) + 1) : "18446744073709551616";
}

}  // namespace gridwit::lcg
