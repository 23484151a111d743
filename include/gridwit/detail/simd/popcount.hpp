// Counts the set bits of each 64-bit lane.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/vector.hpp>

namespace gridwit::detail::simd {
namespace isa {

template <std::size_t Bytes>
GRIDWIT_INLINE void popcount(Vector<std::uint64_t, Bytes>& a) {
  for (std::size_t i = 0; i < Bytes / 8; ++i) {
    a.raw[i] = static_cast<std::uint64_t>(std::popcount(a[i]));
  }
}

#if GRIDWIT_X86_KERNELS
// Mula's method: look up each nibble's count in a table of 16 bytes, and add up the bytes.
GRIDWIT_TARGET_AVX2 inline void popcount(Vector<std::uint64_t, 32>& a) {
  using Bytes = Raw<char, 32>;
  constexpr std::uint64_t low = 0x0302020102010100;   // the counts of 7 down to 0
  constexpr std::uint64_t high = 0x0403030203020201;  // and of 15 down to 8
  constexpr std::uint64_t nibbles = 0x0F0F0F0F0F0F0F0F;
  const auto table = Bytes(decltype(a.raw){low, high, low, high});
  const Bytes counts = __builtin_ia32_pshufb256(table, Bytes(a.raw & nibbles)) +
                       __builtin_ia32_pshufb256(table, Bytes((a.raw >> 4) & nibbles));
  a.raw = decltype(a.raw)(__builtin_ia32_psadbw256(counts, Bytes{}));
}

GRIDWIT_TARGET_AVX512 inline void popcount(Vector<std::uint64_t, 64>& a) {
  __asm__("vpopcntq %0, %0" : "+v"(a.raw));
}
#endif

}  // namespace isa

template <std::size_t Bytes>
GRIDWIT_INLINE Vector<std::uint64_t, Bytes> popcount(const Vector<std::uint64_t, Bytes>& a) {
  Vector<std::uint64_t, Bytes> counts = a;
  isa::popcount(counts);
  return counts;
}

}  // namespace gridwit::detail::simd
