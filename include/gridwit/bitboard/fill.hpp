// Fills: the cells that can be reached through a set, along a line or by any path. Going east from
// the cell F, through the cells o:
//
//                     F o o . o .
//     sliding_fill    . X X . . .
//     jumps           . . . X . .
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <gridwit/bitboard/bitboard.hpp>
#include <gridwit/bitboard/detail/slide.hpp>
#include <gridwit/bitboard/direction.hpp>

namespace gridwit {

/// The cells that a piece on one of `from` reaches by one or more of `step`, if each must land on a
/// cell of `through`.
template <int Width, int Height>
[[nodiscard]] GRIDWIT_INLINE constexpr Bitboard<Width, Height> sliding_fill(
    const Bitboard<Width, Height>& from, const Bitboard<Width, Height>& through,
    Direction step) noexcept {
  using Board = Bitboard<Width, Height>;
  // Without the columns that a step could reach only by wrapping, no shift needs a mask.
  const auto open = (through & (~Board{}).shifted({0, step.columns})).bits();
  const int distance = step.rows * Width + step.columns;
  return Board(detail::kogge_stone<(Width > Height ? Width : Height) - 1>(
      open & detail::moved(from.bits(), distance), open, distance));
}

/// The same from one cell, which is faster on a board of up to 64. Precondition: the cell is on
/// the grid.
template <int Width, int Height>
[[nodiscard]] GRIDWIT_INLINE constexpr Bitboard<Width, Height> sliding_fill(
    Cell from, const Bitboard<Width, Height>& through, Direction step) noexcept {
  using Board = Bitboard<Width, Height>;
  assert(Board::size.contains(from));
  if constexpr (Width * Height <= 64) {
    const int distance = step.rows * Width + step.columns;
    if (distance != 0 && step.rows * step.rows <= 1 && step.columns * step.columns <= 1) {
      return Board(typename Board::Storage{detail::unblocked_part(
          detail::Rays<Width, Height>::from(from, step), through.bits().words()[0], distance > 0)});
    }
  }
  return sliding_fill(Board{}.set(from), through, step);
}

/// Where a piece on one of `from` lands if it jumps along `step` over one or more cells of `over`:
/// the first cell that is not one of them.
template <int Width, int Height>
[[nodiscard]] GRIDWIT_INLINE constexpr Bitboard<Width, Height> jumps(
    const Bitboard<Width, Height>& from, const Bitboard<Width, Height>& over,
    Direction step) noexcept {
  using Board = Bitboard<Width, Height>;
  // A cell that is jumped has a column on each side, so a run is at most the side less two.
  const Board inner =
      (~Board{}).shifted({0, step.columns}) & (~Board{}).shifted({0, -step.columns});
  const auto open = (over & inner).bits();
  const int distance = step.rows * Width + step.columns;
  const auto first = open & detail::moved(from.bits(), distance);
  if (distance == 1) {
    return Board(open + first) & ~over;  // The carry runs along each row's open cells.
  }
  const auto run =
      detail::kogge_stone<(Width > Height ? Width : Height) - 2>(first, open, distance);
  return Board(detail::moved(run, distance)) & ~over;
}

/// The cells of `within` that are joined to one of `from` by a path of `steps` inside `within`.
/// Cells of `from` that lie outside `within` are dropped.
template <int Width, int Height, std::size_t Steps = 4>
[[nodiscard]] GRIDWIT_INLINE constexpr Bitboard<Width, Height> flood_fill(
    const Bitboard<Width, Height>& from, const Bitboard<Width, Height>& within,
    const std::array<Direction, Steps>& steps = direction::orthogonal) noexcept {
  Bitboard<Width, Height> filled = from & within;
  for (Bitboard<Width, Height> before; filled != before;) {
    before = filled;
    GRIDWIT_UNROLL
    for (const Direction step : steps) {
      filled |= filled.shifted(step) & within;
    }
  }
  return filled;
}

}  // namespace gridwit
