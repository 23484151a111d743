// Othello's perft as docs/bitboard.md shows it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "codingame-othello/discs.hpp"

namespace othello {

/// The moves of the last ply are counted, not played.
[[gnu::always_inline]] inline std::uint64_t last_ply(Board own, Board theirs) {
  return static_cast<std::uint64_t>(std::max(placements(own, theirs).count(), 1));
}

/// A pass is a move, and a game that ends early counts once. Precondition: `depth >= 1`.
inline std::uint64_t perft(Board own, Board theirs, int depth) {
  if (depth == 1) return last_ply(own, theirs);
  const Board moves = placements(own, theirs);
  if (moves.none()) return placements(theirs, own).none() ? 1 : perft(theirs, own, depth - 1);
  std::uint64_t total = 0;
  for (const Cell move : moves) {
    const Board flipped = flips(own, theirs, move);
    const Board placed = (own | flipped).set(move);
    total += depth == 2 ? last_ply(theirs ^ flipped, placed)
                        : perft(theirs ^ flipped, placed, depth - 1);
  }
  return total;
}

}  // namespace othello
