// What a minesweeper player can see. Referee and player share this, the rules, and nothing else.
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/mines/grid.hpp>
#include <optional>

namespace gridwit::mines {

/// How one cell looks. The values 0 to 8 are open cells that show that number; see `clue`.
enum class Tile : std::uint8_t {
  hidden = 9,
  /// Marked as a mine by a player, who may be wrong. Solvers take it to be one.
  flag,
  /// Known to be a mine, as after a hit that was forgiven.
  mine,
};

/// The open tile that shows `number`. Precondition: `number` is from 0 to 8.
[[nodiscard]] constexpr Tile clue(int number) noexcept {
  assert(number >= 0 && number <= 8);
  return static_cast<Tile>(number);
}

[[nodiscard]] constexpr bool is_open(Tile tile) noexcept { return tile < Tile::hidden; }

/// The number that an open tile shows.
[[nodiscard]] constexpr int number_on(Tile tile) noexcept {
  assert(is_open(tile));
  return static_cast<int>(tile);
}

namespace detail {

inline MaybeError total_error(int mines, Size size) {
  if (mines < 0 || mines > size.area()) {
    return input_error(mines, " mines cannot fit on a board of ", size);
  }
  return {};
}

}  // namespace detail

/// A board as the player sees it.
class View {
 public:
  /// All hidden. `mines` counts every mine on the board, flagged or not, and may be unknown.
  /// Throws an `InputError` if the size is past `max_side` or the mines outnumber the cells.
  explicit View(Size size, std::optional<int> mines = {}) : tiles_(size, Tile::hidden) {
    set_mines(mines);
  }

  [[nodiscard]] Size size() const noexcept { return tiles_.size(); }
  [[nodiscard]] std::optional<int> mines() const noexcept { return mines_; }

  void set_mines(std::optional<int> mines) {
    detail::raise_if(detail::total_error(mines.value_or(0), size()));
    mines_ = mines;
  }

  /// Precondition: `size().contains(cell)`.
  [[nodiscard]] Tile operator[](Cell cell) const noexcept { return tiles_[cell]; }
  [[nodiscard]] Tile& operator[](Cell cell) noexcept { return tiles_[cell]; }

  /// The tiles, row by row.
  [[nodiscard]] auto begin() const noexcept { return tiles_.begin(); }
  [[nodiscard]] auto end() const noexcept { return tiles_.end(); }

  friend bool operator==(const View&, const View&) = default;

 private:
  Grid<Tile> tiles_;
  std::optional<int> mines_;
};

/// The same view with each flag as a hidden cell, so that no answer rests on a player's opinion.
[[nodiscard]] inline View without_flags(View view) {
  for (const Cell cell : Cells(view.size())) {
    view[cell] = view[cell] == Tile::flag ? Tile::hidden : view[cell];
  }
  return view;
}

}  // namespace gridwit::mines
