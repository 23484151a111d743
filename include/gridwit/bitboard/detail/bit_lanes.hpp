// Several bit sets side by side in vector registers, and memory laid out for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <gridwit/detail/simd/mask.hpp>
#include <gridwit/detail/simd/popcount.hpp>
#include <utility>

namespace gridwit::detail {

template <Kernel K, std::size_t WordCount, class = std::make_index_sequence<WordCount>>
class BitLanes;

/// A `Bits<64 * WordCount>` in each lane, with the same operators. `I...` counts its words: the
/// compiler digests a pack of them much sooner than a loop.
template <Kernel K, std::size_t WordCount, std::size_t... I>
class BitLanes<K, WordCount, std::index_sequence<I...>> {
 public:
  using Word = simd::Lanes<std::uint64_t, K>;
  /// All ones in the lanes where something holds; see mask.hpp.
  using Mask = Word;
  using Words = InlineArray<Word, WordCount>;
  using Scalar = Bits<static_cast<int>(64 * WordCount)>;

  /// As with an `int`, `BitLanes b;` is unset and `BitLanes b{};` is empty.
  BitLanes() = default;
  GRIDWIT_INLINE explicit BitLanes(const Words& limbs) : words_(limbs) {}
  /// The same set in every lane.
  GRIDWIT_INLINE explicit BitLanes(const Scalar& bits) : words_{{Word(bits.words()[I])...}} {}

  [[nodiscard]] GRIDWIT_INLINE const Words& words() const { return words_; }

  [[nodiscard]] GRIDWIT_INLINE Mask any() const { return nonzero((words_[I] | ...)); }
  [[nodiscard]] GRIDWIT_INLINE Word count() const { return (popcount(words_[I]) + ...); }
  [[nodiscard]] GRIDWIT_INLINE BitLanes without_lowest() const {
    return *this & (*this - of(Word{I == 0}...));
  }

  /// Empty outside the lanes of `mask`.
  [[nodiscard]] GRIDWIT_INLINE BitLanes where(const Mask& mask) const {
    return of(words_[I] & mask...);
  }
  GRIDWIT_INLINE BitLanes operator&(const BitLanes& b) const {
    return of(words_[I] & b.words_[I]...);
  }
  GRIDWIT_INLINE BitLanes operator|(const BitLanes& b) const {
    return of(words_[I] | b.words_[I]...);
  }
  GRIDWIT_INLINE BitLanes operator^(const BitLanes& b) const {
    return of(words_[I] ^ b.words_[I]...);
  }
  GRIDWIT_INLINE BitLanes operator~() const { return of(~words_[I]...); }

  /// Unlike those of `Bits`, shifts have the precondition `0 <= distance < 64 * WordCount`. The
  /// bits that cross between words move in two steps, as one shift by 64 would be undefined.
  GRIDWIT_INLINE BitLanes operator<<(int distance) const {
    BitLanes a = *this;
    for (; WordCount > 1 && distance >= 64; distance -= 64) {
      a = of(a.word<I - 1>()...);
    }
    return of((a.words_[I] << distance) | (a.word<I - 1>() >> 1 >> (63 - distance))...);
  }
  GRIDWIT_INLINE BitLanes operator>>(int distance) const {
    BitLanes a = *this;
    for (; WordCount > 1 && distance >= 64; distance -= 64) {
      a = of(a.word<I + 1>()...);
    }
    return of((a.words_[I] >> distance) | (a.word<I + 1>() << 1 << (63 - distance))...);
  }

  GRIDWIT_INLINE BitLanes operator+(const BitLanes& b) const {
    BitLanes sum;
    Word carry{};
    ((sum.words_[I] = add(words_[I], b.words_[I], carry)), ...);
    return sum;
  }
  GRIDWIT_INLINE BitLanes operator-(const BitLanes& b) const {
    return ~(~*this + b);  // as ~x is -x - 1
  }

 private:
  GRIDWIT_INLINE static BitLanes of(const auto&... limbs) {
    BitLanes result;
    ((result.words_[I] = limbs), ...);
    return result;
  }

  // Zero past either end.
  template <std::size_t Index>
  [[nodiscard]] GRIDWIT_INLINE Word word() const {
    if constexpr (Index < WordCount) {
      return words_[Index];
    } else {
      return {};
    }
  }

  // The carry out is a full adder's, from the top bits.
  GRIDWIT_INLINE static Word add(const Word& x, const Word& y, Word& carry) {
    const Word sum = x + y + carry;
    carry = ((x & y) | ((x | y) & ~sum)) >> 63;
    return sum;
  }

  Words words_;
};

/// `Count` words, and as many more as it takes to fill the last of the widest registers, which
/// hold 8.
template <std::size_t Count>
using LaneWords = std::uint64_t[(Count + 7) / 8 * 8];

/// Memory for `Count` sets of `WordCount` words, laid out so that lanes load and store them. As
/// with an `int`, it is unset without `{}`.
template <std::size_t WordCount, std::size_t Count>
class LaneArray {
 public:
  using Scalar = Bits<static_cast<int>(64 * WordCount)>;

  [[nodiscard]] GRIDWIT_INLINE Scalar operator[](std::size_t index) const {
    InlineArray<std::uint64_t, WordCount> limbs;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      limbs[i] = words_[i][index];
    }
    return Scalar{limbs};
  }
  GRIDWIT_INLINE void set(std::size_t index, const Scalar& bits) {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      words_[i][index] = bits.words()[i];
    }
  }

  template <Kernel K>
  [[nodiscard]] GRIDWIT_INLINE BitLanes<K, WordCount> load(std::size_t first) const {
    typename BitLanes<K, WordCount>::Words limbs;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      limbs[i] = BitLanes<K, WordCount>::Word::load(&words_[i][first]);
    }
    return BitLanes<K, WordCount>{limbs};
  }
  template <Kernel K>
  GRIDWIT_INLINE void store(std::size_t first, const BitLanes<K, WordCount>& lanes) {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < WordCount; ++i) {
      lanes.words()[i].store(&words_[i][first]);
    }
  }

 private:
  alignas(simd::max_bytes) LaneWords<Count> words_[WordCount];
};

}  // namespace gridwit::detail
