// Hashes of bit sets and bitboards, for a game's key and for the standard's unordered containers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/bitboard/bitboard.hpp>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/core/random.hpp>
#include <string_view>  // The lightest header that declares std::hash.

namespace gridwit {

/// Every bit of the result depends on every bit of `bits` and of `seed`, in the same way on every
/// platform. To hash several sets, pass each hash on as the next seed.
template <int Width>
[[nodiscard]] constexpr std::uint64_t hash_of(const Bits<Width>& bits,
                                              std::uint64_t seed = 0) noexcept {
  // The seed is inverted, since scrambling leaves a zero as it is.
  std::uint64_t hash = detail::scramble(~seed);
  for (const std::uint64_t word : bits.words()) {
    hash = detail::scramble(hash ^ word);
  }
  return hash;
}

template <int Width, int Height>
[[nodiscard]] constexpr std::uint64_t hash_of(const Bitboard<Width, Height>& board,
                                              std::uint64_t seed = 0) noexcept {
  return hash_of(board.bits(), seed);
}

}  // namespace gridwit

// NOLINTBEGIN(bugprone-std-namespace-modification): these are for types of ours.
template <int Width>
struct std::hash<gridwit::Bits<Width>> {
  constexpr std::size_t operator()(const gridwit::Bits<Width>& bits) const noexcept {
    return static_cast<std::size_t>(gridwit::hash_of(bits));
  }
};

template <int Width, int Height>
struct std::hash<gridwit::Bitboard<Width, Height>> {
  constexpr std::size_t operator()(const gridwit::Bitboard<Width, Height>& board) const noexcept {
    return static_cast<std::size_t>(gridwit::hash_of(board));
  }
};
// NOLINTEND(bugprone-std-namespace-modification)
