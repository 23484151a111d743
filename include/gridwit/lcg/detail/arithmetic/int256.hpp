// A signed integer of 256 bits, with the few operations that lattice reduction and `find_constants`
// need. Boost has one, but a contest bundle cannot include Boost.
#pragma once

#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/wide.hpp>

namespace gridwit::lcg::detail {

/// In two's complement: the value is the sum of limbs[i] * 2^(64 i), less 2^256 if the top bit is
/// set. Arithmetic wraps, so a result that fits is right even after an overflow on the way.
struct Int256 {
  static constexpr std::size_t limb_count = 4;

  /// Least significant first, so `Int256{n}` is the unsigned 64-bit number n.
  std::array<std::uint64_t, limb_count> limbs{};

  [[nodiscard]] constexpr bool is_negative() const noexcept { return limbs.back() >> 63U != 0; }

  /// Whether it is from 0 to 2^64 - 1, and so equals `limbs[0]`.
  [[nodiscard]] constexpr bool is_word() const noexcept {
    return (limbs[1] | limbs[2] | limbs[3]) == 0;
  }

  /// Adds factor * other: one row of long multiplication.
  constexpr void add_product(std::uint64_t factor, const Int256& other) noexcept {
    std::uint64_t carry = 0;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < limb_count; ++i) {
      const auto [high, low] = gridwit::detail::multiply_wide(factor, other.limbs[i], carry);
      limbs[i] += low;
      carry = high + (limbs[i] < low ? 1 : 0);
    }
  }

  /// Takes away factor * other.
  constexpr void subtract_product(std::uint64_t factor, const Int256& other) noexcept {
    std::uint64_t borrow = 0;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < limb_count; ++i) {
      const auto [high, low] = gridwit::detail::multiply_wide(factor, other.limbs[i], borrow);
      borrow = high + (limbs[i] < low ? 1 : 0);
      limbs[i] -= low;
    }
  }

  friend constexpr Int256 operator+(Int256 left, const Int256& right) noexcept {
    left.add_product(1, right);
    return left;
  }

  friend constexpr Int256 operator-(Int256 left, const Int256& right) noexcept {
    left.subtract_product(1, right);
    return left;
  }

  friend constexpr Int256 operator-(const Int256& number) noexcept { return Int256{} - number; }

  GRIDWIT_NOINLINE friend constexpr Int256 operator*(const Int256& left,
                                                     const Int256& right) noexcept {
    Int256 product;
    for (std::size_t i = limb_count; i-- > 0;) {  // Horner's rule, in base 2^64.
      product = {{0, product.limbs[0], product.limbs[1], product.limbs[2]}};
      if (left.limbs[i] != 0) {
        product.add_product(left.limbs[i], right);
      }
    }
    return product;
  }

  friend constexpr bool operator==(const Int256&, const Int256&) = default;
};

[[nodiscard]] constexpr Int256 magnitude(const Int256& number) noexcept {
  return number.is_negative() ? -number : number;
}

/// Within a few units in the last place.
[[nodiscard]] inline double to_double(const Int256& number) noexcept {
  const auto low = static_cast<std::int64_t>(number.limbs[0]);
  const std::uint64_t sign = low < 0 ? ~std::uint64_t{0} : 0;
  if (number.limbs[1] == sign && number.limbs[2] == sign && number.limbs[3] == sign) {
    return static_cast<double>(low);  // It fits in 64 bits, as most do.
  }
  double sum = 0;
  double weight = 1;
  for (const std::uint64_t limb : magnitude(number).limbs) {
    sum += static_cast<double>(limb) * weight;
    weight *= 0x1p64;
  }
  return number.is_negative() ? -sum : sum;
}

/// Exact, except that a fraction is dropped.
[[nodiscard]] inline Int256 to_int256(double number) noexcept {
  double rest = std::abs(number);
  assert(rest < 0x1p255);
  Int256 result;
  double weight = 0x1p192;
  // No step rounds: each scales by a power of two, or takes the leading bits off a double.
  for (std::size_t i = Int256::limb_count; i-- > 0; weight /= 0x1p64) {
    result.limbs[i] = static_cast<std::uint64_t>(rest / weight);
    rest -= static_cast<double>(result.limbs[i]) * weight;
  }
  return number < 0 ? -result : result;
}

struct Int256Division {
  Int256 quotient;
  Int256 remainder;
};

/// Division of a number that is not negative by one that is positive.
[[nodiscard]] inline Int256Division divide(const Int256& dividend, const Int256& divisor) noexcept {
  assert(!dividend.is_negative() && !divisor.is_negative() && divisor != Int256{});
  if (divisor.is_word()) {  // Short division, a limb at a time.
    Int256 quotient;
    std::uint64_t rest = 0;
    for (std::size_t i = Int256::limb_count; i-- > 0;) {
      if (rest == 0 && dividend.limbs[i] == 0) {
        continue;
      }
      const auto step = gridwit::detail::divide_wide({rest, dividend.limbs[i]}, divisor.limbs[0]);
      quotient.limbs[i] = step.quotient;
      rest = step.remainder;
    }
    return {quotient, Int256{rest}};
  }
  // Long division in which floating point guesses some 48 bits of the quotient at a time. The guess
  // is scaled down by more than its error, so the remainder never goes below zero.
  // Invariant: dividend = quotient * divisor + remainder.
  Int256Division result{{}, dividend};
  while (!(result.remainder - divisor).is_negative()) {
    const double guess = to_double(result.remainder) / to_double(divisor) * (1 - 0x1p-48);
    const Int256 part = guess < 1 ? Int256{1} : to_int256(guess);
    result = {result.quotient + part, result.remainder - part * divisor};
  }
  return result;
}

}  // namespace gridwit::lcg::detail
