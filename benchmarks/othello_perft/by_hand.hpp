// Othello's perft on bare words, by the methods that endgame solvers use when they have no vector
// instructions. Which way to flip is the faster depends on the compiler, so there are two.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>

namespace by_hand {

using Word = std::uint64_t;

/// Both ways along one axis, by a parallel prefix whose pairs the two ways share.
template <int Shift>
GRIDWIT_INLINE Word beyond_runs(Word own, Word open) {
  const Word pairs_up = open & open << Shift;
  const Word pairs_down = pairs_up >> Shift;
  Word up = open & own << Shift;
  Word down = open & own >> Shift;
  up |= open & up << Shift;
  down |= open & down >> Shift;
  up |= pairs_up & up << 2 * Shift;
  down |= pairs_down & down >> 2 * Shift;
  up |= pairs_up & up << 2 * Shift;
  down |= pairs_down & down >> 2 * Shift;
  return up << Shift | down >> Shift;
}

/// Eastwards, a carry does the work of the prefix.
GRIDWIT_INLINE Word placements(Word own, Word theirs) {
  const Word inner = theirs & 0x7E7E7E7E7E7E7E7E;
  const Word pairs = inner & inner >> 1U;
  Word west = inner & own >> 1U;
  west |= inner & west >> 1U;
  west |= pairs & west >> 2U;
  west |= pairs & west >> 2U;
  const Word beyond = (inner + (inner & own << 1U)) | west >> 1U | beyond_runs<8>(own, theirs) |
                      beyond_runs<7>(own, inner) | beyond_runs<9>(own, inner);
  return beyond & ~(own | theirs);
}

/// For each cell, the rays that go up the word (east, south-west, south and south-east), and then
/// their opposites.
inline constexpr auto rays = [] {
  constexpr std::array<std::array<int, 2>, 4> steps{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};
  std::array<std::array<Word, 8>, 64> table{};
  for (std::size_t cell = 0; cell < 64; ++cell) {
    for (std::size_t way = 0; way < 8; ++way) {
      for (int far_off = 1; far_off < 8; ++far_off) {
        const int times = way < 4 ? far_off : -far_off;
        const int row = static_cast<int>(cell / 8) + times * steps[way % 4][0];
        const int column = static_cast<int>(cell % 8) + times * steps[way % 4][1];
        if (row >= 0 && row < 8 && column >= 0 && column < 8) {
          table[cell][way] |= Word{1} << (8 * row + column);
        }
      }
    }
  }
  return table;
}();

/// Finds the first cell of each ray that is not theirs, and flips up to it if it is ours.
struct ByRays {
  GRIDWIT_INLINE static Word flips(Word own, Word theirs, unsigned cell) {
    Word found = 0;
    GRIDWIT_UNROLL
    for (std::size_t way = 0; way < 4; ++way) {
      const Word ray = rays[cell][way];
      const Word ends = ray & ~theirs;
      const Word outflank = ends & -ends & own;
      found |= (outflank - Word{outflank != 0}) & ray;
    }
    GRIDWIT_UNROLL
    for (std::size_t way = 4; way < 8; ++way) {
      const Word ray = rays[cell][way];
      const Word outflank = Word{1} << (63 ^ std::countl_zero((ray & ~theirs) | 1U)) & own & ray;
      found |= (-outflank * 2) & ray;
    }
    return found;
  }
};

/// "Kindergarten" bitboards: a product gathers each of the four lines into a byte, to be looked up.
struct ByTables {
  static constexpr Word file = 0x0101010101010101;
  static constexpr Word file_to_byte = 0x0102040810204080;

  /// By the place on a line and their six inner discs: the cells where one of ours would outflank.
  static constexpr auto outflanks = [] {
    std::array<std::array<std::uint8_t, 64>, 8> table{};
    for (std::size_t place = 0; place < 8; ++place) {
      for (unsigned inner = 0; inner < 64; ++inner) {
        unsigned up = 2U << place;
        unsigned down = 1U << place >> 1U;
        while ((up & inner << 1U) != 0) up <<= 1U;
        while ((down & inner << 1U) != 0) down >>= 1U;
        table[place][inner] = static_cast<std::uint8_t>(up | down);
      }
    }
    return table;
  }();

  /// By the place and the outflanking discs: the cells between.
  static constexpr auto between = [] {
    std::array<std::array<std::uint8_t, 256>, 8> table{};
    for (unsigned place = 0; place < 8; ++place) {
      for (unsigned ends = 0; ends < 256; ++ends) {
        const unsigned all = ends | 1U << place;
        const unsigned span = std::bit_floor(all) - (all & -all);
        table[place][ends] = static_cast<std::uint8_t>(span & ~all);
      }
    }
    return table;
  }();

  static constexpr auto byte_to_file = [] {
    std::array<Word, 256> table{};
    for (unsigned byte = 1; byte < 256; ++byte) table[byte] = table[byte / 2] << 8U | byte % 2;
    return table;
  }();

  static constexpr auto diagonals = [] {
    std::array<std::array<Word, 2>, 64> table{};
    for (std::size_t cell = 0; cell < 64; ++cell) {
      table[cell] = {rays[cell][1] | rays[cell][5], rays[cell][3] | rays[cell][7]};
    }
    return table;
  }();

  GRIDWIT_INLINE static Word on_line(unsigned place, Word own, Word theirs) {
    return between[place][outflanks[place][theirs >> 1U & 63U] & own];
  }

  GRIDWIT_INLINE static Word flips(Word own, Word theirs, unsigned cell) {
    const unsigned column = cell % 8;
    const unsigned start = cell - column;
    Word found = on_line(column, own >> start, theirs >> start) << start;
    found |= byte_to_file[on_line(cell / 8, (own >> column & file) * file_to_byte >> 56U,
                                  (theirs >> column & file) * file_to_byte >> 56U)]
             << column;
    GRIDWIT_UNROLL
    for (const Word line : diagonals[cell]) {
      found |=
          on_line(column, (own & line) * file >> 56U, (theirs & line) * file >> 56U) * file & line;
    }
    return found;
  }
};

enum class LastPly { called, inlined };

template <class Flipper, LastPly Last>
Word perft(Word own, Word theirs, int depth) {
  Word moves = placements(own, theirs);
  if (moves == 0) {
    const bool ends = depth == 1 || placements(theirs, own) == 0;
    return ends ? 1 : perft<Flipper, Last>(theirs, own, depth - 1);
  }
  if (depth == 1) return static_cast<Word>(std::popcount(moves));
  Word total = 0;
  for (; moves != 0; moves &= moves - 1) {
    const auto cell = static_cast<unsigned>(std::countr_zero(moves));
    const Word flipped = Flipper::flips(own, theirs, cell);
    const Word placed = own | flipped | Word{1} << cell;
    if (Last == LastPly::inlined && depth == 2) {
      total += static_cast<Word>(std::max(std::popcount(placements(theirs ^ flipped, placed)), 1));
    } else {
      total += perft<Flipper, Last>(theirs ^ flipped, placed, depth - 1);
    }
  }
  return total;
}

}  // namespace by_hand
