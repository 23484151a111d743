// Sets of the squares of a 3x3 grid. They serve for the cells of a small board, and for the small
// boards of the large one. There are only 512 sets, so each question about one is a table.
#pragma once

#include <bit>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <initializer_list>

namespace ultimate {

/// Bit i is square i, in reading order. So each octal digit is a row, and the top row comes last.
using Squares = unsigned;
inline constexpr Squares all_squares = 0777;

struct SquareTables {
  bool has_line[all_squares + 1]{};
  /// The squares that would complete a line of the set.
  std::uint16_t completions[all_squares + 1]{};
  /// The set's squares, in order.
  std::uint8_t members[all_squares + 1][9]{};
};

inline constexpr SquareTables tables = [] {
  SquareTables made;
  for (Squares set = 0; set <= all_squares; ++set) {
    for (const Squares line : {0007U, 0070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U}) {
      const Squares missing = line & ~set;
      made.has_line[set] |= missing == 0;
      if (std::has_single_bit(missing))
        made.completions[set] |= static_cast<std::uint16_t>(missing);
    }
    for (std::uint8_t square = 0, count = 0; square < 9; ++square) {
      if ((set >> square & 1U) != 0) made.members[set][count++] = square;
    }
  }
  return made;
}();

/// The next two need a set that is not empty.
inline std::uint8_t first_of(Squares set) {
  return static_cast<std::uint8_t>(std::countr_zero(set));
}

inline std::uint8_t any_of(Squares set, gridwit::Random& random) {
  return tables.members[set][random.below(std::popcount(set))];
}

}  // namespace ultimate
