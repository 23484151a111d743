// The hand-written evaluation, for any size. When the board fills up and nobody wants to play under
// a threat, each side gets every other row. So a threat on one's own rows tends to win, and one on
// the others tends to be blocked. Before there are threats, discs that lie on many lines are best.
#pragma once

#include <bit>
#include <cstddef>
#include <gridwit/connect4/evaluation.hpp>

namespace gridwit::connect4 {

struct ThreatWeights {
  int own_row = 100;   ///< A threat on a row that its owner gets.
  int other_row = 45;  ///< Any other threat.
  int line = 3;        ///< Each line that passes through a disc.
};

template <Geometry G>
class ThreatEvaluation {
  using Board = typename G::Board;
  static constexpr std::size_t digits = std::bit_width(4U * detail::max_line<G>);

 public:
  constexpr explicit ThreatEvaluation(const G& geometry = {}, ThreatWeights weights = {}) noexcept
      : weights_(weights), even_cells_(geometry.even_cells()) {
    count_lines(geometry, 1);
    for (int slope = -1; slope <= 1; ++slope) {
      count_lines(geometry, stride_of(geometry) + slope);
    }
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr int operator()(const Situation<G>& node) const noexcept {
    const Board mover_rows = node.empty % 2 == 1 ? even_cells_ : ~even_cells_;
    return worth(node.mover, node.mover_threats, node.opponent_threats, mover_rows) -
           worth(node.opponent, node.opponent_threats, node.mover_threats, ~mover_rows);
  }

 private:
  [[nodiscard]] GRIDWIT_INLINE constexpr int worth(const Board& discs, const Board& own_threats,
                                                   const Board& their_threats,
                                                   const Board& own_rows) const noexcept {
    // The game ends before anyone reaches a threat that lies just above one of the other side's.
    const Board live = own_threats & ~(their_threats << 1);
    int lines = 0;
    GRIDWIT_UNROLL
    for (std::size_t digit = 0; digit < digits; ++digit) {
      lines += (discs & line_counts_[digit]).count() << digit;
    }
    return weights_.own_row * (live & own_rows).count() +
           weights_.other_row * (live & ~own_rows).count() + weights_.line * lines;
  }

  // Adds one to the count of each cell of each line along `step`, by a ripple-carry adder.
  constexpr void count_lines(const G& geometry, int step) noexcept {
    const Board starts = line_starts(geometry, geometry.cells(), step);
    for (int offset = 0; offset < geometry.line; ++offset) {
      Board carry = starts << (offset * step);
      for (Board& digit : line_counts_) {
        digit ^= carry;
        carry &= ~digit;
      }
    }
  }

  ThreatWeights weights_;
  Board even_cells_;
  // The number of lines through each cell, one binary digit to a board.
  Board line_counts_[digits]{};
};

}  // namespace gridwit::connect4
