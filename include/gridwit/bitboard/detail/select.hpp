// Select, the inverse of counting: where the nth set bit is.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/bitboard/bits.hpp>

namespace gridwit::detail {

/// The index of the set bit that has `n` set bits below it. Its byte is found without a branch, by
/// comparing `n` with all eight running totals at once. For n = 4, with the lowest byte first:
///
///     bits in each byte    2  0  1  3  0  0  2  0
///     running totals       2  2  3  6  6  6  8  8
///     totals <= n          1  1  1  0  0  0  0  0     three bytes are passed, and they hold 3 bits
[[nodiscard]] constexpr int select_bit(std::uint64_t word, int n) noexcept {
  assert(n >= 0 && n < std::popcount(word));
  // In a product with this, each byte is the sum of the bytes up to it.
  constexpr std::uint64_t ones = 0x0101010101010101;
  const std::uint64_t in_pairs = word - (word >> 1U & 0x55 * ones);
  const std::uint64_t in_nibbles = (in_pairs & 0x33 * ones) + (in_pairs >> 2U & 0x33 * ones);
  const std::uint64_t totals = ((in_nibbles + (in_nibbles >> 4U)) & 0x0F * ones) * ones;
  const std::uint64_t passed = ((0x80 + static_cast<unsigned>(n)) * ones - totals) >> 7U & ones;
  const int start = 8 * static_cast<int>(passed * ones >> 56U);

  std::uint64_t rest = word >> start;
  for (n -= static_cast<int>(totals << 8U >> start & 0xFFU); n > 0; --n) {
    rest &= rest - 1;
  }
  return start + std::countr_zero(rest);
}

template <int Width>
[[nodiscard]] constexpr int select_bit(const Bits<Width>& bits, int n) noexcept {
  std::size_t i = 0;
  for (; i + 1 < Bits<Width>::word_count && n >= std::popcount(bits.words()[i]); ++i) {
    n -= std::popcount(bits.words()[i]);
  }
  return static_cast<int>(i * 64) + select_bit(bits.words()[i], n);
}

}  // namespace gridwit::detail
