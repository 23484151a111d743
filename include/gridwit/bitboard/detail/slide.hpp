// The two ways to slide along a line with no loop over its cells: Kogge-Stone for a whole set, and
// a table of rays for one cell of a board that is one word.
#pragma once

#include <bit>
#include <cstdint>
#include <gridwit/bitboard/bitboard.hpp>

namespace gridwit::detail {

/// A shift that may be negative, and that lets cells wrap from one row into the next.
template <int Width>
[[nodiscard]] GRIDWIT_INLINE constexpr Bits<Width> moved(const Bits<Width>& bits,
                                                         int distance) noexcept {
  return distance >= 0 ? bits << distance : bits >> -distance;
}

/// Extends `run`, which holds the first `Reach` cells of every slide, to `Longest` cells. Each cell
/// of `open` ends `Stride` open cells in a line, so a pass can cross that many at once, and the
/// stride doubles for as long as that saves a pass:
///
///     open, at first    . X X X X X X .
///     reach 1           . X . . . . . .
///     reach 2           . X X . . . . .     after a stride of 1
///     reach 4           . X X X X . . .     after a stride of 2
///     reach 6           . X X X X X X .     after another
template <int Longest, int Reach = 1, int Stride = 1, int Width>
[[nodiscard]] GRIDWIT_INLINE constexpr Bits<Width> kogge_stone(const Bits<Width>& run,
                                                               const Bits<Width>& open,
                                                               int distance) noexcept {
  if constexpr (Reach >= Longest) {
    return run;
  } else if constexpr (2 * Stride <= Reach && Reach + Stride < Longest) {
    return kogge_stone<Longest, Reach, 2 * Stride>(run, open & moved(open, Stride * distance),
                                                   distance);
  } else {
    return kogge_stone<Longest, Reach + Stride, Stride>(
        run | (open & moved(run, Stride * distance)), open, distance);
  }
}

/// For each step to a neighbour and each cell, the cells from there to the edge, without the first.
template <int Width, int Height>
class Rays {
 public:
  /// Precondition: neither part of `step` is more than 1 from zero.
  [[nodiscard]] GRIDWIT_INLINE static constexpr std::uint64_t from(Cell cell,
                                                                   Direction step) noexcept {
    return table[slot(cell, step)];
  }

 private:
  static constexpr Size size{Width, Height};

  GRIDWIT_INLINE static constexpr std::size_t slot(Cell cell, Direction step) noexcept {
    return static_cast<std::size_t>(size.index_of(cell)) * 9 +
           static_cast<std::size_t>(3 * step.rows + step.columns + 4);
  }

  static constexpr auto table = [] {
    InlineArray<std::uint64_t, 9 * Width * Height> rays{};
    for (const Cell start : ~Bitboard<Width, Height>{}) {
      for (const Direction step : direction::all) {
        for (Cell cell = start + step; size.contains(cell); cell = cell + step) {
          rays[slot(start, step)] |= std::uint64_t{1} << size.index_of(cell);
        }
      }
    }
    return rays;
  }();
};

/// The part of `ray` that comes before its first bit outside `open`, going up or down the word.
[[nodiscard]] GRIDWIT_INLINE constexpr std::uint64_t unblocked_part(std::uint64_t ray,
                                                                    std::uint64_t open,
                                                                    bool upwards) noexcept {
  const std::uint64_t blockers = ray & ~open;
  // Subtracting 1 sets every bit below the lowest blocker, and leaves only blockers above it.
  const std::uint64_t near_side =
      upwards ? blockers - 1 : ~std::uint64_t{0} << (63 ^ std::countl_zero(blockers | 1U));
  return near_side & (ray ^ blockers);
}

}  // namespace gridwit::detail
