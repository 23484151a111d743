// What unsigned 32-bit lanes need beyond their operators: wide products, table look-ups and a test
// of their top bits.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/vector.hpp>

// GCC and clang give most of these instructions different built-ins, so this header pays for
// theirs.
#if GRIDWIT_X86_KERNELS
#include <immintrin.h>
#elif GRIDWIT_GNU && defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace gridwit::detail::simd {

template <std::size_t Bytes>
using Words = Vector<std::uint32_t, Bytes>;

template <class V>
concept WordVector = std::same_as<V, Words<sizeof(V)>>;

namespace isa {

template <std::size_t Bytes>
GRIDWIT_INLINE void multiply_high(Words<Bytes>& a, const Words<Bytes>& b) noexcept {
  for (std::size_t i = 0; i < Bytes / 4; ++i) {
    a.raw[i] = static_cast<std::uint32_t>((std::uint64_t{a[i]} * b[i]) >> 32U);
  }
}
template <std::size_t Bytes>
GRIDWIT_INLINE void gather(Words<Bytes>& index, const std::uint32_t* table) noexcept {
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < Bytes / 4; ++i) {
    index.raw[i] = table[index[i]];
  }
}
template <std::size_t Bytes>
GRIDWIT_INLINE void permute(Words<Bytes>& index, const std::uint32_t* table) noexcept {
  gather(index, table);
}
template <std::size_t Bytes>
GRIDWIT_INLINE bool any_top_bit(const Words<Bytes>& a) noexcept {
  std::uint32_t all = 0;
  for (std::size_t i = 0; i < Bytes / 4; ++i) {
    all |= a[i];
  }
  return (all >> 31U) != 0;
}

// x86 multiplies only the even lanes, into 64 bits each. So the odd lanes are shifted down for a
// second product, and the high halves of the two are then interleaved.
#if GRIDWIT_GNU && defined(__SSE2__)
GRIDWIT_INLINE void multiply_high(Words<16>& a, const Words<16>& b) noexcept {
  using Raw = decltype(a.raw);
  const __m128i even = _mm_mul_epu32(__m128i(a.raw), __m128i(b.raw));
  const __m128i odd =
      _mm_mul_epu32(_mm_srli_epi64(__m128i(a.raw), 32), _mm_srli_epi64(__m128i(b.raw), 32));
  a.raw = Raw(_mm_srli_epi64(even, 32)) | (Raw(odd) & Raw{0, ~0U, 0, ~0U});
}
#endif

#if GRIDWIT_X86_KERNELS
GRIDWIT_TARGET_AVX2 inline void multiply_high(Words<32>& a, const Words<32>& b) noexcept {
  const __m256i even = _mm256_mul_epu32(__m256i(a.raw), __m256i(b.raw));
  const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(__m256i(a.raw), 32),
                                       _mm256_srli_epi64(__m256i(b.raw), 32));
  a.raw = Words<32>::Raw(_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA));
}
GRIDWIT_TARGET_AVX2 inline void gather(Words<32>& index, const std::uint32_t* table) noexcept {
  index.raw = Words<32>::Raw(
      _mm256_i32gather_epi32(reinterpret_cast<const int*>(table), __m256i(index.raw), 4));
}
// Looks in both halves of the table, and lets bit 3 of the index choose.
GRIDWIT_TARGET_AVX2 inline void permute(Words<32>& index, const std::uint32_t* table) noexcept {
  const auto* halves = reinterpret_cast<const __m256i*>(table);
  const __m256i low = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves), __m256i(index.raw));
  const __m256i high =
      _mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves + 1), __m256i(index.raw));
  index.raw = Words<32>::Raw(_mm256_blendv_ps(__m256(low), __m256(high), __m256(index.raw << 28U)));
}
GRIDWIT_TARGET_AVX2 inline bool any_top_bit(const Words<32>& a) noexcept {
  return _mm256_movemask_ps(__m256(a.raw)) != 0;
}

// The forms that take a mask spare GCC's false warnings about the plain ones.
GRIDWIT_TARGET_AVX512 inline void multiply_high(Words<64>& a, const Words<64>& b) noexcept {
  const __m512i even = _mm512_maskz_mul_epu32(0xFF, __m512i(a.raw), __m512i(b.raw));
  const __m512i odd =
      _mm512_maskz_mul_epu32(0xFF, _mm512_maskz_srli_epi64(0xFF, __m512i(a.raw), 32),
                             _mm512_maskz_srli_epi64(0xFF, __m512i(b.raw), 32));
  a.raw = Words<64>::Raw(_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_CDAB));
}
// Two halves are as fast as the whole, whose macro does not compile cleanly at -O0.
GRIDWIT_TARGET_AVX512 inline void gather(Words<64>& index, const std::uint32_t* table) noexcept {
  const auto* words = reinterpret_cast<const int*>(table);
  auto* halves = reinterpret_cast<__m256i*>(&index.raw);
  halves[0] = _mm256_i32gather_epi32(words, halves[0], 4);
  halves[1] = _mm256_i32gather_epi32(words, halves[1], 4);
}
GRIDWIT_TARGET_AVX512 inline void permute(Words<64>& index, const std::uint32_t* table) noexcept {
  index.raw = Words<64>::Raw(
      _mm512_maskz_permutexvar_epi32(0xFFFF, __m512i(index.raw), _mm512_loadu_si512(table)));
}
GRIDWIT_TARGET_AVX512 inline bool any_top_bit(const Words<64>& a) noexcept {
  return _mm512_movepi32_mask(__m512i(a.raw)) != 0;
}
#endif

}  // namespace isa

using isa::any_top_bit;

/// The bits of `yes` where `mask` has a one, and those of `no` elsewhere.
template <std::size_t Bytes>
GRIDWIT_INLINE Words<Bytes> bit_select(const Words<Bytes>& mask,
                                       const std::type_identity_t<Words<Bytes>>& yes,
                                       const std::type_identity_t<Words<Bytes>>& no) noexcept {
  return no ^ (mask & (yes ^ no));
}

/// The upper half of each 64-bit product.
template <std::size_t Bytes>
GRIDWIT_INLINE Words<Bytes> multiply_high(const Words<Bytes>& a,
                                          const std::type_identity_t<Words<Bytes>>& b) noexcept {
  Words<Bytes> result = a;
  isa::multiply_high(result, b);
  return result;
}

/// `table[lane]` for each lane.
template <std::size_t Bytes>
GRIDWIT_INLINE Words<Bytes> gather(const std::uint32_t* table, const Words<Bytes>& index) noexcept {
  Words<Bytes> result = index;
  isa::gather(result, table);
  return result;
}

/// The same, and much faster, for a table of exactly 16 words.
template <std::size_t Bytes>
GRIDWIT_INLINE Words<Bytes> permute(const std::uint32_t* table,
                                    const Words<Bytes>& index) noexcept {
  Words<Bytes> result = index;
  isa::permute(result, table);
  return result;
}

}  // namespace gridwit::detail::simd
