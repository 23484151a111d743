// Several 64-bit numbers, or several bit sets, side by side in vector registers. Code written over
// these types compiles to AVX-512, to AVX2, or to plain words one at a time.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/core/kernel.hpp>
#include <gridwit/detail/compiler.hpp>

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
class Lanes {
  using Vector = typename Instructions<K>::Vector;

 public:
  static constexpr std::size_t size = sizeof(Vector) / 8;

  GRIDWIT_INLINE Lanes() noexcept : vector_{} {}
  /// The same number in every lane.
  template <std::integral Integer>
  GRIDWIT_INLINE Lanes(Integer value) noexcept {  // NOLINT(google-explicit-constructor)
    Instructions<K>::fill(vector_, static_cast<std::uint64_t>(value));
  }

  GRIDWIT_INLINE static Lanes load(const std::uint64_t* words) noexcept {
    Lanes lanes;
    std::memcpy(&lanes.vector_, words, sizeof(Vector));
    return lanes;
  }
  GRIDWIT_INLINE void store(std::uint64_t* words) const noexcept {
    std::memcpy(words, &vector_, sizeof(Vector));
  }

  [[nodiscard]] GRIDWIT_INLINE LaneMask any() const noexcept {
    return Instructions<K>::nonzero(vector_);
  }
  [[nodiscard]] GRIDWIT_INLINE Lanes count() const noexcept {
    Lanes counts = *this;
    Instructions<K>::count_bits(counts.vector_);
    return counts;
  }

  /// `a` in the lanes of `mask`, and `b` in the others.
  GRIDWIT_INLINE friend Lanes select(LaneMask mask, const Lanes& a, const Lanes& b) noexcept {
    Lanes result = b;
    Instructions<K>::blend(result.vector_, mask, a.vector_);
    return result;
  }
  /// Compares small signed numbers.
  GRIDWIT_INLINE friend LaneMask operator<(const Lanes& a, const Lanes& b) noexcept {
    return ((a - b) >> 63).any();
  }

  // clang-format off
  GRIDWIT_INLINE friend Lanes operator&(const Lanes& a, const Lanes& b) noexcept { return {{}, a.vector_ & b.vector_}; }
  GRIDWIT_INLINE friend Lanes operator|(const Lanes& a, const Lanes& b) noexcept { return {{}, a.vector_ | b.vector_}; }
  GRIDWIT_INLINE friend Lanes operator^(const Lanes& a, const Lanes& b) noexcept { return {{}, a.vector_ ^ b.vector_}; }
  GRIDWIT_INLINE friend Lanes operator+(const Lanes& a, const Lanes& b) noexcept { return {{}, a.vector_ + b.vector_}; }
  GRIDWIT_INLINE friend Lanes operator-(const Lanes& a, const Lanes& b) noexcept { return {{}, a.vector_ - b.vector_}; }
  GRIDWIT_INLINE friend Lanes operator*(const Lanes& a, const Lanes& b) noexcept { return {{}, a.vector_ * b.vector_}; }
  GRIDWIT_INLINE friend Lanes operator~(const Lanes& a) noexcept { return {{}, ~a.vector_}; }
  GRIDWIT_INLINE friend Lanes operator<<(const Lanes& a, int n) noexcept { return {{}, a.vector_ << n}; }
  GRIDWIT_INLINE friend Lanes operator>>(const Lanes& a, int n) noexcept { return {{}, a.vector_ >> n}; }
  // clang-format on

 private:
  struct Raw {};
  GRIDWIT_INLINE Lanes(Raw /*tag*/, const Vector& vector) noexcept : vector_(vector) {}

  Vector vector_;
};

/// A `Bits<64 * WordCount>` in each lane, with the same operators.
template <Kernel K, std::size_t WordCount>
class BitLanes {
 public:
  using Word = Lanes<K>;
  using Words = std::array<Word, WordCount>;
  using Scalar = Bits<static_cast<int>(64 * WordCount)>;

  GRIDWIT_INLINE BitLanes() noexcept : words_{} {}
  GRIDWIT_INLINE explicit BitLanes(const Words& words) noexcept : words_(words) {}
  /// The same set in every lane.
  GRIDWIT_INLINE explicit BitLanes(const Scalar& bits) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      words_[i] = bits.words()[i];
    }
  }

  [[nodiscard]] GRIDWIT_INLINE const Words& words() const noexcept { return words_; }

  [[nodiscard]] GRIDWIT_INLINE LaneMask any() const noexcept {
    Word all = words_[0];
    GRIDWIT_UNROLL
    for (std::size_t i = 1; i < WordCount; ++i) {
      all = all | words_[i];
    }
    return all.any();
  }
  [[nodiscard]] GRIDWIT_INLINE Word count() const noexcept {
    Word total = words_[0].count();
    GRIDWIT_UNROLL
    for (std::size_t i = 1; i < WordCount; ++i) {
      total = total + words_[i].count();
    }
    return total;
  }
  [[nodiscard]] GRIDWIT_INLINE BitLanes without_lowest() const noexcept {
    return *this & (*this - BitLanes{Scalar{1}});
  }
  [[nodiscard]] GRIDWIT_INLINE LaneMask several() const noexcept { return without_lowest().any(); }

// Returns the set whose word `i` is `expression`. A lambda would not inherit the caller's target.
#define GRIDWIT_EACH_WORD(expression)           \
  BitLanes result;                              \
  GRIDWIT_UNROLL                                \
  for (std::size_t i = 0; i < WordCount; ++i) { \
    result.words_[i] = (expression);            \
  }                                             \
  return result

  GRIDWIT_INLINE friend BitLanes select(LaneMask mask, const BitLanes& a,
                                        const BitLanes& b) noexcept {
    GRIDWIT_EACH_WORD(select(mask, a.words_[i], b.words_[i]));
  }
  GRIDWIT_INLINE friend BitLanes operator&(const BitLanes& a, const BitLanes& b) noexcept {
    GRIDWIT_EACH_WORD(a.words_[i] & b.words_[i]);
  }
  GRIDWIT_INLINE friend BitLanes operator|(const BitLanes& a, const BitLanes& b) noexcept {
    GRIDWIT_EACH_WORD(a.words_[i] | b.words_[i]);
  }
  GRIDWIT_INLINE friend BitLanes operator^(const BitLanes& a, const BitLanes& b) noexcept {
    GRIDWIT_EACH_WORD(a.words_[i] ^ b.words_[i]);
  }
  GRIDWIT_INLINE friend BitLanes operator~(const BitLanes& a) noexcept {
    GRIDWIT_EACH_WORD(~a.words_[i]);
  }

  /// Unlike those of `Bits`, shifts have the precondition `0 <= distance < 64 * WordCount`.
  GRIDWIT_INLINE friend BitLanes operator<<(const BitLanes& bits, int distance) noexcept {
    BitLanes a = bits;
    if constexpr (WordCount == 1) {
      GRIDWIT_EACH_WORD(a.words_[i] << distance);
    } else {
      for (; distance >= 64; distance -= 64) {
        a = a.one_word_up();
      }
      const BitLanes lower = a.one_word_up();
      GRIDWIT_EACH_WORD((a.words_[i] << distance) | (lower.words_[i] >> 1 >> (63 - distance)));
    }
  }
  GRIDWIT_INLINE friend BitLanes operator>>(const BitLanes& bits, int distance) noexcept {
    BitLanes a = bits;
    if constexpr (WordCount == 1) {
      GRIDWIT_EACH_WORD(a.words_[i] >> distance);
    } else {
      for (; distance >= 64; distance -= 64) {
        a = a.one_word_down();
      }
      const BitLanes upper = a.one_word_down();
      GRIDWIT_EACH_WORD((a.words_[i] >> distance) | (upper.words_[i] << 1 << (63 - distance)));
    }
  }

  GRIDWIT_INLINE friend BitLanes operator+(const BitLanes& a, const BitLanes& b) noexcept {
    BitLanes sum;
    Word carry;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      const Word& x = a.words_[i];
      const Word& y = b.words_[i];
      sum.words_[i] = x + y + carry;
      carry = ((x & y) | ((x | y) & ~sum.words_[i])) >> 63;
    }
    return sum;
  }
  GRIDWIT_INLINE friend BitLanes operator-(const BitLanes& a, const BitLanes& b) noexcept {
    return ~(~a + b);
  }

 private:
  [[nodiscard]] GRIDWIT_INLINE BitLanes one_word_up() const noexcept {
    GRIDWIT_EACH_WORD(i > 0 ? words_[(i + WordCount - 1) % WordCount] : Word{});
  }
  [[nodiscard]] GRIDWIT_INLINE BitLanes one_word_down() const noexcept {
    GRIDWIT_EACH_WORD(i + 1 < WordCount ? words_[(i + 1) % WordCount] : Word{});
  }
#undef GRIDWIT_EACH_WORD

  Words words_;
};

/// Memory for `Count` sets of `WordCount` words, laid out so that lanes load and store them. It
/// starts out unset: clearing it would cost as much as filling it.
template <std::size_t WordCount, std::size_t Count>
class LaneArray {
 public:
  using Scalar = Bits<static_cast<int>(64 * WordCount)>;

  LaneArray() noexcept {}  // NOLINT(modernize-use-equals-default): that would zero it

  [[nodiscard]] GRIDWIT_INLINE std::uint64_t word(std::size_t index, std::size_t i) const noexcept {
    return words_[i][index];
  }

  [[nodiscard]] GRIDWIT_INLINE Scalar operator[](std::size_t index) const noexcept {
    typename Scalar::Words words;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      words[i] = words_[i][index];
    }
    return Scalar{words};
  }
  GRIDWIT_INLINE void set(std::size_t index, const Scalar& bits) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      words_[i][index] = bits.words()[i];
    }
  }

  template <Kernel K>
  [[nodiscard]] GRIDWIT_INLINE BitLanes<K, WordCount> load(std::size_t first) const noexcept {
    typename BitLanes<K, WordCount>::Words words;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      words[i] = Lanes<K>::load(&words_[i][first]);
    }
    return BitLanes<K, WordCount>{words};
  }
  template <Kernel K>
  GRIDWIT_INLINE void store(std::size_t first, const BitLanes<K, WordCount>& lanes) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      lanes.words()[i].store(&words_[i][first]);
    }
  }

 private:
  static constexpr std::size_t widest = 8;
  static constexpr std::size_t padded_count = (Count + widest - 1) / widest * widest;

  alignas(64) std::array<std::array<std::uint64_t, padded_count>, WordCount> words_;
};

}  // namespace gridwit::detail
