// Mirrors and rotations of a bitboard, as it is pictured with row 0 at the top:
//
//     board   mirrored_left_right   mirrored_top_bottom   transposed   rotated_clockwise
//     XXX     XXX                   X..                   XX           XX
//     X..     ..X                   XXX                   X.           .X
//                                                         X.           .X
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <gridwit/bitboard/bitboard.hpp>
#include <gridwit/bitboard/detail/delta_swap.hpp>

namespace gridwit {

template <int Width, int Height>
[[nodiscard]] constexpr Bitboard<Width, Height> mirrored_left_right(
    const Bitboard<Width, Height>& board) noexcept {
  using Board = Bitboard<Width, Height>;
  return Board(detail::reversed<Width, 1>(board.bits(), Board::column(0).bits()));
}

template <int Width, int Height>
[[nodiscard]] constexpr Bitboard<Width, Height> mirrored_top_bottom(
    const Bitboard<Width, Height>& board) noexcept {
  using Board = Bitboard<Width, Height>;
  return Board(detail::reversed<Height, Width>(board.bits(), Board::Storage::single(0)));
}

/// Rows become columns.
template <int Width, int Height>
[[nodiscard]] constexpr Bitboard<Height, Width> transposed(
    const Bitboard<Width, Height>& board) noexcept {
  using Board = Bitboard<Height, Width>;
  if constexpr (Width == Height && std::has_single_bit(unsigned{Width})) {
    return Board(detail::transposed_blocks<Width, Width>(board.bits(), Board::Storage::single(0),
                                                         Board::column(0).bits()));
  } else {
    Board result;
    for (const Cell cell : board) {
      result.set({cell.column, cell.row});
    }
    return result;
  }
}

/// A quarter turn.
template <int Width, int Height>
[[nodiscard]] constexpr Bitboard<Height, Width> rotated_clockwise(
    const Bitboard<Width, Height>& board) noexcept {
  return mirrored_left_right(transposed(board));
}

template <int Width, int Height>
[[nodiscard]] constexpr Bitboard<Height, Width> rotated_anticlockwise(
    const Bitboard<Width, Height>& board) noexcept {
  return mirrored_top_bottom(transposed(board));
}

template <int Width, int Height>
[[nodiscard]] constexpr Bitboard<Width, Height> rotated_half_turn(
    const Bitboard<Width, Height>& board) noexcept {
  return mirrored_left_right(mirrored_top_bottom(board));
}

/// Every image of `board` that fits the same grid: itself, its left-right and top-bottom mirrors
/// and its half turn; and on a square grid, those four of its transpose after them.
template <int Width, int Height>
[[nodiscard]] constexpr auto symmetries(const Bitboard<Width, Height>& board) noexcept {
  std::array<Bitboard<Width, Height>, Width == Height ? 8 : 4> images{board};
  if constexpr (Width == Height) {
    images[4] = transposed(board);
  }
  for (std::size_t i = 0; i < images.size(); i += 4) {
    images[i + 1] = mirrored_left_right(images[i]);
    images[i + 2] = mirrored_top_bottom(images[i]);
    images[i + 3] = mirrored_top_bottom(images[i + 1]);
  }
  return images;
}

}  // namespace gridwit
