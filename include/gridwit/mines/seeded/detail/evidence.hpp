// What a position demands of a field, in the form that a search checks fastest.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/grid.hpp>
#include <gridwit/mines/seeded/detail/cell_bits.hpp>
#include <gridwit/mines/view.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

/// A field fits the position if it has no mine on a safe cell and meets every demand.
class Evidence {
 public:
  explicit Evidence(const View& view) : size_(view.size()), safe_(size_) {
    for (const Cell cell : Cells(size_)) {
      if (is_open(view[cell])) {
        add_safe_cells(view, cell);
      } else if (is_mine(view[cell])) {
        demands_.push_back({.cells = {number_of(size_, cell)}, .size = 1, .mines = 1});
      }
    }
    for (const Cell cell : Cells(size_)) {
      if (is_open(view[cell])) {
        add_demand(cell, number_on(view[cell]));
      }
    }
    // Those that want the most mines for their cells fail most often.
    std::ranges::stable_sort(demands_, [](const Demand& a, const Demand& b) {
      return a.mines * b.size > b.mines * a.size;
    });
  }

  /// The open cells, and the hidden neighbours of each clue that has all its mines.
  [[nodiscard]] const CellBits& safe() const noexcept { return safe_; }
  [[nodiscard]] int safe_count() const noexcept { return safe_count_; }

  /// Whether a field with no mine on a safe cell fits. `has_mine` takes a cell's number.
  template <std::predicate<std::uint32_t> HasMine>
  [[nodiscard]] bool is_met_by(const HasMine& has_mine) const {
    return std::ranges::all_of(
        demands_, [&](const Demand& demand) { return demand.mines_in(has_mine) == demand.mines; });
  }

  /// False if no field whose mines are all among these cells can fit.
  template <std::predicate<std::uint32_t> MayHaveMine>
  [[nodiscard]] bool may_be_met_within(const MayHaveMine& may_have_mine) const {
    return std::ranges::all_of(demands_, [&](const Demand& demand) {
      return demand.mines_in(may_have_mine) >= demand.mines;
    });
  }

 private:
  /// Exactly `mines` of the first `size` of `cells` are mines.
  struct Demand {
    std::array<std::uint32_t, 8> cells{};
    std::size_t size = 0;
    std::size_t mines = 0;

    template <class HasMine>
    [[nodiscard]] std::size_t mines_in(const HasMine& has_mine) const {
      std::size_t found = 0;
      for (const std::uint32_t cell : std::span(cells).first(size)) {
        found += static_cast<std::size_t>(has_mine(cell));
      }
      return found;
    }
  };

  static bool is_mine(Tile tile) noexcept { return tile == Tile::mine || tile == Tile::flag; }

  void add_safe_cells(const View& view, Cell open) {
    safe_count_ += static_cast<int>(safe_.insert(number_of(size_, open)));
    const Neighbours around(size_, open);
    const auto known =
        std::ranges::count_if(around, [&](Cell cell) { return is_mine(view[cell]); });
    for (const Cell cell : around) {
      if (known == number_on(view[open]) && view[cell] == Tile::hidden) {
        safe_count_ += static_cast<int>(safe_.insert(number_of(size_, cell)));
      }
    }
  }

  void add_demand(Cell open, int mines) {
    Demand demand{.mines = static_cast<std::size_t>(mines)};
    for (const Cell cell : Neighbours(size_, open)) {
      demand.cells[demand.size++] = number_of(size_, cell);
    }
    demands_.push_back(demand);
  }

  Size size_;
  CellBits safe_;
  int safe_count_ = 0;
  std::vector<Demand> demands_;
};

}  // namespace gridwit::mines::detail
