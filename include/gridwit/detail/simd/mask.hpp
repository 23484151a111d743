// Conditions on 64-bit lanes. A mask is a vector with all ones in the lanes where its condition
// holds, and zero in the others, so `&`, `|` and `~` combine masks and apply them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/vector.hpp>

namespace gridwit::detail::simd {

template <std::size_t Bytes>
using Mask = Vector<std::uint64_t, Bytes>;

/// The lanes that are below zero, if read as signed.
template <std::size_t Bytes>
GRIDWIT_INLINE Mask<Bytes> negative(const Mask<Bytes>& a) {
  return 0 - (a >> 63);
}

template <std::size_t Bytes>
GRIDWIT_INLINE void mark_nonzero(Mask<Bytes>& a) {
  a = negative(a | (0 - a));
}

/// Bit i stands for lane i of `mask`.
template <std::size_t Bytes>
GRIDWIT_INLINE unsigned bits_of(const Mask<Bytes>& mask) {
  unsigned bits = 0;
  for (std::size_t i = 0; i < Bytes / 8; ++i) {
    bits |= static_cast<unsigned>(mask[i]) & (1U << i);
  }
  return bits;
}

#if GRIDWIT_X86_KERNELS
GRIDWIT_TARGET_AVX2 inline void mark_nonzero(Mask<32>& a) { a.raw = Mask<32>::Raw(a.raw != 0); }
GRIDWIT_TARGET_AVX512 inline void mark_nonzero(Mask<64>& a) { a.raw = Mask<64>::Raw(a.raw != 0); }

GRIDWIT_TARGET_AVX2 inline unsigned bits_of(const Mask<32>& mask) {
  return static_cast<unsigned>(__builtin_ia32_movmskpd256(Raw<double, 32>(mask.raw)));
}
GRIDWIT_TARGET_AVX512 inline unsigned bits_of(const Mask<64>& mask) {
  return __builtin_ia32_cvtq2mask512(Raw<long long, 64>(mask.raw));
}
#endif

/// The lanes that are not zero.
template <std::size_t Bytes>
GRIDWIT_INLINE Mask<Bytes> nonzero(const Mask<Bytes>& a) {
  Mask<Bytes> mask = a;
  mark_nonzero(mask);
  return mask;
}

}  // namespace gridwit::detail::simd
