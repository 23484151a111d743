// A game's keys and moves as the numbers that the search's tables are indexed by.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/negamax/transposition_table.hpp>
#include <gridwit/search/game.hpp>
#include <type_traits>
#include <utility>

namespace gridwit::search::detail {

template <Game G>
inline constexpr int bits_in_key = (sizeof(std::declval<const G&>().key()) + 7) / 8 * 64;

template <Game G>
GRIDWIT_INLINE negamax::Key<bits_in_key<G>> words_of_key(const G& game) {
  if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(game.key())>>) {
    return {{static_cast<std::uint64_t>(game.key())}};
  } else {
    return {game.key()};
  }
}

template <Game G>
GRIDWIT_INLINE std::uint64_t hash_of_key(const G& game) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : detail::words_of_key(game)) {
    hash = scramble(hash + word);
  }
  return hash;
}

inline constexpr int move_hash_bits = 12;

/// Fibonacci hashing of the move's bytes, which keeps small numbers apart. Padding could make equal
/// moves differ, which costs the history heuristic some of its worth and does no other harm.
template <class Move>
GRIDWIT_INLINE int hash_of_move(const Move& move) {
  std::uint64_t parts[(sizeof(Move) + 7) / 8]{};
  std::memcpy(parts, &move, sizeof(Move));
  std::uint64_t hash = 0;
  for (const std::uint64_t word : parts) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  }
  return static_cast<int>(hash >> (64 - move_hash_bits));
}

}  // namespace gridwit::search::detail
