// Several 64-bit numbers side by side in a vector register. Code written over `Lanes64` compiles to
// AVX-512, to AVX2, or to plain words one at a time.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/core/kernel.hpp>

#if GRIDWIT_X86_KERNELS
#include <immintrin.h>
#endif

namespace gridwit::detail {

/// Bit i stands for lane i. Bits past the last lane are ignored.
using LaneMask = unsigned;

/// The few operations that differ between kernels. Vectors go by reference, since the rules for
/// passing them by value differ too.
template <Kernel K>
struct Instructions {
  using Vector = std::uint64_t;

  static void fill(Vector& a, std::uint64_t word) noexcept { a = word; }
  static LaneMask nonzero(const Vector& a) noexcept { return a != 0 ? 1 : 0; }
  static void blend(Vector& a, LaneMask mask, const Vector& b) noexcept {
    a ^= (a ^ b) & (0 - Vector{mask & 1U});
  }
  static void count_bits(Vector& a) noexcept { a = static_cast<Vector>(std::popcount(a)); }
};

#if GRIDWIT_X86_KERNELS
template <>
struct Instructions<Kernel::avx2> {
  using Vector = std::uint64_t __attribute__((vector_size(32)));

  GRIDWIT_TARGET_AVX2 static void fill(Vector& a, std::uint64_t word) noexcept {
    a = Vector{} + word;
  }
  GRIDWIT_TARGET_AVX2 static LaneMask nonzero(const Vector& a) noexcept {
    return static_cast<LaneMask>(_mm256_movemask_pd(__m256d(a == 0))) ^ 0xFU;
  }
  GRIDWIT_TARGET_AVX2 static void blend(Vector& a, LaneMask mask, const Vector& b) noexcept {
    const Vector signs = (Vector{} + mask) << Vector{63, 62, 61, 60};
    a = Vector(_mm256_blendv_pd(__m256d(a), __m256d(b), __m256d(signs)));
  }
  GRIDWIT_TARGET_AVX2 static void count_bits(Vector& a) noexcept {
    const __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    constexpr std::uint64_t nibbles = 0x0F0F0F0F0F0F0F0F;
    const __m256i counts = _mm256_shuffle_epi8(table, __m256i(a & nibbles)) +
                           _mm256_shuffle_epi8(table, __m256i((a >> 4) & nibbles));
    a = Vector(_mm256_sad_epu8(counts, __m256i{}));
  }
};

template <>
struct Instructions<Kernel::avx512> {
  using Vector = std::uint64_t __attribute__((vector_size(64)));

  GRIDWIT_TARGET_AVX512 static void fill(Vector& a, std::uint64_t word) noexcept {
    a = Vector{} + word;
  }
  GRIDWIT_TARGET_AVX512 static LaneMask nonzero(const Vector& a) noexcept {
    return _mm512_test_epi64_mask(__m512i(a), __m512i(a));
  }
  GRIDWIT_TARGET_AVX512 static void blend(Vector& a, LaneMask mask, const Vector& b) noexcept {
    a = Vector(_mm512_mask_blend_epi64(static_cast<__mmask8>(mask), __m512i(a), __m512i(b)));
  }
  GRIDWIT_TARGET_AVX512 static void count_bits(Vector& a) noexcept {
    a = Vector(_mm512_popcnt_epi64(__m512i(a)));
  }
};
#endif

/// A 64-bit word in each lane. Arithmetic wraps around, so it serves for signed numbers too.
template <Kernel K>
class Lanes64 {
  using Vector = typename Instructions<K>::Vector;

 public:
  static constexpr std::size_t size = sizeof(Vector) / 8;

  GRIDWIT_INLINE Lanes64() noexcept : vector_{} {}
  /// The same number in every lane.
  template <std::integral Integer>
  GRIDWIT_INLINE Lanes64(Integer value) noexcept {  // NOLINT(google-explicit-constructor)
    Instructions<K>::fill(vector_, static_cast<std::uint64_t>(value));
  }

  GRIDWIT_INLINE static Lanes64 load(const std::uint64_t* words) noexcept {
    Lanes64 lanes;
    std::memcpy(&lanes.vector_, words, sizeof(Vector));
    return lanes;
  }
  GRIDWIT_INLINE void store(std::uint64_t* words) const noexcept {
    std::memcpy(words, &vector_, sizeof(Vector));
  }

  [[nodiscard]] GRIDWIT_INLINE LaneMask any() const noexcept {
    return Instructions<K>::nonzero(vector_);
  }
  [[nodiscard]] GRIDWIT_INLINE Lanes64 count() const noexcept {
    Lanes64 counts = *this;
    Instructions<K>::count_bits(counts.vector_);
    return counts;
  }

  /// `a` in the lanes of `mask`, and `b` in the others.
  GRIDWIT_INLINE friend Lanes64 select(LaneMask mask, const Lanes64& a, const Lanes64& b) noexcept {
    Lanes64 result = b;
    Instructions<K>::blend(result.vector_, mask, a.vector_);
    return result;
  }
  /// Compares small signed numbers.
  GRIDWIT_INLINE friend LaneMask operator<(const Lanes64& a, const Lanes64& b) noexcept {
    return ((a - b) >> 63).any();
  }

  // clang-format off
  GRIDWIT_INLINE friend Lanes64 operator&(const Lanes64& a, const Lanes64& b) noexcept { return {{}, a.vector_ & b.vector_}; }
  GRIDWIT_INLINE friend Lanes64 operator|(const Lanes64& a, const Lanes64& b) noexcept { return {{}, a.vector_ | b.vector_}; }
  GRIDWIT_INLINE friend Lanes64 operator^(const Lanes64& a, const Lanes64& b) noexcept { return {{}, a.vector_ ^ b.vector_}; }
  GRIDWIT_INLINE friend Lanes64 operator+(const Lanes64& a, const Lanes64& b) noexcept { return {{}, a.vector_ + b.vector_}; }
  GRIDWIT_INLINE friend Lanes64 operator-(const Lanes64& a, const Lanes64& b) noexcept { return {{}, a.vector_ - b.vector_}; }
  GRIDWIT_INLINE friend Lanes64 operator*(const Lanes64& a, const Lanes64& b) noexcept { return {{}, a.vector_ * b.vector_}; }
  GRIDWIT_INLINE friend Lanes64 operator~(const Lanes64& a) noexcept { return {{}, ~a.vector_}; }
  GRIDWIT_INLINE friend Lanes64 operator<<(const Lanes64& a, int n) noexcept { return {{}, a.vector_ << n}; }
  GRIDWIT_INLINE friend Lanes64 operator>>(const Lanes64& a, int n) noexcept { return {{}, a.vector_ >> n}; }
  // clang-format on

 private:
  struct Raw {};
  GRIDWIT_INLINE Lanes64(Raw /*tag*/, const Vector& vector) noexcept : vector_(vector) {}

  Vector vector_;
};

}  // namespace gridwit::detail
