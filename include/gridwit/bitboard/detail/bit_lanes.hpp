// Several bit sets side by side in vector registers, and memory laid out for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <gridwit/detail/simd/mask.hpp>
#include <gridwit/detail/simd/popcount.hpp>

namespace gridwit::detail {

using simd::LaneMask;

/// A `Bits<64 * WordCount>` in each lane, with the same operators.
template <Kernel K, std::size_t WordCount>
class BitLanes {
 public:
  using Word = simd::Lanes<std::uint64_t, K>;
  using Words = InlineArray<Word, WordCount>;
  using Scalar = Bits<static_cast<int>(64 * WordCount)>;

  /// As with an `int`, `BitLanes b;` is unset and `BitLanes b{};` is empty.
  BitLanes() = default;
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
    return nonzero(all);
  }
  [[nodiscard]] GRIDWIT_INLINE Word count() const noexcept {
    Word total = popcount(words_[0]);
    GRIDWIT_UNROLL
    for (std::size_t i = 1; i < WordCount; ++i) {
      total = total + popcount(words_[i]);
    }
    return total;
  }
  [[nodiscard]] GRIDWIT_INLINE BitLanes without_lowest() const noexcept {
    return *this & (*this - BitLanes{Scalar{1}});
  }
  [[nodiscard]] GRIDWIT_INLINE LaneMask several() const noexcept { return without_lowest().any(); }

// Returns the set whose word `i` is `expression`.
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
    Word carry{};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      const Word& x = a.words_[i];
      const Word& y = b.words_[i];
      sum.words_[i] = x + y + carry;
      // A full adder's carry, out of the top bit.
      carry = ((x & y) | ((x | y) & ~sum.words_[i])) >> 63;
    }
    return sum;
  }
  GRIDWIT_INLINE friend BitLanes operator-(const BitLanes& a, const BitLanes& b) noexcept {
    return ~(~a + b);  // as ~x is -x - 1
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
    InlineArray<std::uint64_t, WordCount> words;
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
      words[i] = BitLanes<K, WordCount>::Word::load(&words_[i][first]);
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
  /// For an array of plain numbers.
  template <std::size_t Bytes>
  GRIDWIT_INLINE void store(std::size_t first,
                            const simd::Vector<std::uint64_t, Bytes>& lanes) noexcept {
    static_assert(WordCount == 1);
    lanes.store(&words_[0][first]);
  }

 private:
  static constexpr std::size_t widest = simd::max_bytes / sizeof(std::uint64_t);
  static constexpr std::size_t padded_count = (Count + widest - 1) / widest * widest;

  alignas(simd::max_bytes) std::uint64_t words_[WordCount][padded_count];
};

}  // namespace gridwit::detail
