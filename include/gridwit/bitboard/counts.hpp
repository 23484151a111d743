// A small counter for every cell at once. Plane k holds bit k of each count, so adding a whole
// board is a ripple of ANDs and XORs, with no loop over cells.
#pragma once

#include <array>
#include <cstddef>
#include <gridwit/bitboard/bitboard.hpp>
#include <gridwit/bitboard/direction.hpp>

namespace gridwit {

/// Counts run from 0 to 2^Planes - 1, and then wrap around.
template <int Width, int Height, std::size_t Planes = 4>
class Counts {
  static_assert(Planes >= 1 && Planes <= 30, "Counts take from 1 to 30 bit planes.");

 public:
  using Board = Bitboard<Width, Height>;

  /// Adds one to the count of each of `cells`.
  GRIDWIT_INLINE constexpr Counts& operator+=(Board cells) noexcept {
    GRIDWIT_UNROLL
    for (Board& plane : planes_) {
      const Board carry = plane & cells;
      plane ^= cells;
      cells = carry;
    }
    return *this;
  }

  [[nodiscard]] constexpr int operator[](Cell cell) const noexcept {
    int count = 0;
    for (std::size_t k = 0; k < Planes; ++k) {
      count += planes_[k].test(cell) ? 1 << k : 0;
    }
    return count;
  }

  /// The cells whose count is `count`.
  [[nodiscard]] constexpr Board exactly(int count) const noexcept {
    if (count < 0 || count > max_count) {
      return {};
    }
    Board cells = ~Board{};
    GRIDWIT_UNROLL
    for (std::size_t k = 0; k < Planes; ++k) {
      cells &= has_bit(count, k) ? planes_[k] : ~planes_[k];
    }
    return cells;
  }

  /// The cells whose count is `count` or more.
  [[nodiscard]] constexpr Board at_least(int count) const noexcept {
    if (count > max_count) {
      return {};
    }
    // Compares from the lowest bit up, so that a higher bit overrules.
    Board cells = ~Board{};
    for (std::size_t k = 0; k < Planes && count > 0; ++k) {
      cells = has_bit(count, k) ? planes_[k] & cells : planes_[k] | cells;
    }
    return cells;
  }

 private:
  static constexpr int max_count = (1 << Planes) - 1;
  static constexpr bool has_bit(int count, std::size_t k) noexcept { return (count >> k) % 2 != 0; }

  std::array<Board, Planes> planes_{};
};

/// For every cell, how many of its eight neighbours are in `cells`.
template <int Width, int Height>
[[nodiscard]] constexpr Counts<Width, Height> neighbour_counts(
    const Bitboard<Width, Height>& cells) noexcept {
  Counts<Width, Height> counts;
  GRIDWIT_UNROLL
  for (const Direction step : direction::all) {
    counts += cells.shifted(step);
  }
  return counts;
}

}  // namespace gridwit
