// Permutations of a bit set that take a few delta swaps. A delta swap exchanges any number of pairs
// of bits at once, provided that every pair is the same distance apart.
#pragma once

#include <gridwit/bitboard/bits.hpp>

namespace gridwit::detail {

/// Exchanges each bit in `lower` with the one that is `distance` above it.
template <int Width>
[[nodiscard]] constexpr Bits<Width> delta_swap(const Bits<Width>& bits, const Bits<Width>& lower,
                                               int distance) noexcept {
  const Bits<Width> differing = (bits ^ bits >> distance) & lower;
  return bits ^ differing ^ differing << distance;
}

/// The `length` bits from each of `starts` on: 2^length - 1 times each, by one subtraction.
template <int Width>
[[nodiscard]] constexpr Bits<Width> runs_from(const Bits<Width>& starts, int length) noexcept {
  return (starts << length) - starts;
}

/// Reverses the list of `Items` items, each of `ItemBits` bits, that begins at each of `starts`.
/// The halves of every list change places, around the middle item if there is one. They are then
/// lists of equal length, to be reversed in their turn:
///
///     abcdefg  ->  efg d abc  ->  g f e d c b a
template <int Items, int ItemBits, int Width>
[[nodiscard]] constexpr Bits<Width> reversed(const Bits<Width>& bits,
                                             const Bits<Width>& starts) noexcept {
  if constexpr (Items == 1) {
    return bits;
  } else {
    constexpr int half = Items / 2;
    constexpr int distance = (Items - half) * ItemBits;
    return reversed<half, ItemBits>(delta_swap(bits, runs_from(starts, half * ItemBits), distance),
                                    starts | starts << distance);
  }
}

/// Transposes every block of `Block` by `Block` cells of a square whose `Side` is a power of two.
/// Two quarters of each block change places, and then all four are blocks to transpose:
///
///     A B  ->  A C
///     C D      B D
///
/// `tops` marks the first cell of the rows where blocks begin, and `lefts` the columns.
template <int Block, int Side>
[[nodiscard]] constexpr Bits<Side * Side> transposed_blocks(
    const Bits<Side * Side>& bits, const Bits<Side * Side>& tops,
    const Bits<Side * Side>& lefts) noexcept {
  if constexpr (Block == 1) {
    return bits;
  } else {
    constexpr int half = Block / 2;
    const auto top_right = runs_from(tops, half * Side) & ~runs_from(lefts, half);
    return transposed_blocks<half, Side>(delta_swap(bits, top_right, half * (Side - 1)),
                                         tops | tops << half * Side, lefts | lefts << half);
  }
}

}  // namespace gridwit::detail
