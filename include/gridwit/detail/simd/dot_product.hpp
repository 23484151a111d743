// The step of an 8-bit neural network: VNNI's dot product of four bytes in each 32-bit lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/intrinsics.hpp>

namespace gridwit::detail::simd {

/// Adds to each lane of `sums` the two 16-bit lanes of `pairs` that lie in its place.
template <std::size_t Bytes>
GRIDWIT_INLINE void add_pairs(Vector<std::int32_t, Bytes>& sums,
                              const Vector<std::int16_t, Bytes>& pairs) noexcept {
  const auto both = pairs.template as<std::int32_t>();
  sums = sums + (both << 16 >> 16) + (both >> 16);
}

#if GRIDWIT_GNU && (defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__))
GRIDWIT_INLINE void add_pairs(Vector<std::int32_t, 16>& sums,
                              const Vector<std::int16_t, 16>& pairs) noexcept {
  using Raw = decltype(sums.raw);
#if defined(__SSE2__)
  sums.raw += Raw(_mm_madd_epi16(__m128i(pairs.raw), _mm_set1_epi16(1)));
#elif defined(__ARM_NEON)
  sums.raw += Raw(vpaddlq_s16(int16x8_t(pairs.raw)));
#else
  sums.raw += Raw(wasm_i32x4_extadd_pairwise_i16x8(v128_t(pairs.raw)));
#endif
}
#endif

/// Adds to each lane of `sums` the products of its four unsigned bytes in `inputs` with its four
/// signed bytes in `weights`. Precondition: any two products add up to a signed 16-bit number.
template <std::size_t Bytes>
GRIDWIT_INLINE void add_dot_products(Vector<std::int32_t, Bytes>& sums,
                                     const Vector<std::int32_t, Bytes>& inputs,
                                     const Vector<std::int32_t, Bytes>& weights) noexcept {
  const auto x = inputs.template as<std::int16_t>();
  const auto w = weights.template as<std::int16_t>();
  add_pairs(sums, (x & 0xFF) * (w << 8 >> 8) + ((x >> 8) & 0xFF) * (w >> 8));
}

#if GRIDWIT_X86_KERNELS
GRIDWIT_TARGET_AVX2 inline void add_dot_products(Vector<std::int32_t, 32>& sums,
                                                 const Vector<std::int32_t, 32>& inputs,
                                                 const Vector<std::int32_t, 32>& weights) noexcept {
  const __m256i pairs = _mm256_maddubs_epi16(__m256i(inputs.raw), __m256i(weights.raw));
  sums.raw += decltype(sums.raw)(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

GRIDWIT_TARGET_AVX512 inline void add_dot_products(
    Vector<std::int32_t, 64>& sums, const Vector<std::int32_t, 64>& inputs,
    const Vector<std::int32_t, 64>& weights) noexcept {
  sums.raw = decltype(sums.raw)(
      _mm512_dpbusd_epi32(__m512i(sums.raw), __m512i(inputs.raw), __m512i(weights.raw)));
}
#endif

}  // namespace gridwit::detail::simd
