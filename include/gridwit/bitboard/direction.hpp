// Steps across a grid. Row 0 is the northern edge, and column 0 the western.
#pragma once

#include <array>
#include <gridwit/core/cell.hpp>

namespace gridwit {

/// Any step, such as `Direction{2, 1}` for a knight's.
struct Direction {
  int rows = 0;
  int columns = 0;

  friend constexpr bool operator==(const Direction&, const Direction&) = default;

  [[nodiscard]] friend constexpr Direction operator*(Direction step, int times) noexcept {
    return {step.rows * times, step.columns * times};
  }
  [[nodiscard]] friend constexpr Direction operator-(Direction step) noexcept { return step * -1; }
  [[nodiscard]] friend constexpr Cell operator+(Cell cell, Direction step) noexcept {
    return {cell.row + step.rows, cell.column + step.columns};
  }
};

namespace direction {

inline constexpr Direction north{-1, 0};
inline constexpr Direction south{1, 0};
inline constexpr Direction west{0, -1};
inline constexpr Direction east{0, 1};
inline constexpr Direction north_west{-1, -1};
inline constexpr Direction north_east{-1, 1};
inline constexpr Direction south_west{1, -1};
inline constexpr Direction south_east{1, 1};

// The arrays' types are spelled out because GCC does not treat the elements of an array whose type
// it deduced as constants, even in a loop that it has unrolled.

/// The eight steps to a neighbour.
inline constexpr std::array<Direction, 8> all{north_west, north,      north_east, west,
                                              east,       south_west, south,      south_east};
/// The four steps across an edge.
inline constexpr std::array<Direction, 4> orthogonal{north, west, east, south};
/// One step along each of the four ways that a line can lie.
inline constexpr std::array<Direction, 4> axes{east, south, south_east, south_west};

}  // namespace direction
}  // namespace gridwit
