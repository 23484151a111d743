// Places on a rectangular grid, and the grid's size.
#pragma once

#include <compare>
#include <gridwit/core/detail/compiler.hpp>
#include <iosfwd>
#include <string>

namespace gridwit {

/// A cell of a grid. Rows and columns count from zero.
struct Cell {
  int row = 0;
  int column = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

/// The size of a grid, with the row-by-row numbering of its cells.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr int area() const noexcept { return width * height; }

  [[nodiscard]] constexpr bool contains(Cell cell) const noexcept {
    return cell.row >= 0 && cell.row < height && cell.column >= 0 && cell.column < width;
  }

  [[nodiscard]] constexpr int index_of(Cell cell) const noexcept {
    return cell.row * width + cell.column;
  }

  [[nodiscard]] constexpr Cell cell_at(int index) const noexcept {
    return {index / width, index % width};
  }

  friend constexpr bool operator==(const Size&, const Size&) = default;
};

/// "row 3, column 7", for messages.
[[nodiscard]] inline std::string to_string(Cell cell) {
  return "row " + std::to_string(cell.row) + ", column " + std::to_string(cell.column);
}

/// "30x16", the width first.
[[nodiscard]] inline std::string to_string(Size size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& output, Cell cell) {
  return output << to_string(cell);
}

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& output, Size size) {
  return output << to_string(size);
}

}  // namespace gridwit
