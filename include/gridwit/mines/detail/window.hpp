// A rectangle of a view, as a board of its own. Any field of the whole also fits the clues that lie
// within a window, so what is certain there is certain everywhere.
#pragma once

#include <algorithm>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>

namespace gridwit::mines::detail {

class Window {
 public:
  Window() = default;

  /// From `low` to `high`, as far as a board of size `whole` goes. Precondition: they meet it.
  Window(Cell low, Cell high, Size whole)
      : corner_{(std::max)(low.row, 0), (std::max)(low.column, 0)},
        size_{(std::min)(high.column + 1, whole.width) - corner_.column,
              (std::min)(high.row + 1, whole.height) - corner_.row} {}

  Size size() const { return size_; }
  /// Where a cell of the view is in the window, and the reverse.
  Cell inside(Cell cell) const { return {cell.row - corner_.row, cell.column - corner_.column}; }
  Cell outside(Cell cell) const { return {cell.row + corner_.row, cell.column + corner_.column}; }

  /// Its open cells are walls, which hold no mine and say nothing, until the board takes them in.
  [[nodiscard]] Board without_clues(const View& view, std::optional<int> total = {}) const {
    Board board(View(size_, total));
    for (const Cell cell : Cells(size_)) {
      if (const Tile tile = view[outside(cell)]; tile != Tile::hidden) {
        board.settle(board.id_of(cell), is_open(tile) ? Kind::wall : Kind::mine);
      }
    }
    return board;
  }

  /// With every clue whose neighbours all lie within.
  [[nodiscard]] Board with_clues(const View& view) const {
    Board board = without_clues(view);
    for (const Cell cell : Cells(size_)) {
      if (const Tile tile = view[outside(cell)];
          is_open(tile) &&
          Neighbours(size_, cell).count() == Neighbours(view.size(), outside(cell)).count()) {
        board.take_in(board.id_of(cell), tile);
      }
    }
    return board;
  }

 private:
  Cell corner_;
  Size size_;
};

}  // namespace gridwit::mines::detail
