// What a position requires of a field, in the form that a search checks fastest.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/grid.hpp>
#include <gridwit/mines/seeded/detail/placement/cell_bitset.hpp>
#include <gridwit/mines/view.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

/// A field fits the position if it has no mine on a safe cell, and satisfies a cardinality
/// constraint for each clue and each known mine. The first test rules out nearly every field, and
/// can be made on each placement as it comes; the second needs the whole field.
class ViewConstraints {
 public:
  explicit ViewConstraints(const View& view) : size_(view.size()), safe_(size_) {
    for (const Cell cell : Cells(size_)) {
      if (is_open(view[cell])) {
        add_safe_cells(view, cell);
      } else if (is_mine(view[cell])) {
        constraints_.push_back({.cells = {cell_index(size_, cell)}, .size = 1, .mines = 1});
      }
    }
    for (const Cell cell : Cells(size_)) {
      if (is_open(view[cell])) {
        add_clue(cell, number_on(view[cell]));
      }
    }
    // Fail first: the more mines a constraint wants for its cells, the fewer fields satisfy it.
    std::ranges::stable_sort(constraints_, [](const Constraint& a, const Constraint& b) {
      return a.mines * b.size > b.mines * a.size;
    });
  }

  /// The open cells, and the hidden neighbours of each clue that has all its mines.
  [[nodiscard]] const CellBitset& safe() const noexcept { return safe_; }
  [[nodiscard]] int safe_count() const noexcept { return safe_count_; }

  /// Whether a field with no mine on a safe cell fits. `has_mine` takes a cell's index.
  template <std::predicate<std::uint32_t> HasMine>
  [[nodiscard]] bool satisfied_by(const HasMine& has_mine) const {
    return std::ranges::all_of(constraints_, [&](const Constraint& constraint) {
      return constraint.count(has_mine) == constraint.mines;
    });
  }

  /// False if no field whose mines are all among these cells can fit.
  template <std::predicate<std::uint32_t> MayHaveMine>
  [[nodiscard]] bool satisfiable_within(const MayHaveMine& may_have_mine) const {
    return std::ranges::all_of(constraints_, [&](const Constraint& constraint) {
      return constraint.count(may_have_mine) >= constraint.mines;
    });
  }

 private:
  /// Exactly `mines` of the first `size` of `cells` are mines.
  struct Constraint {
    std::array<std::uint32_t, 8> cells{};
    std::size_t size = 0;
    std::size_t mines = 0;

    template <std::predicate<std::uint32_t> HasMine>
    [[nodiscard]] std::size_t count(const HasMine& has_mine) const {
      std::size_t found = 0;
      for (const std::uint32_t cell : std::span(cells).first(size)) {
        found += static_cast<std::size_t>(has_mine(cell));
      }
      return found;
    }
  };

  static bool is_mine(Tile tile) noexcept { return tile == Tile::mine || tile == Tile::flag; }

  void add_safe_cells(const View& view, Cell open) {
    safe_count_ += static_cast<int>(safe_.insert(cell_index(size_, open)));
    const Neighbours around(size_, open);
    const auto known_mines =
        std::ranges::count_if(around, [&](Cell cell) { return is_mine(view[cell]); });
    for (const Cell cell : around) {
      if (known_mines == number_on(view[open]) && view[cell] == Tile::hidden) {
        safe_count_ += static_cast<int>(safe_.insert(cell_index(size_, cell)));
      }
    }
  }

  void add_clue(Cell open, int mines) {
    Constraint constraint{.mines = static_cast<std::size_t>(mines)};
    for (const Cell cell : Neighbours(size_, open)) {
      constraint.cells[constraint.size++] = cell_index(size_, cell);
    }
    constraints_.push_back(constraint);
  }

  Size size_;
  CellBitset safe_;
  int safe_count_ = 0;
  std::vector<Constraint> constraints_;
};

}  // namespace gridwit::mines::detail
