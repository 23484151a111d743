// Where the mines are: the half of a game that the player cannot see.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <gridwit/core/error.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/grid.hpp>
#include <gridwit/mines/rules.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines {

class Field {
 public:
  /// With no mines. Throws an `InputError` if the size is past `max_side`.
  explicit Field(Size size) : squares_(size) {}

  [[nodiscard]] Size size() const noexcept { return squares_.size(); }
  [[nodiscard]] int mines() const noexcept { return mines_; }

  /// The next four need `size().contains(cell)`.
  [[nodiscard]] bool has_mine(Cell cell) const noexcept { return squares_[cell].mine; }

  /// The mines among the neighbours of `cell`.
  [[nodiscard]] int number(Cell cell) const noexcept { return squares_[cell].number; }

  /// What opening `cell` shows.
  [[nodiscard]] Tile tile(Cell cell) const noexcept {
    return has_mine(cell) ? Tile::mine : clue(number(cell));
  }

  /// Lays a mine, and says whether the cell was free.
  bool add_mine(Cell cell) noexcept {
    if (has_mine(cell)) {
      return false;
    }
    squares_[cell].mine = true;
    ++mines_;
    for (const Cell next : Neighbours(size(), cell)) {
      ++squares_[next].number;
    }
    return true;
  }

  friend bool operator==(const Field&, const Field&) = default;

 private:
  struct Square {
    bool mine = false;
    std::uint8_t number = 0;

    friend bool operator==(const Square&, const Square&) = default;
  };

  Grid<Square> squares_;
  int mines_ = 0;
};

/// A recipe for random fields.
struct Deal {
  Size size;
  int mines = 0;
  std::uint64_t seed = 0;
};

/// The deal of game `index` in the series that `series.seed` chooses.
[[nodiscard]] constexpr Deal deal_of_game(const Deal& series, std::uint64_t index) noexcept {
  return {series.size, series.mines, Random(series.seed, index)()};
}

namespace detail {

[[nodiscard]] inline bool is_protected(Cell cell, FirstCell rule, Cell first) noexcept {
  const int distance =
      (std::max)(std::abs(cell.row - first.row), std::abs(cell.column - first.column));
  return (rule == FirstCell::safe && distance == 0) || (rule == FirstCell::zero && distance <= 1);
}

/// The cells that may hold a mine when the game starts at `first`.
[[nodiscard]] inline int room_for_mines(Size size, FirstCell rule, Cell first) noexcept {
  const int around = rule == FirstCell::zero ? Neighbours(size, first).count() : 0;
  return size.area() - around - (rule == FirstCell::unprotected ? 0 : 1);
}

inline MaybeError deal_error(const Deal& deal, FirstCell rule, Cell first) {
  if (MaybeError error = size_error(deal.size)) {
    return error;
  }
  if (const int room = room_for_mines(deal.size, rule, first);
      deal.mines < 0 || deal.mines > room) {
    return input_error("there is no room for ", deal.mines, " mines: under this rule a board of ",
                       deal.size, " takes from 0 to ", room);
  }
  return {};
}

inline void check_room(const Deal& deal, FirstCell rule, Cell first) {
  raise_if(deal_error(deal, rule, first));
}

}  // namespace detail

/// A field drawn uniformly from those that keep the promise of `rule` about `first`; the same on
/// every platform. Throws an `InputError` if the mines do not fit.
[[nodiscard]] inline Field random_field(const Deal& deal, FirstCell rule = FirstCell::unprotected,
                                        Cell first = {}) {
  Field field(deal.size);
  detail::check_on_board(deal.size, first);
  detail::check_room(deal, rule, first);
  Random random(deal.seed);
  while (field.mines() < deal.mines) {
    const Cell cell{random.below(deal.size.height), random.below(deal.size.width)};
    if (!detail::is_protected(cell, rule, first)) {
      field.add_mine(cell);
    }
  }
  return field;
}

}  // namespace gridwit::mines
