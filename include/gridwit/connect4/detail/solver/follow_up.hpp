// The zugzwang rule. The side that just moved can follow up: answer every move with the cell above
// it, and so claim every second cell of each column. If the mover has no line in what is left to
// it, it cannot win; and if the follower has a line in its claim, it wins.
//
// Cells pair off from the top of a column, so the rule serves odd heights too. A playable cell
// with no partner below is paired with another such cell, which takes an even number of empty
// cells. With an odd number, one of the follower's threats on a cell of the other parity mends it:
// that column pairs off from the threat, as nothing above is ever played. (These are Allis's
// claimeven and odd threat.)
#pragma once

#include <gridwit/bitboard/detail/bit_lanes.hpp>
#include <gridwit/connect4/detail/solver/proof.hpp>
#include <gridwit/connect4/threats.hpp>

namespace gridwit::connect4::detail {

/// The cells under the lowest of `marks` in each column; all of a column that has none.
template <Geometry G, class Board>
GRIDWIT_INLINE Board cells_under(const G& geometry, const Board& marks) noexcept {
  const Board stops = marks | Board{geometry.bottom_row() << geometry.height()};
  return (stops - Board{geometry.bottom_row()}) & ~stops;
}

/// Positions with no playable threat, one in each lane, and the score that each mover needs.
template <class Board>
struct QuietLanes {
  Board mover;
  Board occupied;
  Board opponent_threats;
  typename Board::Word empty;
  typename Board::Word target;
};

template <class Board>
struct Refutation {
  LaneMask lanes;
  Evidence<Board> evidence;
};

/// The lanes in which following up keeps the mover below its target.
template <Geometry G, class Board>
GRIDWIT_INLINE Refutation<Board> refute_by_follow_up(const G& geometry,
                                                     const QuietLanes<Board>& quiet) noexcept {
  using Word = typename Board::Word;
  const Board cells{geometry.cells()};
  const Board even{geometry.even_cells()};
  const Board empty = cells ^ quiet.occupied;

  const LaneMask odd_count = (quiet.empty & 1).any();
  const Board reachable = cells_under(geometry, quiet.opponent_threats & even);
  const Board odd_threats = select(odd_count, quiet.opponent_threats & reachable, Board{});
  const Board odd_threat = odd_threats ^ odd_threats.without_lowest();
  const Board odd_top = (cells + odd_threat) & ~cells;
  const Board parity = even ^ (odd_top - (odd_top >> geometry.height()));

  const Board in_play = reachable & cells_under(geometry, odd_threat);
  const Board claimed = parity & empty & ~playable(geometry, quiet.occupied);
  const Board conceded = empty & in_play & ~claimed;
  const LaneMask holds =
      (~odd_count | odd_threat.any()) & ~line_starts(geometry, quiet.mover | conceded).any();

  // The mover stalls until it must play under a threat. Two of the cells then left are one point.
  const Board out_of_play = cells ^ in_play;
  const Word by_threats = (out_of_play | ((out_of_play >> 1) & cells)).count() >> 1;
  const Word needed = 1 - quiet.target;
  const LaneMask enough = ~(by_threats < needed);
  Refutation<Board> result{holds & enough,
                           {conceded, quiet.opponent_threats & out_of_play & ((in_play << 1))}};

  // Or a line of claimed cells wins, by a point more for every two rows above it.
  if (const LaneMask short_of = holds & ~enough; (short_of & ((1U << Word::size) - 1)) != 0) {
    Board low = claimed & in_play;
    Board rows = cells;
    for (int score = 2; 2 * score <= geometry.height() + 3; ++score) {
      rows = rows & (rows >> 1) & (rows >> 2);
      low = select(needed < score, low, low & rows);
    }
    const Board line = line_cells(geometry, (quiet.mover ^ quiet.occupied) | low) & empty;
    result.lanes |= short_of & line.any();
    result.evidence.prover_reach = result.evidence.prover_reach | select(short_of, line, Board{});
  }
  return result;
}

}  // namespace gridwit::connect4::detail
