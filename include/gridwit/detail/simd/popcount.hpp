// Counts the set bits of each 64-bit lane.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/intrinsics.hpp>

namespace gridwit::detail::simd {
namespace isa {

template <std::size_t Bytes>
GRIDWIT_INLINE void popcount(Vector<std::uint64_t, Bytes>& a) noexcept {
  for (std::size_t i = 0; i < Bytes / 8; ++i) {
    a.raw[i] = static_cast<std::uint64_t>(std::popcount(a[i]));
  }
}

#if GRIDWIT_X86_KERNELS
// Mula's method: look up each nibble's count in a table of 16 bytes, and add up the bytes.
GRIDWIT_TARGET_AVX2 inline void popcount(Vector<std::uint64_t, 32>& a) noexcept {
  const __m256i table =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  constexpr std::uint64_t nibbles = 0x0F0F0F0F0F0F0F0F;
  const __m256i counts = _mm256_shuffle_epi8(table, __m256i(a.raw & nibbles)) +
                         _mm256_shuffle_epi8(table, __m256i((a.raw >> 4) & nibbles));
  a.raw = decltype(a.raw)(_mm256_sad_epu8(counts, __m256i{}));
}

GRIDWIT_TARGET_AVX512 inline void popcount(Vector<std::uint64_t, 64>& a) noexcept {
  a.raw = decltype(a.raw)(_mm512_popcnt_epi64(__m512i(a.raw)));
}
#endif

}  // namespace isa

template <std::size_t Bytes>
GRIDWIT_INLINE Vector<std::uint64_t, Bytes> popcount(
    const Vector<std::uint64_t, Bytes>& a) noexcept {
  Vector<std::uint64_t, Bytes> counts = a;
  isa::popcount(counts);
  return counts;
}

}  // namespace gridwit::detail::simd
