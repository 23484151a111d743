// The zugzwang rule, from Victor Allis's thesis (1988). The side that just moved can follow up:
// answer every move with the cell above it, which is Allis's claimeven. Cells pair off from the top
// of each column, so the rule serves odd heights too. Here X is to move and O follows:
//
//     . . . .        o o o o      o  claimed: O answers there
//     . . . .        x x x x      x  conceded: X may have it
//     O . . .        O ? ? o      ?  playable, with no partner below. These pair off with each
//     X X O .        X X O x         other, so there must be an even number. They are conceded.
//
// If the mover has no line in its discs and what is conceded, it cannot win; and if the follower
// has a line in its discs and its claim, it wins.
//
// An odd number of empty cells leaves one `?` over. An odd threat T, which is a threat of the
// follower's on an `x`, mends that. Nothing from T up is ever played, so its column pairs off
// from T, which adds a `?` or takes one away:
//
//     o        .
//     x        T
//     o   ->   x   to play here loses at once
//     x        o
//     o        x
//     x        ?
#pragma once

#include <gridwit/bitboard/detail/bit_lanes.hpp>
#include <gridwit/connect4/detail/solver/proof.hpp>
#include <gridwit/connect4/threats.hpp>

namespace gridwit::connect4::detail {

/// The cells under the lowest of `marks` in each column; all of a column that has none. Taking one
/// from a column borrows from its lowest mark, or from its spare bit, and sets every bit below.
/// With the bottom on the right: 1010100 - 1 = 1010011, of which 0000011 is new.
template <Geometry G, class Board>
GRIDWIT_INLINE Board cells_under(const G& geometry, const Board& marks) {
  const Board stops = marks | Board{geometry.bottom_row() << geometry.height()};
  return (stops - Board{geometry.bottom_row()}) & ~stops;
}

/// The column that holds `cell`, or nothing if there is no cell. Added to a full column, a cell
/// carries into the spare bit: 0111111 + 0000100 = 1000011. That bit, less the column's bottom bit,
/// is the column: 1000000 - 0000001 = 0111111.
template <Geometry G, class Board>
GRIDWIT_INLINE Board column_through(const G& geometry, const Board& cell) {
  const Board cells{geometry.cells()};
  const Board spare_bit = (cells + cell) & ~cells;
  return spare_bit - (spare_bit >> geometry.height());
}

/// Positions with no playable threat, one in each lane, and the score that each mover needs.
template <class Board>
struct QuietLanes {
  typename Board::Mask lanes;
  Board mover;
  Board occupied;
  Board opponent_threats;
  typename Board::Word empty;
  typename Board::Word target;
};

template <class Board>
struct Refutation {
  typename Board::Mask lanes;
  Support<Board> support;
};

/// How following up shares out the empty cells.
template <class Board>
struct Pairing {
  typename Board::Mask possible;
  Board in_play;  ///< The cells under the follower's threats that end their columns.
  Board claimed;
  Board conceded;
};

template <Geometry G, class Board>
GRIDWIT_INLINE Pairing<Board> pair_off(const G& geometry, const QuietLanes<Board>& quiet) {
  const Board even{geometry.even_cells()};
  const Board empty = Board{geometry.cells()} ^ quiet.occupied;
  // The follower gets a threat on an even cell as soon as the mover plays under it.
  const Board reachable = cells_under(geometry, quiet.opponent_threats & even);

  const auto odd_count = 0 - (quiet.empty & 1);  // as a mask
  const Board odd_threats = (quiet.opponent_threats & reachable).where(odd_count);
  const Board odd_threat = odd_threats ^ odd_threats.without_lowest();
  const Board upper_cells = even ^ column_through(geometry, odd_threat);

  const Board in_play = reachable & cells_under(geometry, odd_threat);
  const Board claimed = upper_cells & empty & ~playable(geometry, quiet.occupied);
  return {~odd_count | odd_threat.any(), in_play, claimed, empty & in_play & ~claimed};
}

/// Those of `cells` that are low enough for a win there to score `needed`. A win on the top row may
/// take the last move and score 1; each two rows above a cell are sure to add a point.
template <Geometry G, class Board>
GRIDWIT_INLINE Board low_enough(const G& geometry, const Board& cells,
                                const typename Board::Word& needed) {
  Board low = cells;
  Board rows{geometry.cells()};
  for (int score = 2; 2 * score <= geometry.height() + 3; ++score) {
    rows = rows & (rows >> 1) & (rows >> 2);
    low = low.where(negative(needed - score)) | (low & rows);
  }
  return low;
}

/// The lanes in which following up keeps the mover below its target.
template <Geometry G, class Board>
GRIDWIT_INLINE Refutation<Board> refute_by_follow_up(const G& geometry,
                                                     const QuietLanes<Board>& quiet) {
  const Board cells{geometry.cells()};
  Pairing<Board> pairing = pair_off(geometry, quiet);
  const auto holds =
      quiet.lanes & pairing.possible & ~line_starts(geometry, quiet.mover | pairing.conceded).any();

  // The mover stalls until it must play under a threat. Every two cells that are then still empty
  // add a point to the follower's score.
  const Board out_of_play = cells ^ pairing.in_play;
  const auto by_threats = (out_of_play | ((out_of_play >> 1) & cells)).count() >> 1;
  const auto needed = 1 - quiet.target;
  const auto enough = ~negative(by_threats - needed);
  const Board used_threats = quiet.opponent_threats & out_of_play & (pairing.in_play << 1);
  Refutation<Board> result{holds & enough, {pairing.conceded, used_threats}};

  // Where that is too little, a line of claimed cells may win soon enough.
  if (const auto short_of = holds & ~enough; bits_of(short_of) != 0) {
    const Board low = low_enough(geometry, pairing.claimed & pairing.in_play, needed);
    const Board line =
        line_cells(geometry, (quiet.mover ^ quiet.occupied) | low) & (cells ^ quiet.occupied);
    result.lanes = result.lanes | (short_of & line.any());
    result.support.prover_reach = used_threats | line.where(short_of);
  }
  return result;
}

}  // namespace gridwit::connect4::detail
