// Othello's perft as docs/bitboard.md shows it.
#pragma once

#include <cstdint>

#include "codingame-othello/discs.hpp"

namespace othello {

/// A pass is a move, and a game that ends early counts once. Precondition: `depth >= 1`.
inline std::uint64_t perft(Board own, Board theirs, int depth) {
  const Board moves = placements(own, theirs);
  if (moves.none()) {
    return depth == 1 || placements(theirs, own).none() ? 1 : perft(theirs, own, depth - 1);
  }
  if (depth == 1) return static_cast<std::uint64_t>(moves.count());
  std::uint64_t total = 0;
  for (const Cell move : moves) {
    const Board flipped = flips(own, theirs, move);
    total += perft(theirs ^ flipped, (own | flipped).set(move), depth - 1);
  }
  return total;
}

}  // namespace othello
