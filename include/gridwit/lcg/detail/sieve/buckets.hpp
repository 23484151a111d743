// Cuts the residues of a divisor into 128 equal buckets, and finds a number's without dividing.
//
// The fractional part of n / d is (n mod d) / d. In fixed point that is a multiplication by the
// reciprocal of d, from which the whole part overflows away (Lemire, Kaser and Kurz, "Faster
// remainder by direct computation", 2019):
//
//     bit 63     57 56                                0
//        | bucket  |  the place within the bucket      |     (n mod d) / d, in units of 2^-64
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/lcg/modulus.hpp>

namespace gridwit::lcg::detail {

class Buckets {
 public:
  static constexpr unsigned index_bits = 7;
  static constexpr std::size_t count = std::size_t{1} << index_bits;
  /// A fraction is never too large, and is too small by less than this: by under 1 for the rounded
  /// reciprocal, and by under 1 for the rounded product.
  static constexpr std::uint64_t max_error = 2;

  explicit Buckets(Modulus divisor) {
    if (divisor.is_power_of_two()) {
      reciprocal_.high = largest(divisor) == 0 ? 0 : std::uint64_t{1} << (64 - divisor.bits());
      return;
    }
    const std::uint64_t d = largest(divisor) + 1;
    const auto high = gridwit::detail::divide_wide({1, 0}, d);
    reciprocal_ = {high.quotient, gridwit::detail::divide_wide({high.remainder, 0}, d).quotient};
  }

  /// (number mod divisor) / divisor, in units of 2^-64.
  [[nodiscard]] GRIDWIT_INLINE std::uint64_t fraction_of(std::uint64_t number) const noexcept {
    return number * reciprocal_.high + gridwit::detail::multiply_wide(number, reciprocal_.low).high;
  }

  [[nodiscard]] GRIDWIT_INLINE static std::size_t bucket_at(std::uint64_t fraction) noexcept {
    return static_cast<std::size_t>(fraction >> (64 - index_bits));
  }

  /// A number at the very start of a bucket may get the bucket before.
  [[nodiscard]] GRIDWIT_INLINE std::size_t bucket_of(std::uint64_t number) const noexcept {
    return bucket_at(fraction_of(number));
  }

 private:
  gridwit::detail::Wide reciprocal_;  // 2^128 / divisor, rounded down, mod 2^128.
};

}  // namespace gridwit::lcg::detail
