// A bit set of a fixed width that behaves like an unsigned integer of that width. Unlike
// `std::bitset` it is constexpr, it adds and subtracts, and it iterates over its set bits.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <iterator>

namespace gridwit {

template <int Width>
class Bits {
  static_assert(Width > 0, "A bit set needs at least one bit.");

 public:
  static constexpr int width = Width;
  static constexpr std::size_t word_count = (Width + 63) / 64;
  /// The least significant word first.
  using Words = std::array<std::uint64_t, word_count>;
  class Iterator;

  constexpr Bits() noexcept = default;
  /// Bits past the width are dropped.
  GRIDWIT_INLINE constexpr explicit Bits(std::uint64_t low) noexcept : words_{{low}} { trim(); }
  GRIDWIT_INLINE constexpr explicit Bits(const Words& limbs) noexcept : words_{limbs} { trim(); }

  /// Only bit `index`. Here and below, the precondition on an index is `0 <= index < width`.
  [[nodiscard]] GRIDWIT_INLINE static constexpr Bits single(int index) noexcept {
    return Bits{}.set(index);
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr bool test(int index) const noexcept {
    return (words_[word_of(index)] & mask_of(index)) != 0;
  }
  GRIDWIT_INLINE constexpr Bits& set(int index) noexcept {
    words_[word_of(index)] |= mask_of(index);
    return *this;
  }
  GRIDWIT_INLINE constexpr Bits& reset(int index) noexcept {
    words_[word_of(index)] &= ~mask_of(index);
    return *this;
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr const Words& words() const noexcept { return words_; }

  [[nodiscard]] GRIDWIT_INLINE constexpr bool any() const noexcept {
    std::uint64_t all = 0;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      all |= words_[i];
    }
    return all != 0;
  }
  [[nodiscard]] GRIDWIT_INLINE constexpr bool none() const noexcept { return !any(); }

  /// Whether two or more bits are set. Cheaper than counting.
  [[nodiscard]] GRIDWIT_INLINE constexpr bool several() const noexcept {
    return without_lowest().any();
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr int count() const noexcept {
    int total = 0;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      total += std::popcount(words_[i]);
    }
    return total;
  }

  /// The index of the lowest set bit. Precondition: `any()`.
  [[nodiscard]] GRIDWIT_INLINE constexpr int lowest() const noexcept {
    assert(any());
    // It counts on while all bits so far are clear. Picking a word by a variable index would cost
    // a trip through memory, and a branch would be mispredicted.
    int index = 0;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      index += std::countr_zero(words_[i]) * int{index == static_cast<int>(i * 64)};
    }
    return index;
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr Bits without_lowest() const noexcept {
    return *this & (*this - Bits{1});
  }

  /// The indices of the set bits, ascending.
  [[nodiscard]] constexpr Iterator begin() const noexcept { return Iterator(words_); }
  [[nodiscard]] constexpr std::default_sentinel_t end() const noexcept { return {}; }

  GRIDWIT_INLINE constexpr Bits& operator&=(const Bits& b) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      words_[i] &= b.words_[i];
    }
    return *this;
  }
  GRIDWIT_INLINE constexpr Bits& operator|=(const Bits& b) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      words_[i] |= b.words_[i];
    }
    return *this;
  }
  GRIDWIT_INLINE constexpr Bits& operator^=(const Bits& b) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      words_[i] ^= b.words_[i];
    }
    return *this;
  }

  GRIDWIT_INLINE friend constexpr Bits operator&(Bits a, const Bits& b) noexcept { return a &= b; }
  GRIDWIT_INLINE friend constexpr Bits operator|(Bits a, const Bits& b) noexcept { return a |= b; }
  GRIDWIT_INLINE friend constexpr Bits operator^(Bits a, const Bits& b) noexcept { return a ^= b; }

  GRIDWIT_INLINE friend constexpr Bits operator~(Bits bits) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      bits.words_[i] = ~bits.words_[i];
    }
    return bits.trim();
  }

  /// Sums and differences wrap around, modulo 2^width.
  GRIDWIT_INLINE friend constexpr Bits operator+(const Bits& a, const Bits& b) noexcept {
    return add(a, b, 0);
  }
  GRIDWIT_INLINE friend constexpr Bits operator-(const Bits& a, const Bits& b) noexcept {
    return add(a, ~b, 1);
  }

  /// A shift by the width or more leaves nothing. Precondition: `distance >= 0`.
  GRIDWIT_INLINE friend constexpr Bits operator<<(const Bits& bits, int distance) noexcept {
    assert(distance >= 0);
    return bits.window_from(-distance);
  }
  GRIDWIT_INLINE friend constexpr Bits operator>>(const Bits& bits, int distance) noexcept {
    assert(distance >= 0);
    return bits.window_from(distance);
  }

  // The standard library and defaulted operators call these two, so they use nothing that is
  // GRIDWIT_INLINE.
  friend constexpr bool operator==(const Bits& a, const Bits& b) noexcept { return (a <=> b) == 0; }

  /// Orders as unsigned integers do.
  friend constexpr std::strong_ordering operator<=>(const Bits& a, const Bits& b) noexcept {
    const Words &x = a.words_, &y = b.words_;
    std::size_t i = word_count - 1;
    while (i > 0 && x[i] == y[i]) {
      --i;
    }
    return x[i] <=> y[i];
  }

 private:
  GRIDWIT_INLINE static constexpr std::size_t word_of(int index) {
    assert(index >= 0 && index < Width);
    return word_count == 1 ? 0 : static_cast<std::size_t>(index) / 64;
  }
  GRIDWIT_INLINE static constexpr std::uint64_t mask_of(int index) {
    return std::uint64_t{1} << (static_cast<unsigned>(index) % 64);
  }

  // The bits of the last word that lie past the width are always zero.
  GRIDWIT_INLINE constexpr Bits& trim() {
    if constexpr (Width % 64 != 0) {
      words_[word_count - 1] &= mask_of(Width) - 1;
    }
    return *this;
  }

  GRIDWIT_INLINE static constexpr Bits add(Bits sum, const Bits& addend, std::uint64_t carry) {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      const std::uint64_t partial = sum.words_[i] + addend.words_[i];
      sum.words_[i] = partial + carry;
      carry = static_cast<std::uint64_t>(partial < addend.words_[i]) |
              static_cast<std::uint64_t>(sum.words_[i] < partial);
    }
    return sum.trim();
  }

  // The set whose bit 0 is our bit `first`, which may lie outside the set.
  [[nodiscard]] GRIDWIT_INLINE constexpr Bits window_from(int first) const {
    if (first >= Width || first <= -Width) {
      return {};
    }
    if constexpr (word_count == 1) {
      return Bits{first >= 0 ? words_[0] >> first : words_[0] << -first};
    } else {
      return long_window_from(first);
    }
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr Bits long_window_from(int first) const {
#if GRIDWIT_INT128
    if constexpr (word_count == 2) {
      const detail::NativeWide whole = (detail::NativeWide{words_[1]} << 64U) | words_[0];
      const detail::NativeWide moved = first >= 0 ? whole >> first : whole << -first;
      return Bits{
          Words{static_cast<std::uint64_t>(moved), static_cast<std::uint64_t>(moved >> 64U)}};
    }
#endif
    const unsigned offset = static_cast<unsigned>(first) % 64;
    Bits result;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      const int source = static_cast<int>(i) + (first >> 6);
      result.words_[i] =
          (word_or_zero(source) >> offset) | ((word_or_zero(source + 1) << 1U) << (63 - offset));
    }
    return result.trim();
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr std::uint64_t word_or_zero(int i) const {
    return i >= 0 && i < int{word_count} ? words_[static_cast<std::size_t>(i)] : 0;
  }

  detail::InlineArray<std::uint64_t, word_count> words_{};
};

/// Holds a copy of the bits, so it outlives a temporary set.
template <int Width>
class Bits<Width>::Iterator {
 public:
  using value_type = int;
  using difference_type = std::ptrdiff_t;

  constexpr Iterator() noexcept = default;
  constexpr explicit Iterator(const Words& limbs) noexcept : left_(limbs) { skip_empty_words(); }

  constexpr int operator*() const noexcept {
    return static_cast<int>(word_ * 64) + std::countr_zero(left_[word_]);
  }
  constexpr Iterator& operator++() noexcept {
    left_[word_] &= left_[word_] - 1;
    skip_empty_words();
    return *this;
  }
  constexpr Iterator operator++(int) noexcept {
    const Iterator before = *this;
    ++*this;
    return before;
  }
  constexpr bool operator==(const Iterator&) const noexcept = default;
  constexpr bool operator==(std::default_sentinel_t /*end*/) const noexcept {
    return left_[word_] == 0;
  }

 private:
  constexpr void skip_empty_words() noexcept {
    while (word_count > 1 && word_ + 1 < word_count && left_[word_] == 0) {
      ++word_;
    }
  }

  Words left_{};
  unsigned word_ = 0;  // Not a word's own type, or GCC fears that a store to `left_` changes it.
};

}  // namespace gridwit
