// A position as one number, for books. The heights come first: for each column from the left, a one
// and then a zero for each disc. The discs follow in the same order, from the bottom up, with a one
// for each of the mover's. With X to move:
//
//     . O . .
//     X X O .        heights 10 100 10 1, discs 1 10 0, key 101001011100
//
// Positions with the same heights have neighbouring keys, so a sorted list of keys has small gaps.
// Stored books depend on this layout.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <gridwit/connect4/position.hpp>

namespace gridwit::connect4::detail {

using BookKey = std::uint64_t;

/// The most discs that a key has room for.
constexpr int max_book_ply(int width) noexcept { return (64 - width) / 2; }

template <Geometry G>
constexpr BookKey oriented_key(const BasicPosition<G>& position) noexcept {
  BookKey heights = 0;
  BookKey discs = 0;
  for (int column = 0; column < position.size().width; ++column) {
    heights = 2 * heights + 1;
    for (int bit = bit_of(position.geometry(), {0, column}); position.occupied().test(bit); ++bit) {
      heights = 2 * heights;
      discs = 2 * discs + (position.mover().test(bit) ? 1 : 0);
    }
  }
  return heights << position.ply() | discs;
}

/// The same for a position and its mirror image, and never zero.
template <Geometry G>
constexpr BookKey book_key(const BasicPosition<G>& position) noexcept {
  assert(position.ply() <= max_book_ply(position.size().width));
  return (std::min)(oriented_key(position), oriented_key(position.mirrored()));
}

/// A key has a bit for each column, and two for each disc.
constexpr int ply_of(BookKey key, int width) noexcept {
  return (static_cast<int>(std::bit_width(key)) - width) / 2;
}

/// Precondition: `key` is that of a position of this size.
template <Geometry G>
constexpr BasicPosition<G> position_of(BookKey key, const G& geometry) noexcept {
  const auto bit_at = [key](int place) { return (key >> place & 1U) != 0; };
  typename G::Board mover;
  typename G::Board occupied;
  int discs_left = ply_of(key, geometry.width());
  int place = geometry.width() + 2 * discs_left;
  for (Cell cell{0, -1}; discs_left > 0;) {
    if (bit_at(--place)) {
      cell = {0, cell.column + 1};
      continue;
    }
    occupied.set(bit_of(geometry, cell));
    if (bit_at(--discs_left)) {
      mover.set(bit_of(geometry, cell));
    }
    ++cell.row;
  }
  return {mover, occupied, geometry};
}

}  // namespace gridwit::connect4::detail
