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

/// How many bits the lines along `step` take. A line has the bit of its first cell, and no line
/// starts so late that its last cell would lie past the board.
GRIDWIT_INLINE constexpr int line_bits(int line, int board_bits, int step) {
  const int bits = board_bits - 1 - (line - 1) * step;
  return bits > 0 ? bits : 0;
}

constexpr std::size_t fact_words(int line, int board_bits, int stride) {
  int bits = header_bits + board_bits;
  for (const int step : all_steps(stride)) {
    bits += line_bits(line, board_bits, step);
  }
  return static_cast<std::size_t>(bits + 63) / 64;
}

template <Geometry G>
class FactLayout {
  // A board of one word leaves room for the longest fields of any size that `G` can take. Then they
  // lie at constant offsets, which halves the cost of a node when the size is chosen at run time.
  static constexpr bool padded = G::Board::word_count == 1;
  static constexpr int min_stride = G::bit_limit / G::column_limit;

 public:
  static constexpr std::size_t word_limit = fact_words(min_line<G>, G::bit_limit, min_stride);

  /// Facts for one position, or for one in each lane, as `Board` is.
  template <class Board>
  using Words = InlineArray<typename Board::Words::value_type, word_limit>;
  using Facts = Words<typename G::Board>;

  GRIDWIT_INLINE static constexpr std::size_t word_count(const G& geometry) {
    return padded ? word_limit : fact_words(geometry.line, board_bits(geometry), stride_of(geometry));
  }

  /// The facts that stand for each of `discs`.
  template <class Board>
  GRIDWIT_INLINE static Words<Board> of_discs(const G& geometry, const Board& discs) {
    Words<Board> facts{};
    deposit(facts, discs, header_bits, board_bits(geometry));
    return facts;
  }

  /// The facts that stand for each of `discs`, and for each line that lies within `region`.
  template <class Board>
  GRIDWIT_INLINE static Words<Board> of(const G& geometry, const Board& discs,
                                        const Board& region) {
    Words<Board> facts = of_discs(geometry, discs);
    int offset = header_bits + board_bits(geometry);
    GRIDWIT_UNROLL
    for (std::size_t direction = 0; direction < 4; ++direction) {
      const int step = all_steps(stride_of(geometry))[direction];
      const int length = padded ? line_bits(min_line<G>, G::bit_limit, all_steps(min_stride)[direction]) : line_bits(geometry.line, board_bits(geometry), step);
      deposit(facts, line_starts(geometry, region, step), offset, length);
      offset += length;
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
  GRIDWIT_INLINE static constexpr int board_bits(const G& geometry) {
    return padded ? G::bit_limit : geometry.width() * stride_of(geometry);
  }

  // ORs the first `length` bits of `field` into `facts`, from bit `offset` on.
  template <class Board>
  GRIDWIT_INLINE static void deposit(Words<Board>& facts, const Board& field, int offset,
                                     int length) {
    const int shift = offset % 64;
    auto index = static_cast<std::size_t>(offset / 64);
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < G::Board::word_count; ++i) {
      const auto& word = field.words()[i];
      if (length > 0) {
        facts[index] = facts[index] | (word << shift);
      }
      if (shift > 0 && shift + length > 64) {
        facts[index + 1] = facts[index + 1] | (word >> (64 - shift));
      }
      ++index;
      length -= 64;
    }
  }
};

}  // namespace gridwit::connect4::detail
