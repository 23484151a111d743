// The solver's working copy of a view: what is known of each cell, kept up to date by the two
// cheap rules that settle most cells without any counting.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <string>
#include <vector>

namespace gridwit::mines::detail {

/// A cell's index in a grid with two walls on every side, so that no step needs a bounds check.
using Spot = std::uint32_t;

/// Some of a cell's neighbours, a bit for each in reading order. Bits d and 7 - d are opposite.
using Around = std::uint8_t;

enum class Kind : std::uint8_t { unknown, safe, open, mine, wall };

struct Square {
  Kind kind = Kind::wall;
  Around unknown = 0;
  Around open = 0;
  std::uint8_t unknown_count = 0;
  /// The number shown, less the known mines around. Just minus those mines until it is open.
  std::int16_t need = 0;
  /// Whether it waits to be compared with the clues near it.
  bool changed = false;

  [[nodiscard]] bool is_clue() const noexcept { return kind == Kind::open && unknown != 0; }
};

/// Neighbours as bits of an 8x8 window, centred on row 1 and column 1.
[[nodiscard]] constexpr std::uint64_t window_of(Around cells) noexcept {
  const std::uint64_t bits = cells;
  return (bits & 0x07U) | (bits & 0x08U) << 5U | (bits & 0x10U) << 6U | (bits & 0xE0U) << 11U;
}

class Board {
 public:
  explicit Board(const View& view)
      : size_(view.size()),
        stride_(static_cast<Spot>(size_.width) + 2),
        steps_{0 - stride_ - 1, 0 - stride_, 1 - stride_, Spot{0} - 1, 1,
               stride_ - 1,     stride_,     stride_ + 1},
        squares_(stride_ * (static_cast<Spot>(size_.height) + 4) + 2),
        unknown_count_(size_.area()),
        total_mines_(view.mines()) {
    for (const Cell cell : Cells(size_)) {
      squares_[spot_of(cell)].kind = Kind::unknown;
      for (unsigned side = 0; side < 8; ++side) {
        Square& next = squares_[spot_of(cell) + steps_[side]];
        next.unknown |= facing(side);
        ++next.unknown_count;
      }
    }
    for (const Cell cell : Cells(size_)) {
      show(spot_of(cell), view[cell]);
    }
  }

  [[nodiscard]] Size size() const noexcept { return size_; }
  [[nodiscard]] Spot stride() const noexcept { return stride_; }
  [[nodiscard]] Spot spots() const noexcept { return static_cast<Spot>(squares_.size()); }
  [[nodiscard]] const std::array<Spot, 8>& steps() const noexcept { return steps_; }
  [[nodiscard]] const Square& operator[](Spot spot) const noexcept { return squares_[spot]; }

  [[nodiscard]] Spot spot_of(Cell cell) const noexcept {
    return static_cast<Spot>(cell.row + 2) * stride_ + static_cast<Spot>(cell.column + 2);
  }
  [[nodiscard]] Cell cell_of(Spot spot) const noexcept {
    return {static_cast<int>((spot - 2) / stride_) - 2, static_cast<int>((spot - 2) % stride_)};
  }

  /// Calls `visit` with the spot of each of `cells`, which are neighbours of `centre`.
  template <std::invocable<Spot> Visit>
  void for_each(Spot centre, Around cells, Visit visit) const {
    for (unsigned rest = cells; rest != 0; rest &= rest - 1) {
      visit(centre + steps_[static_cast<std::size_t>(std::countr_zero(rest))]);
    }
  }

  [[nodiscard]] int unknown_count() const noexcept { return unknown_count_; }
  [[nodiscard]] int known_mines() const noexcept { return known_mines_; }
  [[nodiscard]] std::optional<int> total_mines() const noexcept { return total_mines_; }

  /// The mines among the unknown cells. Precondition: the total is known.
  [[nodiscard]] int mines_left() const noexcept { return total_mines_.value_or(0) - known_mines_; }

  /// Cells that are known to be safe and are not yet open. The last is the newest.
  [[nodiscard]] const std::vector<Spot>& safe_cells() const noexcept { return safe_; }

  /// Takes in a tile. Throws an `InputError` if the cell is known to be otherwise.
  void show(Spot spot, Tile tile) {
    const Kind kind = squares_[spot].kind;
    if (tile == Tile::hidden || kind == (is_open(tile) ? Kind::open : Kind::mine)) {
      return;
    }
    if (kind != Kind::unknown && !(kind == Kind::safe && is_open(tile))) {
      throw_contradiction(spot);
    }
    if (is_open(tile)) {
      open_blind(spot);
      squares_[spot].need = static_cast<std::int16_t>(squares_[spot].need + number_on(tile));
      notice(spot);
    } else {
      mark_mine(spot);
    }
  }

  /// Opens a cell without learning its number. The rules must not be applied to such a board.
  void open_blind(Spot spot) {
    if (squares_[spot].kind == Kind::unknown) {
      settle(spot, Kind::safe);
    } else if (safe_.back() == spot) {
      safe_.pop_back();
    } else {
      std::erase(safe_, spot);
    }
    squares_[spot].kind = Kind::open;
    for (unsigned side = 0; side < 8; ++side) {
      squares_[spot + steps_[side]].open |= facing(side);
    }
  }

  /// Opens the safe cells that have no unknown neighbour, and says whether none is left after.
  bool open_foregone_cells() {
    for (std::size_t index = safe_.size(); index-- > 0;) {
      if (const Square& square = squares_[safe_[index]]; square.unknown == 0) {
        show(safe_[index], clue(-square.need));
      }
    }
    return safe_.empty();
  }

  /// These two need an unknown cell.
  void mark_safe(Spot spot) {
    settle(spot, Kind::safe);
    safe_.push_back(spot);
  }
  void mark_mine(Spot spot) {
    settle(spot, Kind::mine);
    ++known_mines_;
  }

  /// Settles the cells around each clue that needs no more mines, or needs them all.
  /// Throws an `InputError` at a clue that cannot be met.
  void apply_single_clues() {
    while (!decided_.empty()) {
      const Spot spot = decided_.back();
      decided_.pop_back();
      const Square clue = squares_[spot];
      if (clue.need < 0 || clue.need > clue.unknown_count) {
        throw_contradiction(spot);
      }
      for_each(spot, clue.unknown,
               [&](Spot next) { clue.need == 0 ? mark_safe(next) : mark_mine(next); });
    }
  }

  /// Applies both rules, to single clues and to pairs of them, until neither gives more.
  void apply_rules() {
    for (apply_single_clues(); !changed_.empty(); apply_single_clues()) {
      const Spot spot = changed_.back();
      changed_.pop_back();
      squares_[spot].changed = false;
      if (squares_[spot].is_clue()) {
        compare_with_nearby_clues(spot);
      }
    }
  }

  [[noreturn]] void throw_contradiction(Spot spot) const {
    throw InputError("the clues contradict each other at " + to_string(cell_of(spot)));
  }

 private:
  /// The bit by which the neighbour on `side` knows the centre.
  static constexpr Around facing(unsigned side) noexcept {
    return static_cast<Around>(0x80U >> side);
  }

  void settle(Spot spot, Kind kind) {
    squares_[spot].kind = kind;
    --unknown_count_;
    for (unsigned side = 0; side < 8; ++side) {
      Square& next = squares_[spot + steps_[side]];
      next.unknown ^= facing(side);
      --next.unknown_count;
      next.need = static_cast<std::int16_t>(next.need - (kind == Kind::mine ? 1 : 0));
    }
    for_each(spot, squares_[spot].open, [this](Spot clue) { notice(clue); });
  }

  void notice(Spot spot) {
    Square& clue = squares_[spot];
    if (clue.need <= 0 || clue.need >= clue.unknown_count) {
      if (clue.need != 0 || clue.unknown_count != 0) {
        decided_.push_back(spot);
      }
    } else if (!clue.changed) {
      clue.changed = true;
      changed_.push_back(spot);
    }
  }

  // If one clue needs as many more mines than another as it has cells of its own, those are all
  // mines, and the other's own cells are all safe.
  void compare_with_nearby_clues(Spot spot) {
    const Spot corner = spot - 2 * stride_ - 2;
    const std::uint64_t ours = window_of(squares_[spot].unknown) << (2U * 8 + 2);
    for (unsigned row = 0; row < 5; ++row) {
      for (unsigned column = 0; column < 5; ++column) {
        const Square& other = squares_[corner + row * stride_ + column];
        const std::uint64_t theirs = window_of(other.unknown) << (row * 8 + column);
        if (other.kind != Kind::open || (ours & theirs) == 0 || ours == theirs) {
          continue;
        }
        const int excess = squares_[spot].need - other.need;
        const bool we_are_full = excess == std::popcount(ours & ~theirs);
        if (we_are_full || -excess == std::popcount(theirs & ~ours)) {
          settle_window(corner - stride_ - 1, ours ^ theirs, we_are_full ? ours : theirs);
          notice(spot);
          return;
        }
      }
    }
  }

  void settle_window(Spot corner, std::uint64_t cells, std::uint64_t mines) {
    for (; cells != 0; cells &= cells - 1) {
      const auto bit = static_cast<unsigned>(std::countr_zero(cells));
      const Spot spot = corner + bit / 8 * stride_ + bit % 8;
      (mines >> bit & 1U) != 0 ? mark_mine(spot) : mark_safe(spot);
    }
  }

  Size size_;
  Spot stride_;
  std::array<Spot, 8> steps_;  // added modulo 2^32
  std::vector<Square> squares_;
  std::vector<Spot> safe_;
  std::vector<Spot> decided_;
  std::vector<Spot> changed_;
  int unknown_count_;
  int known_mines_ = 0;
  std::optional<int> total_mines_;
};

}  // namespace gridwit::mines::detail
