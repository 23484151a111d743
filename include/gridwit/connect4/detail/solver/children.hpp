// What the search asks of a position, and what the vector pass finds out about its moves.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/bitboard/detail/bit_lanes.hpp>
#include <gridwit/connect4/detail/solver/proof.hpp>
#include <gridwit/detail/inline_array.hpp>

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
  template <std::size_t Words>
  using Array = LaneArray<Words, G::column_limit>;
  using Boards = Array<Board::word_count>;

  ChildSet won;       ///< decided for us
  ChildSet open;      ///< not decided
  ChildSet our_turn;  ///< we move again, after a forced reply

  Boards moves;
  InlineArray<Boards, 2> discs;  ///< for each `Side`
  InlineArray<Boards, 2> threats;
  Array<1> empty;
  Array<1> rank;
  /// The support of the forced play and of the rules, if we are the prover and if they are.
  InlineArray<Support<Boards>, 2> support;
  /// The facts that fail, if we are the prover and if they are.
  InlineArray<Array<FactLayout<G>::word_limit>, 2> unmet;
};

/// The index into those pairs.
enum Side : std::size_t { us, them };

}  // namespace gridwit::connect4::detail
