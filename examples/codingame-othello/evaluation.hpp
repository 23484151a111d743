// What the search is told about Othello beyond its rules: who stands better, which moves to try
// first, and how far off the end is.
#pragma once

#include "rules.hpp"

namespace othello {

inline constexpr Board edges = Board::row(0) | Board::row(7) | Board::column(0) | Board::column(7);
inline constexpr Board corners{{0, 0}, {0, 7}, {7, 0}, {7, 7}};

/// What one player has: `discs`, and the `moves` that it could make.
inline int worth(Board discs, Board moves, Board empty) {
  // A corner can never be flipped, nor can the discs that run on from it along an edge.
  const Board held = discs & corners;
  Board stable = held;
  for (const Cell corner : held) {
    stable |= sliding_fill(corner, discs, {corner.row == 0 ? 1 : -1, 0}) |
              sliding_fill(corner, discs, {0, corner.column == 0 ? 1 : -1});
  }
  // A disc beside an empty corner tends to give it away, most of all from the diagonal.
  const Board risky = discs & (empty & corners).neighbours();
  // A disc beside any empty cell may give the opponent a move.
  const Board frontier = discs & empty.neighbours();
  return 10 * moves.count() + 40 * held.count() + 15 * stable.count() - 15 * risky.count() -
         60 * (risky & ~edges).count() - 8 * frontier.count();
}

struct GuidedPosition : Position {
  int evaluate() const {
    return worth(own(), moves() & empty(), empty()) -
           worth(theirs(), placements(theirs(), own()), empty());
  }

  /// Fastest first: a move that leaves few replies is likely to be good, and is quick to search.
  int priority(Cell move) const {
    Position child = *this;
    child.play(move);
    const int replies = child.moves().count() + (child.moves() & corners).count();
    const int frontier = (child.empty() & child.theirs().neighbours()).count();
    return (corners.test(move) ? 2000 : 0) - 2000 * replies - 400 * frontier;
  }

  int moves_left() const { return empty().count(); }
};

}  // namespace othello
