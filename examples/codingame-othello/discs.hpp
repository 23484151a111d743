// Where a disc may be placed in Othello, and what it flips. The pragmas make each step a constant,
// so that its shifts and masks are worked out by the compiler.
#pragma once

#include <gridwit/bitboard/bitboard.hpp>
#include <gridwit/bitboard/fill.hpp>

namespace othello {

using gridwit::Cell;
using gridwit::Direction;
using Board = gridwit::Bitboard<8, 8>;

/// The empty cells that lie beyond a run of their discs from one of ours.
[[gnu::always_inline]] constexpr Board placements(Board own, Board theirs) {
  Board found;
#pragma GCC unroll 8
  for (const Direction step : gridwit::direction::all) {
    found |= jumps(own, theirs, step);
  }
  return found & ~own;
}

/// The runs of their discs that lie between `placed` and one of ours.
[[gnu::always_inline]] constexpr Board flips(Board own, Board theirs, Cell placed) {
  Board found;
#pragma GCC unroll 8
  for (const Direction step : gridwit::direction::all) {
    const Board run = sliding_fill(placed, theirs, step);
    found |= (run & own.shifted(-step)).any() ? run : Board{};
  }
  return found;
}

}  // namespace othello
