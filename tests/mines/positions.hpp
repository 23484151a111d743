// Seeded random positions for the tests of this folder.
#pragma once

#include <algorithm>
#include <gridwit/mines.hpp>
#include <string>

#include "reference/minesweeper.hpp"

namespace positions {

using gridwit::Random;

/// Small enough for brute force.
inline gridwit::mines::View small_position(Random& random, int max_hidden) {
  using namespace gridwit::mines;
  for (;;) {
    const Size size{1 + random.below(7), 1 + random.below(5)};
    const Field field = random_field({size, random.below(size.area() / 2 + 1), random()});
    View view = reference::scattered_view(field, random.unit() * 0.7, random);
    for (const Cell cell : Cells(size)) {
      view[cell] = field.has_mine(cell) && random.below(6) == 0 ? Tile::flag : view[cell];
    }
    if (std::ranges::count(view, Tile::hidden) <= max_hidden) {
      return view;
    }
  }
}

/// A small position with no safe cell.
inline gridwit::mines::View small_dilemma(Random& random) {
  for (;;) {
    gridwit::mines::View view = small_position(random, 9);
    const std::size_t fields = reference::fields_that_fit(view).size();
    if (fields > 1 && fields < 40 && probabilities(view).safe.empty()) {
      return view;
    }
  }
}

/// Clues on every other cell of every other row: few are decisive, and all are tied together.
inline gridwit::mines::View lattice(const gridwit::mines::Field& field) {
  gridwit::mines::View view(field.size(), field.mines());
  for (const gridwit::Cell cell : gridwit::mines::Cells(field.size())) {
    if (cell.row % 2 == 1 && cell.column % 2 == 1 && !field.has_mine(cell)) {
      view[cell] = field.tile(cell);
    }
  }
  return view;
}

/// A field whose `lattice` has no gaps.
inline gridwit::mines::Field tangled_field(gridwit::Size size, Random& random) {
  gridwit::mines::Field field(size);
  for (const gridwit::Cell cell : gridwit::mines::Cells(size)) {
    if ((cell.row % 2 == 0 || cell.column % 2 == 0) && random.unit() < 0.45) {
      field.add_mine(cell);
    }
  }
  return field;
}

/// The message of the `InputError` that `call` throws.
template <std::invocable Call>
std::string error_of(Call call) {
  try {
    (void)call();
  } catch (const gridwit::InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace positions
