// The network's shape, and its weights laid out for integer vector code.
//
// Every unit has a twin that sees the board in a mirror, which halves the weights and gives mirror
// images the same value. The first layer sums a row of weights for each input that is on, and clips
// the sums. The second is chosen by whose turn it is. It weighs the totals of the twins, which a
// mirror leaves alone, and their differences, which it negates: adding the two parts gives a unit,
// and subtracting them gives its twin.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/network/planes.hpp>
#include <gridwit/core/error.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::connect4::detail {

inline constexpr std::size_t first_units = 64;  // and as many twins
inline constexpr std::size_t second_units = 16;

/// The integer that stands for 1.0 in the first layer, and in the weights after it.
inline constexpr int first_scale = 127;
inline constexpr int second_scale = 32;

/// As text, a weight is one letter: its level, from -45 to 45, counted from `P`.
inline constexpr int max_level = 45;
inline constexpr char level_zero = 'P';

/// Most first-layer weights are small, so their levels lie closer together near zero.
template <class Number>
[[nodiscard]] GRIDWIT_INLINE constexpr Number first_weight(Number level) noexcept {
  return level + level * level * level / 512;
}

/// The levels come in this order. First layer: a row for each cell of each plane, and a row of
/// biases. Then, for each turn: a row for each total, a row for each difference, a row of biases
/// and a row of output weights.
[[nodiscard]] constexpr std::size_t first_level_count(Size size) noexcept {
  return (plane_count * static_cast<std::size_t>(size.area()) + 1) * first_units;
}
inline constexpr std::size_t head_level_count = (2 * first_units + 2) * second_units;

[[nodiscard]] constexpr std::size_t level_count(Size size) noexcept {
  return first_level_count(size) + 2 * head_level_count;
}

/// The first layer's units, and then their twins.
struct alignas(64) Sums {
  std::array<std::int16_t, 2 * first_units> lanes{};
};

using HalfRow = std::array<std::int16_t, first_units>;

/// The second layer and the output, for one side's turn.
struct alignas(64) Head {
  /// By group of four inputs, then unit, then input. The totals' groups come first.
  std::array<std::array<std::int8_t, 4 * second_units>, 2 * first_units / 4> weights{};
  /// For the totals, and for the differences.
  std::array<std::array<std::int32_t, second_units>, 2> biases{};
  std::array<std::int32_t, second_units> output{};
  /// The weights again, for portable code: by unit, then totals or differences, then input.
  std::array<std::array<HalfRow, 2>, second_units> by_unit{};
};

/// Throws `InputError` unless `letters` holds the levels of a network for `size`.
[[nodiscard]] inline std::vector<int> read_levels(std::string_view letters, Size size) {
  std::vector<int> levels;
  for (const char letter : letters) {
    if (letter >= level_zero - max_level && letter <= level_zero + max_level) {
      levels.push_back(letter - level_zero);
    } else if (std::string_view(" \t\r\n").find(letter) == std::string_view::npos) {
      throw InputError("weight " + std::to_string(levels.size() + 1) + ", " + quote({&letter, 1}) +
                       ", is not a letter from '#' to '}'");
    }
  }
  if (levels.size() != level_count(size)) {
    throw InputError("a network for " + to_string(size) + " has " +
                     std::to_string(level_count(size)) + " weights, not " +
                     std::to_string(levels.size()));
  }
  return levels;
}

struct Layers {
  std::vector<Sums> rows;  ///< By plane, then by bit of the board.
  Sums biases;
  std::array<Head, 2> heads;  ///< By the parity of the number of empty cells.

  template <Geometry G>
  Layers(const G& geometry, std::string_view letters) : rows(plane_count * G::Board::width) {
    const Size size = size_of(geometry);
    const std::vector<int> levels = read_levels(letters, size);
    const int* next = levels.data();
    for (int plane = 0; plane < int{plane_count}; ++plane) {
      const auto row_of = [&](Cell cell) -> Sums& {
        return rows[static_cast<std::size_t>(plane * G::Board::width + bit_of(geometry, cell))];
      };
      for (int index = 0; index < size.area(); ++index) {
        const Cell cell = size.cell_at(index);
        read_row(next, row_of(cell), row_of({cell.row, size.width - 1 - cell.column}));
      }
    }
    read_row(next, biases, biases);
    for (Head& head : heads) {
      read_head(next, head);
    }
  }

 private:
  static void read_row(const int*& next, Sums& row, Sums& mirror_row) noexcept {
    for (std::size_t unit = 0; unit < first_units; ++unit) {
      row.lanes[unit] = static_cast<std::int16_t>(first_weight(*next++));
      mirror_row.lanes[first_units + unit] = row.lanes[unit];
    }
  }

  static void read_head(const int*& next, Head& head) noexcept {
    for (std::size_t input = 0; input < 2 * first_units; ++input) {
      for (std::size_t unit = 0; unit < second_units; ++unit, ++next) {
        head.weights[input / 4][4 * unit + input % 4] = static_cast<std::int8_t>(*next);
        head.by_unit[unit][input / first_units][input % first_units] =
            static_cast<std::int16_t>(*next);
        // A difference comes with `first_scale` added, to fit an unsigned byte.
        head.biases[1][unit] -= input < first_units ? 0 : first_scale * *next;
      }
    }
    for (std::int32_t& bias : head.biases[0]) {
      bias = first_scale * *next++;
    }
    for (std::int32_t& weight : head.output) {
      weight = *next++;
    }
  }
};

}  // namespace gridwit::connect4::detail
