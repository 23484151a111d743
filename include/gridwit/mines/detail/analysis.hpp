// The first step of every question about a view: check it, apply the rules, and count its fields.
#pragma once

#include <concepts>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/frontier/field_counter.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>

namespace gridwit::mines::detail {

inline InputError no_total() {
  return InputError("the number of mines is not known: give it, as in a first line WxHxM");
}

inline MaybeError density_error(std::optional<double> density) {
  if (density && !(*density > 0 && *density < 1)) {
    return InputError("the density must be above 0 and below 1");
  }
  return {};
}

inline InputError conflict_at(Cell cell) {
  return input_error("the clues contradict each other at ", cell);
}

/// Why a count of this board was `impossible`.
inline InputError no_field_fits(const Board& board) {
  int total = board.total_mines();
  return board.conflict != no_cell
             ? conflict_at(board.cell_of(board.conflict))
             : input_error("no field with a total of ", total, total == 1 ? " mine" : " mines",
                           " fits the clues: ", total - board.mines_left(),
                           " mines are certain, and ", board.unknowns(),
                           " more cells are in doubt");
}

/// Returns the error of `attempt(view)`, if any. If the attempt succeeds once the flags are taken
/// off, the error says that a flag is wrong.
template <std::invocable<const View&> Attempt>
MaybeError blaming_flags(const View& view, Attempt attempt) {
  MaybeError error = attempt(view);
  if (!error) {
    return {};
  }
  View unflagged = without_flags(view);
  return unflagged == view
             ? *error
             : attempt(unflagged).value_or(input_error(
                   "a flag is wrong: with each flag taken as a mine, ", error->cause()));
}

struct Analysis {
  Board board;
  FieldCounter counter;
  bool exact = false;

  /// Fills in the members.
  [[nodiscard]] MaybeError run(const View& view, const Limits& limits,
                               std::optional<double> density = {}) {
    if (MaybeError error = density_error(density)) {
      return error;
    }
    if (!density && !view.mines()) {
      return no_total();
    }
    return blaming_flags(view, [&](const View& tried) {
      Budget budget(without_work(limits));
      Meter meter = meter_for(budget, limits);
      board = Board(tried);
      board.apply_rules();
      Count count = counter.run(board, meter, density);
      exact = count == Count::exact;
      return count == Count::impossible ? no_field_fits(board) : MaybeError();
    });
  }

  /// The chance of a mine on any cell, known or not.
  double chance(Cell cell) const {
    CellId id = board.id_of(cell);
    return board[id].kind == Kind::unknown ? counter.chance(id) : board[id].kind == Kind::mine;
  }
};

}  // namespace gridwit::mines::detail
