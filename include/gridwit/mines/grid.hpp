// A value for each cell of a minesweeper board, and the cells around one.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <gridwit/core/cell.hpp>
#include <gridwit/core/error.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines {

using gridwit::Cell;
using gridwit::Size;

/// No board is wider or higher than this.
inline constexpr int max_side = 1000;

namespace detail {

using gridwit::detail::input_error;

/// What a check finds. A `try_` call returns the error, and the others raise it.
using MaybeError = std::optional<InputError>;

inline void raise_if(const MaybeError& error) {
  if (error) {
    gridwit::detail::raise(*error);
  }
}

inline MaybeError size_error(Size size) {
  if (size.width < 1 || size.height < 1 || size.width > max_side || size.height > max_side) {
    return input_error("each side of a board must be from 1 to ", max_side, ", but this one is ",
                       size);
  }
  return {};
}

inline Size checked_size(Size size) {
  raise_if(size_error(size));
  return size;
}

inline InputError off_board(Size size, Cell cell) {
  return input_error(cell, " is off the ", size, " board");
}

inline void check_on_board(Size size, Cell cell) {
  if (!size.contains(cell)) {
    gridwit::detail::raise(off_board(size, cell));
  }
}

/// Steps through the cells of a board, row by row.
struct CellCursor {
  Cell cell;
  int width = 0;

  constexpr Cell operator*() const noexcept { return cell; }
  constexpr CellCursor& operator++() noexcept {
    cell = cell.column + 1 < width ? Cell{cell.row, cell.column + 1} : Cell{cell.row + 1, 0};
    return *this;
  }
  friend constexpr bool operator==(const CellCursor&, const CellCursor&) = default;
};

}  // namespace detail

/// Every cell of a board, row by row: `for (const Cell cell : Cells(size))`.
class Cells {
 public:
  constexpr explicit Cells(Size size) noexcept : size_(size) {}

  [[nodiscard]] constexpr detail::CellCursor begin() const noexcept { return {{}, size_.width}; }
  [[nodiscard]] constexpr detail::CellCursor end() const noexcept {
    return {{size_.height, 0}, size_.width};
  }

 private:
  Size size_;
};

/// The up to eight cells that touch one: `for (const Cell next : Neighbours(size, cell))`.
class Neighbours {
 public:
  constexpr Neighbours(Size size, Cell centre) noexcept {
    for (int row = centre.row - 1; row <= centre.row + 1; ++row) {
      for (int column = centre.column - 1; column <= centre.column + 1; ++column) {
        if (const Cell cell{row, column}; cell != centre && size.contains(cell)) {
          cells_[count_++] = cell;
        }
      }
    }
  }

  [[nodiscard]] constexpr const Cell* begin() const noexcept { return cells_.data(); }
  [[nodiscard]] constexpr const Cell* end() const noexcept { return cells_.data() + count_; }
  [[nodiscard]] constexpr int count() const noexcept { return static_cast<int>(count_); }

 private:
  std::array<Cell, 8> cells_{};
  std::size_t count_ = 0;
};

/// One `Value` for each cell.
template <class Value>
class Grid {
 public:
  /// Throws an `InputError` unless each side is from 1 to `max_side`.
  explicit Grid(Size size, Value fill = {})
      : size_(detail::checked_size(size)), values_(static_cast<std::size_t>(size.area()), fill) {}

  [[nodiscard]] Size size() const noexcept { return size_; }

  /// Precondition: `size().contains(cell)`.
  [[nodiscard]] const Value& operator[](Cell cell) const noexcept { return values_[index(cell)]; }
  [[nodiscard]] Value& operator[](Cell cell) noexcept { return values_[index(cell)]; }

  /// The values, row by row.
  [[nodiscard]] auto begin() const noexcept { return values_.begin(); }
  [[nodiscard]] auto end() const noexcept { return values_.end(); }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  [[nodiscard]] std::size_t index(Cell cell) const noexcept {
    assert(size_.contains(cell));
    return static_cast<std::size_t>(size_.index_of(cell));
  }

  Size size_;
  std::vector<Value> values_;
};

}  // namespace gridwit::mines
