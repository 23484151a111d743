// A row of 32-bit words that one instruction works on: 1, 8 or 16 of them, by kernel. A hot loop is
// written once, over `Lanes32<K>`, and `with_lanes` compiles it for each instruction set.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/core/kernel.hpp>

#if GRIDWIT_X86_KERNELS
#include <immintrin.h>
#endif

namespace gridwit::mines::detail {

/// Arrays that lanes run over are padded to a multiple of this.
inline constexpr std::size_t max_lanes = 16;

[[nodiscard]] constexpr std::size_t padded_for_lanes(std::size_t words) noexcept {
  return (words + max_lanes - 1) / max_lanes * max_lanes;
}

/// The register type, and the operations that C++ has no operator for. Each takes references and
/// works in place, because the calling conventions for wide registers differ by instruction set.
template <Kernel K>
struct Register {
  using Words = std::uint32_t;

  static void fill(Words& a, std::uint32_t word) noexcept { a = word; }
  static void min(Words& a, const Words& b) noexcept { a = std::min(a, b); }
  static void multiply_high(Words& a, const Words& b) noexcept {
    a = static_cast<Words>((std::uint64_t{a} * b) >> 32U);
  }
  static void gather(Words& index, const std::uint32_t* table) noexcept { index = table[index]; }
  static void permute(Words& index, const std::uint32_t* table) noexcept { index = table[index]; }
  static bool any_top_bit(const Words& a) noexcept { return (a >> 31U) != 0; }
};

#if GRIDWIT_X86_KERNELS

template <>
struct Register<Kernel::avx2> {
  using Words = std::uint32_t __attribute__((vector_size(32)));

  GRIDWIT_TARGET_AVX2 static void fill(Words& a, std::uint32_t word) noexcept {
    a = Words{} + word;
  }
  GRIDWIT_TARGET_AVX2 static void min(Words& a, const Words& b) noexcept {
    a = (Words)_mm256_min_epu32((__m256i)a, (__m256i)b);
  }
  GRIDWIT_TARGET_AVX2 static void multiply_high(Words& a, const Words& b) noexcept {
    const __m256i even = _mm256_mul_epu32((__m256i)a, (__m256i)b);
    const __m256i odd =
        _mm256_mul_epu32(_mm256_srli_epi64((__m256i)a, 32), _mm256_srli_epi64((__m256i)b, 32));
    a = (Words)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
  }
  GRIDWIT_TARGET_AVX2 static void gather(Words& index, const std::uint32_t* table) noexcept {
    index = (Words)_mm256_i32gather_epi32(reinterpret_cast<const int*>(table), (__m256i)index, 4);
  }
  GRIDWIT_TARGET_AVX2 static void permute(Words& index, const std::uint32_t* table) noexcept {
    const auto* halves = reinterpret_cast<const __m256i*>(table);
    const __m256i low = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves), (__m256i)index);
    const __m256i high =
        _mm256_permutevar8x32_epi32(_mm256_loadu_si256(halves + 1), (__m256i)index);
    index = (Words)_mm256_blendv_ps((__m256)low, (__m256)high, (__m256)(index << 28U));
  }
  GRIDWIT_TARGET_AVX2 static bool any_top_bit(const Words& a) noexcept {
    return _mm256_movemask_ps((__m256)a) != 0;
  }
};

// The forms that take a mask spare GCC's false warnings about the plain ones.
template <>
struct Register<Kernel::avx512> {
  using Words = std::uint32_t __attribute__((vector_size(64)));

  GRIDWIT_TARGET_AVX512 static void fill(Words& a, std::uint32_t word) noexcept {
    a = Words{} + word;
  }
  GRIDWIT_TARGET_AVX512 static void min(Words& a, const Words& b) noexcept {
    a = (Words)_mm512_maskz_min_epu32(0xFFFF, (__m512i)a, (__m512i)b);
  }
  GRIDWIT_TARGET_AVX512 static void multiply_high(Words& a, const Words& b) noexcept {
    const __m512i even = _mm512_maskz_mul_epu32(0xFF, (__m512i)a, (__m512i)b);
    const __m512i odd = _mm512_maskz_mul_epu32(0xFF, _mm512_maskz_srli_epi64(0xFF, (__m512i)a, 32),
                                               _mm512_maskz_srli_epi64(0xFF, (__m512i)b, 32));
    a = (Words)_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_CDAB);
  }
  GRIDWIT_TARGET_AVX512 static void gather(Words& index, const std::uint32_t* table) noexcept {
    // Two halves are as fast as the whole, whose macro does not compile cleanly at -O0.
    const auto* words = reinterpret_cast<const int*>(table);
    auto* halves = reinterpret_cast<__m256i*>(&index);
    halves[0] = _mm256_i32gather_epi32(words, halves[0], 4);
    halves[1] = _mm256_i32gather_epi32(words, halves[1], 4);
  }
  GRIDWIT_TARGET_AVX512 static void permute(Words& index, const std::uint32_t* table) noexcept {
    index =
        (Words)_mm512_maskz_permutexvar_epi32(0xFFFF, (__m512i)index, _mm512_loadu_si512(table));
  }
  GRIDWIT_TARGET_AVX512 static bool any_top_bit(const Words& a) noexcept {
    return _mm512_movepi32_mask((__m512i)a) != 0;
  }
};

#endif

/// Arithmetic is unsigned and wraps. A plain word converts to the same value in every lane.
template <Kernel K>
class Lanes32 {
  using Ops = Register<K>;
  using Words = typename Ops::Words;

 public:
  static constexpr std::size_t width = sizeof(Words) / 4;

  // NOLINTNEXTLINE(*-explicit-con*)
  GRIDWIT_INLINE Lanes32(std::uint32_t word = 0) noexcept { Ops::fill(words_, word); }

  GRIDWIT_INLINE static Lanes32 load(const std::uint32_t* from) noexcept {
    Lanes32 lanes;
    std::memcpy(&lanes.words_, from, sizeof(Words));
    return lanes;
  }
  GRIDWIT_INLINE void store(std::uint32_t* to) const noexcept {
    std::memcpy(to, &words_, sizeof(Words));
  }

  // clang-format off
  GRIDWIT_INLINE Lanes32 operator+(const Lanes32& b) const noexcept { return of(words_ + b.words_); }
  GRIDWIT_INLINE Lanes32 operator-(const Lanes32& b) const noexcept { return of(words_ - b.words_); }
  GRIDWIT_INLINE Lanes32 operator*(const Lanes32& b) const noexcept { return of(words_ * b.words_); }
  GRIDWIT_INLINE Lanes32 operator&(const Lanes32& b) const noexcept { return of(words_ & b.words_); }
  GRIDWIT_INLINE Lanes32 operator|(const Lanes32& b) const noexcept { return of(words_ | b.words_); }
  GRIDWIT_INLINE Lanes32 operator^(const Lanes32& b) const noexcept { return of(words_ ^ b.words_); }
  GRIDWIT_INLINE Lanes32 operator>>(const Lanes32& b) const noexcept { return of(words_ >> b.words_); }
  // clang-format on

  /// `yes` in the lanes that are all ones, and `no` in those that are zero.
  [[nodiscard]] GRIDWIT_INLINE Lanes32 select(const Lanes32& yes,
                                              const Lanes32& no) const noexcept {
    return no ^ (*this & (yes ^ no));
  }

  [[nodiscard]] GRIDWIT_INLINE Lanes32 min(const Lanes32& other) const noexcept {
    Lanes32 result = of(words_);
    Ops::min(result.words_, other.words_);
    return result;
  }

  /// The upper half of each 64-bit product.
  [[nodiscard]] GRIDWIT_INLINE Lanes32 multiply_high(const Lanes32& other) const noexcept {
    Lanes32 result = of(words_);
    Ops::multiply_high(result.words_, other.words_);
    return result;
  }

  /// `table[lane]` for each lane.
  [[nodiscard]] GRIDWIT_INLINE Lanes32 look_up(const std::uint32_t* table) const noexcept {
    Lanes32 result = of(words_);
    Ops::gather(result.words_, table);
    return result;
  }

  /// The same, and much faster, for a table of exactly `max_lanes` words.
  [[nodiscard]] GRIDWIT_INLINE Lanes32 look_up_small(const std::uint32_t* table) const noexcept {
    Lanes32 result = of(words_);
    Ops::permute(result.words_, table);
    return result;
  }

  [[nodiscard]] GRIDWIT_INLINE bool any_top_bit() const noexcept {
    return Ops::any_top_bit(words_);
  }

 private:
  GRIDWIT_INLINE static Lanes32 of(const Words& words) noexcept {
    Lanes32 lanes;
    lanes.words_ = words;
    return lanes;
  }

  Words words_{};
};

template <class Loop>
void run_loop(gridwit::detail::KernelTag<Kernel::portable> /*kernel*/, const Loop& loop) {
  loop.template run<Lanes32<Kernel::portable>>();
}

#if GRIDWIT_X86_KERNELS
template <class Loop>
GRIDWIT_TARGET_AVX2 void run_loop(gridwit::detail::KernelTag<Kernel::avx2> /*kernel*/,
                                  const Loop& loop) {
  loop.template run<Lanes32<Kernel::avx2>>();
}

template <class Loop>
GRIDWIT_TARGET_AVX512 void run_loop(gridwit::detail::KernelTag<Kernel::avx512> /*kernel*/,
                                    const Loop& loop) {
  loop.template run<Lanes32<Kernel::avx512>>();
}
#endif

/// Calls `loop.run<Lanes32<K>>()`, which must be `GRIDWIT_INLINE`, compiled for `kernel`.
template <class Loop>
void with_lanes(Kernel kernel, const Loop& loop) {
  gridwit::detail::with_kernel(kernel, [&loop](auto tag) { run_loop(tag, loop); });
}

}  // namespace gridwit::mines::detail
