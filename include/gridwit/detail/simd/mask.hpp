// Conditions on 64-bit lanes, held as a bit for each lane so that plain integer code combines them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/intrinsics.hpp>

namespace gridwit::detail::simd {

/// Bit i stands for lane i. Bits past the last lane are ignored.
using LaneMask = unsigned;

/// The lanes that are not zero.
template <std::size_t Bytes>
GRIDWIT_INLINE LaneMask nonzero(const Vector<std::uint64_t, Bytes>& a) noexcept {
  LaneMask mask = 0;
  for (std::size_t i = 0; i < Bytes / 8; ++i) {
    mask |= LaneMask{a[i] != 0} << i;
  }
  return mask;
}

/// Copies the lanes of `mask` from `b` into `a`.
template <std::size_t Bytes>
GRIDWIT_INLINE void blend(Vector<std::uint64_t, Bytes>& a, LaneMask mask,
                          const Vector<std::uint64_t, Bytes>& b) noexcept {
  static_assert(Bytes <= 16, "A wider register has an overload of its own.");
  constexpr std::uint64_t ones = UINT64_MAX;
  static constexpr std::uint64_t lanes_of[4][2] = {{0, 0}, {ones, 0}, {0, ones}, {ones, ones}};
  a = a ^ ((a ^ b) & Vector<std::uint64_t, Bytes>::load(lanes_of[mask % 4]));
}

#if GRIDWIT_X86_KERNELS
GRIDWIT_TARGET_AVX2 inline LaneMask nonzero(const Vector<std::uint64_t, 32>& a) noexcept {
  return static_cast<LaneMask>(_mm256_movemask_pd(__m256d(a.raw == 0))) ^ 0xFU;
}
GRIDWIT_TARGET_AVX2 inline void blend(Vector<std::uint64_t, 32>& a, LaneMask mask,
                                      const Vector<std::uint64_t, 32>& b) noexcept {
  using Raw = decltype(a.raw);
  const Raw signs = (Raw{} + mask) << Raw{63, 62, 61, 60};
  a.raw = Raw(_mm256_blendv_pd(__m256d(a.raw), __m256d(b.raw), __m256d(signs)));
}

GRIDWIT_TARGET_AVX512 inline LaneMask nonzero(const Vector<std::uint64_t, 64>& a) noexcept {
  return _mm512_test_epi64_mask(__m512i(a.raw), __m512i(a.raw));
}
GRIDWIT_TARGET_AVX512 inline void blend(Vector<std::uint64_t, 64>& a, LaneMask mask,
                                        const Vector<std::uint64_t, 64>& b) noexcept {
  a.raw = decltype(a.raw)(
      _mm512_mask_blend_epi64(static_cast<__mmask8>(mask), __m512i(a.raw), __m512i(b.raw)));
}
#endif

/// `a` in the lanes of `mask`, and `b` in the others.
template <std::size_t Bytes>
GRIDWIT_INLINE Vector<std::uint64_t, Bytes> select(LaneMask mask,
                                                   const Vector<std::uint64_t, Bytes>& a,
                                                   const Vector<std::uint64_t, Bytes>& b) noexcept {
  Vector<std::uint64_t, Bytes> result = b;
  blend(result, mask, a);
  return result;
}

/// The lanes that are below zero, if read as signed.
template <std::size_t Bytes>
GRIDWIT_INLINE LaneMask negative(const Vector<std::uint64_t, Bytes>& a) noexcept {
  return nonzero(a >> 63);
}

}  // namespace gridwit::detail::simd
