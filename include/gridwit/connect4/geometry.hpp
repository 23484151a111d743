// The shape of a connect-four board, and where its cells lie in a bit set. Columns follow one
// another, each from the bottom up. The spare bit above each column stops a shifted line from
// wrapping into the next. On 7x6:
//
//     .  .  .  .  .  .  .
//     5 12 19 26 33 40 47
//     :  :  :  :  :  :  :
//     1  8 15 22 29 36 43
//     0  7 14 21 28 35 42
//
// Everything else is written once over the `Geometry` concept.
#pragma once

#include <compare>
#include <concepts>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/core/cell.hpp>
#include <gridwit/core/error.hpp>

namespace gridwit::connect4 {

/// A move: the column that takes the disc, from zero on the left.
struct Column {
  int index = 0;

  friend constexpr auto operator<=>(const Column&, const Column&) = default;
};

/// One letter names a column in a move string, and they end at `z`.
inline constexpr int max_width = 35;

template <class G>
concept Geometry = std::copyable<G> && requires(const G geometry) {
  { G::line } -> std::convertible_to<int>;          // discs in a winning line
  { G::column_limit } -> std::convertible_to<int>;  // no less than the width, for arrays
  { G::bit_limit } -> std::convertible_to<int>;     // no less than the bits in use
  { geometry.width() } -> std::same_as<int>;
  { geometry.height() } -> std::same_as<int>;
  { geometry.bottom_row() } -> std::same_as<typename G::Board>;
  { geometry.cells() } -> std::same_as<typename G::Board>;
  { geometry.even_cells() } -> std::same_as<typename G::Board>;
};

namespace detail {

using namespace gridwit::detail;

/// The columns from the centre outwards, as `n` counts from zero: 3, 4, 2, 5, 1, 6, 0 of seven.
constexpr Column nth_from_centre(int width, int n) noexcept {
  return {(width - 1) / 2 + (n % 2 == 0 ? -n / 2 : (n + 1) / 2)};
}

/// Bounds on `geometry.line`, for arrays. They differ only for the geometry of any_line.hpp.
template <class G>
constexpr int min_line = G::line;
template <class G>
constexpr int max_line = G::line;

template <class Board>
struct Masks {
  Board bottom_row;
  Board cells;
  Board even_cells;

  constexpr explicit Masks(Size size) noexcept {
    for (int column = 0; column < size.width; ++column) {
      const int bottom = column * (size.height + 1);
      bottom_row.set(bottom);
      for (int row = 0; row < size.height; ++row) {
        cells.set(bottom + row);
        if ((size.height - 1 - row) % 2 == 0) {
          even_cells.set(bottom + row);
        }
      }
    }
  }
};

}  // namespace detail

/// A size fixed at compile time: every mask and shift is a constant, in the fewest words that fit.
template <int Width, int Height, int Line = 4>
class FixedGeometry {
  static_assert(Width >= 1 && Width <= max_width, "A board has from 1 to 35 columns.");
  static_assert(Height >= 1 && Height <= 62, "A board has from 1 to 62 rows.");
  static_assert(Line >= 2 && Line <= 16, "A winning line has from 2 to 16 discs.");

 public:
  static constexpr int line = Line;
  static constexpr int column_limit = Width;
  static constexpr int bit_limit = Width * (Height + 1);
  using Board = Bits<(bit_limit + 63) / 64 * 64>;

  static constexpr int width() noexcept { return Width; }
  static constexpr int height() noexcept { return Height; }
  static constexpr Board bottom_row() noexcept { return masks.bottom_row; }
  static constexpr Board cells() noexcept { return masks.cells; }
  /// The cells with an even number of cells above them: the top row, and every other one below.
  static constexpr Board even_cells() noexcept { return masks.even_cells; }

  friend constexpr bool operator==(FixedGeometry, FixedGeometry) noexcept = default;

 private:
  static constexpr detail::Masks<Board> masks{{Width, Height}};
};

/// A size chosen at run time: from 4x4 up, with `width * (height + 1)` at most `BitLimit`.
template <int BitLimit = 128, int Line = 4>
class DynamicGeometry {
  static_assert(BitLimit == 64 || BitLimit == 128, "A run-time board has 64 or 128 bits.");
  static_assert(Line >= 2 && Line <= 16, "A winning line has from 2 to 16 discs.");
  static constexpr int min_side = 4;

 public:
  static constexpr int line = Line;
  static constexpr int column_limit = BitLimit / (min_side + 1);
  static constexpr int bit_limit = BitLimit;
  using Board = Bits<BitLimit>;

  [[nodiscard]] static constexpr bool supports(Size size) noexcept {
    return size.width >= min_side && size.height >= min_side && size.width <= column_limit &&
           size.height < BitLimit / size.width;
  }

  /// Throws `InputError` unless `supports(size)`.
  constexpr explicit DynamicGeometry(Size size) : size_(checked(size)), masks_(size) {}

  [[nodiscard]] constexpr int width() const noexcept { return size_.width; }
  [[nodiscard]] constexpr int height() const noexcept { return size_.height; }
  [[nodiscard]] constexpr Board bottom_row() const noexcept { return masks_.bottom_row; }
  [[nodiscard]] constexpr Board cells() const noexcept { return masks_.cells; }
  [[nodiscard]] constexpr Board even_cells() const noexcept { return masks_.even_cells; }

  friend constexpr bool operator==(const DynamicGeometry& a, const DynamicGeometry& b) noexcept {
    return a.size_ == b.size_;
  }

 private:
  static constexpr Size checked(Size size) {
    if (!supports(size)) {
      detail::refuse(
          "the size ", size,
          " is not supported: a board is at least 4x4, with width * (height + 1) at most ",
          BitLimit);
    }
    return size;
  }

  Size size_;
  detail::Masks<Board> masks_;
};

template <Geometry G>
[[nodiscard]] constexpr Size size_of(const G& geometry) noexcept {
  return {geometry.width(), geometry.height()};
}

/// The distance in bits from a cell to the one on its right.
template <Geometry G>
[[nodiscard]] GRIDWIT_INLINE constexpr int stride_of(const G& geometry) noexcept {
  return geometry.height() + 1;
}

/// The bit that stands for `cell`. Row 0 is the bottom.
template <Geometry G>
[[nodiscard]] constexpr int bit_of(const G& geometry, Cell cell) noexcept {
  return cell.column * stride_of(geometry) + cell.row;
}

/// The column that holds bit `bit`.
template <Geometry G>
[[nodiscard]] GRIDWIT_INLINE constexpr Column column_of(const G& geometry, int bit) noexcept {
  return {bit / stride_of(geometry)};
}

/// Every cell of `column`.
template <Geometry G>
[[nodiscard]] GRIDWIT_INLINE constexpr typename G::Board cells_of(const G& geometry,
                                                                  Column column) noexcept {
  using Board = typename G::Board;
  return (Board::single(geometry.height()) - Board{1}) << (column.index * stride_of(geometry));
}

}  // namespace gridwit::connect4
