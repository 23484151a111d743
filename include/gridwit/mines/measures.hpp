// The numbers by which players compare fields.
#pragma once

#include <cstdint>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/grid.hpp>
#include <vector>

namespace gridwit::mines {

struct Measures {
  /// Bechtel's Board Benchmark Value: the fewest clicks that clear the field, without chording.
  /// Each opening takes one, and so does each safe cell that no opening shows.
  int three_bv = 0;
  /// The areas of zeros that touch, also by a corner.
  int openings = 0;
  /// The correlation between the mines of cells that share a side. It is near 0 for a random
  /// field, near 1 for solid blocks, and -1 for a chessboard.
  double clustering = 0;
};

namespace detail {

/// Marks the opening that the zero at `start` belongs to, with its border.
inline void mark_opening(const Field& field, Cell start, Grid<std::uint8_t>& shown) {
  std::vector<Cell> zeros{start};
  shown[start] = 1;
  while (!zeros.empty()) {
    const Cell zero = zeros.back();
    zeros.pop_back();
    for (const Cell next : Neighbours(field.size(), zero)) {
      if (shown[next] == 0 && field.number(next) == 0) {
        zeros.push_back(next);
      }
      shown[next] = 1;
    }
  }
}

/// Geary's statistic, taken from one. If mines fell independently with chance p, a share
/// 2p(1 - p) of the sides would lie between a mine and a safe cell.
[[nodiscard]] inline double clustering_of(const Field& field) {
  int sides = 0;
  int mixed = 0;
  for (const Cell cell : Cells(field.size())) {
    for (const Cell next : {Cell{cell.row, cell.column + 1}, Cell{cell.row + 1, cell.column}}) {
      if (field.size().contains(next)) {
        ++sides;
        mixed += field.has_mine(cell) != field.has_mine(next) ? 1 : 0;
      }
    }
  }
  const double density = static_cast<double>(field.mines()) / field.size().area();
  return mixed == 0 ? 0 : 1 - mixed / (sides * 2 * density * (1 - density));
}

}  // namespace detail

/// O(n).
[[nodiscard]] inline Measures measure(const Field& field) {
  Measures measures{.clustering = detail::clustering_of(field)};
  Grid<std::uint8_t> shown(field.size());
  for (const Cell cell : Cells(field.size())) {
    if (shown[cell] == 0 && field.tile(cell) == clue(0)) {
      detail::mark_opening(field, cell, shown);
      ++measures.openings;
    }
  }
  measures.three_bv = measures.openings;
  for (const Cell cell : Cells(field.size())) {
    measures.three_bv += shown[cell] == 0 && !field.has_mine(cell) ? 1 : 0;
  }
  return measures;
}

}  // namespace gridwit::mines
