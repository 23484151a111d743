// The network's shape, and its weights laid out for integer vector code.
//
// Every unit has a twin that sees the board in a mirror, which halves the weights and gives mirror
// images the same value. The first layer sums a row of weights for each input that is on, and clips
// the sums. The second is chosen by whose turn it is. It weighs the totals of the twins, which a
// mirror leaves alone, and their differences, which it negates: adding the two parts gives a unit,
// and subtracting them gives its twin.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/connect4/detail/network/planes.hpp>
#include <gridwit/core/error.hpp>
#include <string_view>
#include <vector>

namespace gridwit::connect4::detail {

/// The first layer has `Units` units, 64 or 128. Each layer has as many twins.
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
[[nodiscard]] constexpr std::size_t first_level_count(Size size, std::size_t units) noexcept {
  return (plane_count * static_cast<std::size_t>(size.area()) + 1) * units;
}

[[nodiscard]] constexpr std::size_t level_count(Size size, std::size_t units) noexcept {
  return first_level_count(size, units) + 2 * (2 * units + 2) * second_units;
}

/// The first layer's units, and then their twins.
template <std::size_t Units>
struct alignas(64) Sums {
  std::int16_t lanes[2 * Units]{};
};

/// The two kinds of input to the second layer: even and odd under a mirror. This is not the parity
/// of the empty cells, which chooses the `Head`.
enum Parity : std::size_t { totals, differences };

/// The second layer and the output, for one side's turn. Its inputs and weights are bytes, two to
/// a 16-bit pair, and a dot product takes a group of two pairs. Pair i holds input i and input
/// i + Units / 2, so that vectors of any width pack them with a shift and no shuffle.
template <std::size_t Units>
struct alignas(64) Head {
  /// By `Parity`, then group of four inputs, then unit.
  std::int32_t weights[2][Units / 4][second_units]{};
  /// By `Parity`.
  std::int32_t biases[2][second_units]{};
  std::int32_t output[second_units]{};
};

/// Throws `InputError` unless `letters` holds the levels of a network for `size`.
[[nodiscard]] inline std::vector<int> read_levels(std::string_view letters, Size size,
                                                  std::size_t units) {
  std::vector<int> levels;
  for (const char letter : letters) {
    if (letter >= level_zero - max_level && letter <= level_zero + max_level) {
      levels.push_back(letter - level_zero);
    } else if (std::string_view(" \t\r\n").find(letter) == std::string_view::npos) {
      refuse("weight ", levels.size() + 1, ", ", quote({&letter, 1}),
             ", is not a letter from '#' to '}'");
    }
  }
  if (levels.size() != level_count(size, units)) {
    refuse("a network for ", size, " has ", level_count(size, units), " weights, not ",
           levels.size());
  }
  return levels;
}

template <std::size_t Units>
struct Layers {
  using Row = Sums<Units>;

  std::vector<Row> rows;  ///< By plane, then by bit of the board.
  Row biases;
  Head<Units> heads[2];  ///< By the parity of the number of empty cells.

  template <Geometry G>
  Layers(const G& geometry, std::string_view letters) : rows(plane_count * G::Board::width) {
    const Size size = size_of(geometry);
    const std::vector<int> levels = read_levels(letters, size, Units);
    const int* next = levels.data();
    for (int plane = 0; plane < int{plane_count}; ++plane) {
      const auto row_of = [&](Cell cell) -> Row& {
        return rows[static_cast<std::size_t>(plane * G::Board::width + bit_of(geometry, cell))];
      };
      for (int index = 0; index < size.area(); ++index) {
        const Cell cell = size.cell_at(index);
        read_row(next, row_of(cell), row_of({cell.row, size.width - 1 - cell.column}));
      }
    }
    read_row(next, biases, biases);
    for (Head<Units>& head : heads) {
      read_head(next, head);
    }
  }

 private:
  static void read_row(const int*& next, Row& row, Row& mirror_row) noexcept {
    for (std::size_t unit = 0; unit < Units; ++unit) {
      row.lanes[unit] = static_cast<std::int16_t>(first_weight(*next++));
      mirror_row.lanes[Units + unit] = row.lanes[unit];
    }
  }

  static void read_head(const int*& next, Head<Units>& head) noexcept {
    for (const Parity parity : {totals, differences}) {
      for (std::size_t unit = 0; unit < second_units; ++unit) {
        const auto weight = [&](std::size_t input) { return next[input * second_units + unit]; };
        std::uint16_t pairs[Units / 2];
        for (std::size_t i = 0; i < Units / 2; ++i) {
          pairs[i] = static_cast<std::uint16_t>((weight(i) & 0xFF) | weight(i + Units / 2) << 8);
          // A difference comes with `first_scale` added, to fit an unsigned byte.
          head.biases[parity][unit] -=
              parity == totals ? 0 : first_scale * (weight(i) + weight(i + Units / 2));
        }
        for (std::size_t group = 0; group < Units / 4; ++group) {
          std::memcpy(&head.weights[parity][group][unit], &pairs[2 * group], sizeof(std::int32_t));
        }
      }
      next += Units * second_units;
    }
    for (std::int32_t& bias : head.biases[totals]) {
      bias = first_scale * *next++;
    }
    for (std::int32_t& weight : head.output) {
      weight = *next++;
    }
  }
};

}  // namespace gridwit::connect4::detail
