// Arithmetic whose intermediate values need 128 bits.
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::detail {

#if GRIDWIT_INT128
__extension__ using NativeWide = unsigned __int128;
#endif

/// high * 2^64 + low.
struct Wide {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  friend constexpr bool operator==(const Wide&, const Wide&) = default;
};

struct Division {
  std::uint64_t quotient = 0;
  std::uint64_t remainder = 0;
};

/// left * right + addend, which always fits.
[[nodiscard]] GRIDWIT_INLINE constexpr Wide multiply_wide(std::uint64_t left, std::uint64_t right,
                                                          std::uint64_t addend = 0) {
#if GRIDWIT_INT128
  const NativeWide product = NativeWide{left} * right + addend;
  return {static_cast<std::uint64_t>(product >> 64U), static_cast<std::uint64_t>(product)};
#else
  constexpr std::uint64_t half = 0xFFFFFFFF;
  const std::uint64_t low = (left & half) * (right & half) + (addend & half);
  const std::uint64_t cross = (left >> 32U) * (right & half) + (low >> 32U) + (addend >> 32U);
  const std::uint64_t middle = (left & half) * (right >> 32U) + (cross & half);
  return {(left >> 32U) * (right >> 32U) + (cross >> 32U) + (middle >> 32U),
          (middle << 32U) | (low & half)};
#endif
}

/// Precondition: `dividend.high < divisor`, so that the quotient fits in 64 bits.
[[nodiscard]] constexpr Division divide_wide(Wide dividend, std::uint64_t divisor) {
  assert(dividend.high < divisor);
#if GRIDWIT_INT128
  const NativeWide value = (NativeWide{dividend.high} << 64U) | dividend.low;
  const auto quotient = static_cast<std::uint64_t>(value / divisor);
  return {quotient, dividend.low - quotient * divisor};
#else
  if (dividend.high == 0) {
    return {dividend.low / divisor, dividend.low % divisor};
  }
  Division result{0, dividend.high};
  for (unsigned bit = 64; bit-- > 0;) {
    const bool overflow = (result.remainder >> 63U) != 0;
    result.remainder = (result.remainder << 1U) | ((dividend.low >> bit) & 1U);
    if (overflow || result.remainder >= divisor) {
      result.remainder -= divisor;
      result.quotient |= std::uint64_t{1} << bit;
    }
  }
  return result;
#endif
}

}  // namespace gridwit::detail
