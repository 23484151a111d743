// What the search asks of a position, and what the vector pass finds out about its moves.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/bitboard/detail/bit_lanes.hpp>
#include <gridwit/connect4/detail/solver/proof.hpp>

namespace gridwit::connect4::detail {

/// What a null-window search settles: whether the mover, who cannot win at once, reaches `target`.
template <class Board>
struct Goal {
  Board mover;
  Board occupied;
  Board mover_threats;
  Board opponent_threats;
  int empty;
  int target;
};

/// The plies until the side that has to win runs out of time for the target.
template <class Board>
int horizon(const Goal<Board>& goal) {
  return goal.empty - 2 * (goal.target > 0 ? goal.target - 1 : -goal.target);
}

/// Bit i stands for child i.
using ChildSet = std::uint64_t;

inline std::size_t first_of(ChildSet set) {
  return static_cast<std::size_t>(std::countr_zero(set));
}

inline ChildSet only(std::size_t child) { return ChildSet{1} << child; }

/// The positions that a goal's moves lead to once forced play ends. "We" are the side that
/// moves in the goal, and "they" the other.
template <Geometry G>
struct Children {
  using Board = typename G::Board;
  using Boards = LaneArray<Board::word_count, G::column_limit>;

  std::size_t count;
  ChildSet won = 0;       ///< decided for us
  ChildSet open = 0;      ///< not decided
  ChildSet our_turn = 0;  ///< we move again, after a forced reply

  Boards moves{};   ///< A lane past the last child has none.
  Boards discs[2];  ///< for each `Side`
  Boards threats[2];
  LaneWords<G::column_limit> empty;
  LaneWords<G::column_limit> rank;
  /// The support of the forced play and of the rules, if we are the prover and if they are.
  Support<Boards> support[2];
  /// The facts that fail, if we are the prover and if they are.
  LaneArray<FactLayout<G>::word_count, G::column_limit> unmet[2];
};

/// The index into those pairs.
enum Side : std::size_t { us, them };

}  // namespace gridwit::connect4::detail
