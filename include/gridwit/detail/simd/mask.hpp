// Conditions on 64-bit lanes, held as a bit for each lane so that plain integer code combines them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/vector.hpp>

namespace gridwit::detail::simd {

/// Bit i stands for lane i. Bits past the last lane are ignored.
using LaneMask = unsigned;

/// The lanes that are not zero.
template <std::size_t Bytes>
GRIDWIT_INLINE LaneMask nonzero(const Vector<std::uint64_t, Bytes>& a) {
  LaneMask mask = 0;
  for (std::size_t i = 0; i < Bytes / 8; ++i) {
    mask |= LaneMask{a[i] != 0} << i;
  }
  return mask;
}

/// Copies the lanes of `mask` from `b` into `a`.
template <std::size_t Bytes>
GRIDWIT_INLINE void blend(Vector<std::uint64_t, Bytes>& a, LaneMask mask,
                          const Vector<std::uint64_t, Bytes>& b) {
  static_assert(Bytes <= 16, "A wider register has an overload of its own.");
  constexpr std::uint64_t ones = UINT64_MAX;
  static constexpr std::uint64_t lanes_of[4][2] = {{0, 0}, {ones, 0}, {0, ones}, {ones, ones}};
  a = a ^ ((a ^ b) & Vector<std::uint64_t, Bytes>::load(lanes_of[mask % 4]));
}

#if GRIDWIT_X86_KERNELS
GRIDWIT_TARGET_AVX2 inline LaneMask nonzero(const Vector<std::uint64_t, 32>& a) {
  return static_cast<LaneMask>(__builtin_ia32_movmskpd256(Raw<double, 32>(a.raw == 0))) ^ 0xFU;
}
// The blend goes by the sign of each lane, so bit i of the mask is shifted there.
GRIDWIT_TARGET_AVX2 inline void blend(Vector<std::uint64_t, 32>& a, LaneMask mask,
                                      const Vector<std::uint64_t, 32>& b) {
  using Words = Raw<std::uint64_t, 32>;
  using Reals = Raw<double, 32>;
  const Words signs = (Words{} + mask) << Words{63, 62, 61, 60};
  a.raw = Words(__builtin_ia32_blendvpd256(Reals(a.raw), Reals(b.raw), Reals(signs)));
}

GRIDWIT_TARGET_AVX512 inline LaneMask nonzero(const Vector<std::uint64_t, 64>& a) {
  constexpr int not_equal = 4;
  return __builtin_ia32_cmpq512_mask(Raw<long long, 64>(a.raw), Raw<long long, 64>{}, not_equal,
                                     0xFF);
}
GRIDWIT_TARGET_AVX512 inline void blend(Vector<std::uint64_t, 64>& a, LaneMask mask,
                                        const Vector<std::uint64_t, 64>& b) {
  using Words = Raw<long long, 64>;
  const auto bits = static_cast<unsigned char>(mask);
#ifdef __clang__
  a.raw = decltype(a.raw)(__builtin_ia32_selectq_512(bits, Words(b.raw), Words(a.raw)));
#else
  a.raw = decltype(a.raw)(__builtin_ia32_blendmq_512_mask(Words(a.raw), Words(b.raw), bits));
#endif
}
#endif

/// `a` in the lanes of `mask`, and `b` in the others.
template <std::size_t Bytes>
GRIDWIT_INLINE Vector<std::uint64_t, Bytes> select(LaneMask mask,
                                                   const Vector<std::uint64_t, Bytes>& a,
                                                   const Vector<std::uint64_t, Bytes>& b) {
  Vector<std::uint64_t, Bytes> result = b;
  blend(result, mask, a);
  return result;
}

/// The lanes that are below zero, if read as signed.
template <std::size_t Bytes>
GRIDWIT_INLINE LaneMask negative(const Vector<std::uint64_t, Bytes>& a) {
  return nonzero(a >> 63);
}

}  // namespace gridwit::detail::simd
