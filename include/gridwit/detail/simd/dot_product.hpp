// The step of an 8-bit neural network: VNNI's dot product of four bytes in each 32-bit lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/vector.hpp>

namespace gridwit::detail::simd {

/// Adds to each lane of `sums` the products of its four unsigned bytes in `inputs` with its four
/// signed bytes in `weights`. Precondition: any two products add up to a signed 16-bit number.
///
/// This plain form works in 16-bit lanes: `& 0xFF` takes an unsigned byte, and a shift up and back
/// down takes a signed one. The same shifts then add the two 16-bit sums of each 32-bit lane.
template <std::size_t Bytes>
GRIDWIT_INLINE void add_dot_products(Vector<std::int32_t, Bytes>& sums,
                                     const Vector<std::int32_t, Bytes>& inputs,
                                     const Vector<std::int32_t, Bytes>& weights) {
  const auto x = inputs.template as<std::int16_t>();
  const auto w = weights.template as<std::int16_t>();
  const auto pairs =
      ((x & 0xFF) * (w << 8 >> 8) + ((x >> 8) & 0xFF) * (w >> 8)).template as<std::int32_t>();
  sums = sums + (pairs << 16 >> 16) + (pairs >> 16);
}

#if GRIDWIT_X86_KERNELS
GRIDWIT_TARGET_AVX2 inline void add_dot_products(Vector<std::int32_t, 32>& sums,
                                                 const Vector<std::int32_t, 32>& inputs,
                                                 const Vector<std::int32_t, 32>& weights) {
  const auto pairs =
      __builtin_ia32_pmaddubsw256(Raw<char, 32>(inputs.raw), Raw<char, 32>(weights.raw));
  sums.raw += __builtin_ia32_pmaddwd256(pairs, Raw<short, 32>{} + 1);
}

GRIDWIT_TARGET_AVX512 inline void add_dot_products(Vector<std::int32_t, 64>& sums,
                                                   const Vector<std::int32_t, 64>& inputs,
                                                   const Vector<std::int32_t, 64>& weights) {
  __asm__("vpdpbusd {%2, %1, %0|%0, %1, %2}" : "+v"(sums.raw) : "v"(inputs.raw), "v"(weights.raw));
}
#endif

}  // namespace gridwit::detail::simd
