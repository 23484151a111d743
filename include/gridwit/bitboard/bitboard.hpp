// A set of cells on a grid of a fixed size. Cell (row, column) is bit `row * Width + column`, with
// no padding, so an 8x8 board is one machine word.
#pragma once

#include <array>
#include <cassert>
#include <compare>
#include <cstddef>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/bitboard/detail/select.hpp>
#include <gridwit/bitboard/direction.hpp>
#include <gridwit/core/cell.hpp>
#include <initializer_list>
#include <iterator>

namespace gridwit {

template <int Width, int Height>
class Bitboard {
  static_assert(Width > 0 && Height > 0, "A grid needs at least one row and one column.");

 public:
  static constexpr Size size{Width, Height};
  using Storage = Bits<Width * Height>;
  class Iterator;

  constexpr Bitboard() noexcept = default;
  constexpr explicit Bitboard(const Storage& bits) noexcept : bits_(bits) {}

  /// Here and below, the precondition on a cell is `size.contains(cell)`.
  constexpr Bitboard(std::initializer_list<Cell> cells) noexcept {
    for (const Cell cell : cells) {
      set(cell);
    }
  }

  /// A whole row. Precondition: `0 <= number < Height`.
  [[nodiscard]] static constexpr Bitboard row(int number) noexcept {
    assert(number >= 0 && number < Height);
    return Bitboard(((Storage{1} << Width) - Storage{1}) << number * Width);
  }
  /// A whole column. Precondition: `0 <= number < Width`.
  [[nodiscard]] static constexpr Bitboard column(int number) noexcept {
    assert(number >= 0 && number < Width);
    return Bitboard(first_column << number);
  }

  [[nodiscard]] constexpr bool test(Cell cell) const noexcept { return bits_.test(index(cell)); }
  constexpr Bitboard& set(Cell cell) noexcept {
    bits_.set(index(cell));
    return *this;
  }
  constexpr Bitboard& reset(Cell cell) noexcept {
    bits_.reset(index(cell));
    return *this;
  }

  [[nodiscard]] constexpr const Storage& bits() const noexcept { return bits_; }
  [[nodiscard]] constexpr bool any() const noexcept { return bits_.any(); }
  [[nodiscard]] constexpr bool none() const noexcept { return bits_.none(); }
  [[nodiscard]] constexpr int count() const noexcept { return bits_.count(); }

  /// The cells of the set, row by row.
  [[nodiscard]] constexpr Iterator begin() const noexcept { return Iterator(bits_); }
  [[nodiscard]] constexpr std::default_sentinel_t end() const noexcept { return {}; }

  /// The cell that has `n` of the set's cells before it. Precondition: `0 <= n < count()`.
  [[nodiscard]] constexpr Cell nth(int n) const noexcept {
    return size.cell_at(detail::select_bit(bits_, n));
  }

  /// Every cell moved by `step`. Cells that leave the grid are dropped; none wraps around.
  [[nodiscard]] GRIDWIT_INLINE constexpr Bitboard shifted(Direction step) const noexcept {
    if (step.columns <= -Width || step.columns >= Width) {
      return {};
    }
    const Storage staying = step.columns >= 0 ? bits_ & columns_before(Width - step.columns)
                                              : bits_ & ~columns_before(-step.columns);
    const int distance = step.rows * Width + step.columns;
    return Bitboard(distance >= 0 ? staying << distance : staying >> -distance);
  }

  /// The cells that touch a cell of the set, by an edge or a corner.
  [[nodiscard]] constexpr Bitboard neighbours() const noexcept {
    const Bitboard sides = shifted(direction::west) | shifted(direction::east);
    const Bitboard band = sides | *this;
    return sides | band.shifted(direction::north) | band.shifted(direction::south);
  }

  /// The cells from which `length` cells of the set run along `step`. Each pass doubles the run
  /// that is known, so this takes log2(length) shifts. Precondition: `length >= 1`.
  [[nodiscard]] GRIDWIT_INLINE constexpr Bitboard line_starts(int length,
                                                              Direction step) const noexcept {
    assert(length >= 1);
    Bitboard starts = *this;
    int known = 1;
    for (; 2 * known <= length; known *= 2) {
      starts &= starts.shifted(-step * known);
    }
    return starts & starts.shifted(-step * (length - known));
  }

  /// Whether the set holds `length` cells in a row, a column or a diagonal.
  [[nodiscard]] GRIDWIT_INLINE constexpr bool has_line(int length) const noexcept {
    Bitboard starts;
    GRIDWIT_UNROLL
    for (const Direction step : direction::axes) {
      starts |= line_starts(length, step);
    }
    return starts.any();
  }

  /// The cells of the set that are part of such a line.
  [[nodiscard]] constexpr Bitboard lines(int length) const noexcept {
    Bitboard cells;
    for (const Direction step : direction::axes) {
      const Bitboard starts = line_starts(length, step);
      for (int along = 0; along < length; ++along) {
        cells |= starts.shifted(step * along);
      }
    }
    return cells;
  }

  constexpr Bitboard& operator&=(const Bitboard& other) noexcept { return *this = *this & other; }
  constexpr Bitboard& operator|=(const Bitboard& other) noexcept { return *this = *this | other; }
  constexpr Bitboard& operator^=(const Bitboard& other) noexcept { return *this = *this ^ other; }

  // Without an attribute, these friends would be passed over by `#pragma GCC target` and
  // `optimize`.
  [[nodiscard]] friend constexpr Bitboard operator&(const Bitboard& a, const Bitboard& b) noexcept {
    return Bitboard(a.bits_ & b.bits_);
  }
  [[nodiscard]] friend constexpr Bitboard operator|(const Bitboard& a, const Bitboard& b) noexcept {
    return Bitboard(a.bits_ | b.bits_);
  }
  [[nodiscard]] friend constexpr Bitboard operator^(const Bitboard& a, const Bitboard& b) noexcept {
    return Bitboard(a.bits_ ^ b.bits_);
  }
  [[nodiscard]] friend constexpr Bitboard operator~(const Bitboard& board) noexcept {
    return Bitboard(~board.bits_);
  }
  friend constexpr bool operator==(const Bitboard&, const Bitboard&) = default;
  /// Orders as `bits()` does: the greater board holds the last cell in which the two differ.
  friend constexpr std::strong_ordering operator<=>(const Bitboard&, const Bitboard&) = default;

 private:
  static constexpr int index(Cell cell) noexcept {
    assert(size.contains(cell));
    return size.index_of(cell);
  }

  static constexpr Storage first_column = [] {
    Storage cells;
    for (int start = 0; start < size.area(); start += Width) {
      cells.set(start);
    }
    return cells;
  }();

  // The first `columns` columns. Each mask is 2^columns - 1 in every row, made by one subtraction.
  GRIDWIT_INLINE static constexpr Storage columns_before(int columns) noexcept {
    return column_masks[static_cast<std::size_t>(columns)];
  }
  static constexpr auto column_masks = [] {
    std::array<Storage, Width + 1> masks{};
    int columns = 0;
    for (Storage& mask : masks) {
      mask = (first_column << columns++) - first_column;
    }
    return masks;
  }();

  Storage bits_;
};

template <int Width, int Height>
class Bitboard<Width, Height>::Iterator {
 public:
  using value_type = Cell;
  using difference_type = std::ptrdiff_t;

  constexpr Iterator() noexcept = default;
  constexpr explicit Iterator(const Storage& bits) noexcept : index_(bits.begin()) {}

  constexpr Cell operator*() const noexcept { return size.cell_at(*index_); }
  constexpr Iterator& operator++() noexcept {
    ++index_;
    return *this;
  }
  constexpr Iterator operator++(int) noexcept {
    const Iterator before = *this;
    ++index_;
    return before;
  }
  constexpr bool operator==(const Iterator&) const noexcept = default;
  constexpr bool operator==(std::default_sentinel_t end) const noexcept { return index_ == end; }

 private:
  typename Storage::Iterator index_;
};

}  // namespace gridwit
