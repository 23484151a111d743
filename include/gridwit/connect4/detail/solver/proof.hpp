// What a proof depends on. The search proves that one side, the prover, reaches a score against
// any play. That rests on few facts: some of the prover's discs make the threats that it used, and
// some of its rival's lines are blocked. Every position with the same column heights in which
// those facts hold has the same proof, whatever else differs. (This is Ginsberg's partition
// search.)
//
// A set of facts is a string of bits, so that checking a proof against a position is one AND:
//
//     | 16 bits for the table | a bit for each disc | a bit for each line, in four directions |
//
// A position is turned into the facts that fail in it: the cells that are not the prover's, and the
// lines that the prover has not blocked. A proof holds there if the two strings share no bit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/threats.hpp>
#include <gridwit/detail/inline_array.hpp>

namespace gridwit::connect4::detail {

/// The cells on which a result found without search depends. `Node` turns them into facts. It is
/// safe to join two by OR: a proof with more facts than it needs only fits fewer positions.
template <class Board>
struct Support {
  /// The rival wins no sooner than it did, as long as no new line opens within these cells.
  Board rival_reach;
  /// The prover's lines within these cells and its own discs were used.
  Board prover_reach;
};

inline constexpr int header_bits = 16;

/// The shifts that step along a column, a row and the two diagonals.
GRIDWIT_INLINE constexpr InlineArray<int, 4> all_steps(int stride) {
  return {{1, stride, stride - 1, stride + 1}};
}

/// Where the facts lie. A geometry whose size is chosen at run time has room for the longest fields
/// of any size that it takes. So they lie at constant offsets, which halves the cost of a node.
template <Geometry G>
class FactLayout {
  // Where the lines of each direction start, and where the last end. A line has the bit of its
  // first cell, and none starts so late that its last cell would lie past the board.
  static constexpr InlineArray<int, 5> offsets = [] {
    InlineArray<int, 5> start{{header_bits + G::bit_limit}};
    for (std::size_t i = 0; i < 4; ++i) {
      const int span = (min_line<G> - 1) * all_steps(G::bit_limit / G::column_limit)[i];
      start[i + 1] = start[i] + (span < G::bit_limit ? G::bit_limit - 1 - span : 0);
    }
    return start;
  }();

 public:
  static constexpr std::size_t word_count = (offsets[4] + 63) / 64;

  /// Facts for one position, or for one in each lane, as `Board` is.
  template <class Board>
  using Words = InlineArray<typename Board::Words::value_type, word_count>;

  /// The facts that stand for each of `discs`, and for each line that lies within `region`.
  template <class Board>
  GRIDWIT_INLINE static Words<Board> of(const G& geometry, const Board& discs,
                                        const Board& region = {}) {
    Words<Board> facts{};
    deposit(facts, discs, header_bits, offsets[0]);
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
      const Board lines = line_starts(geometry, region, all_steps(stride_of(geometry))[i]);
      deposit(facts, lines, offsets[i], offsets[i + 1]);
    }
    return facts;
  }

  /// The facts that fail for a prover who has `discs`: the cells that are not its own, spare bits
  /// included, and the lines that it has not blocked.
  template <class Board>
  GRIDWIT_INLINE static Words<Board> unmet(const G& geometry, const Board& discs) {
    const auto spare = geometry.bottom_row() << geometry.height();
    return of(geometry, discs ^ Board{geometry.cells() | spare}, discs ^ Board{geometry.cells()});
  }

 private:
  // ORs `field` into the bits of `facts` from `start` to `end`, which it fits.
  template <class Board>
  GRIDWIT_INLINE static void deposit(Words<Board>& facts, const Board& field, int start, int end) {
    const int shift = start % 64;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < G::Board::word_count; ++i, start += 64) {
      const auto index = static_cast<std::size_t>(start / 64);
      if (start < end) {
        facts[index] = facts[index] | (field.words()[i] << shift);
      }
      if (shift > 0 && start - shift + 64 < end) {
        facts[index + 1] = facts[index + 1] | (field.words()[i] >> (64 - shift));
      }
    }
  }
};

template <Geometry G>
using Facts = Bits<64 * FactLayout<G>::word_count>;

}  // namespace gridwit::connect4::detail
