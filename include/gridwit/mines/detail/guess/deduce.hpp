// Finds a safe cell if there is one, by the cheapest means that will do.
#pragma once

#include <cstdint>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/field_counter.hpp>

namespace gridwit::mines::detail {

enum class Situation : std::uint8_t {
  has_safe_cell,
  must_guess,
  /// No cell is proven safe, and the chances are estimates.
  too_tangled,
  /// Every hidden cell is a mine.
  finished,
  /// No field fits, and `no_field_fits` says why.
  impossible,
};

/// Settles the cells of which the counter is certain, and says whether there were any.
inline bool settle_certain_cells(Board& board, const FieldCounter& counter) {
  const int before = board.unknowns();
  for (CellId id = 0, end = board.id_count(); id < end; ++id) {
    if (board[id].kind == Kind::unknown && (counter.chance(id) == 0 || counter.chance(id) == 1)) {
      board.settle(id, counter.chance(id) == 0 ? Kind::safe : Kind::mine);
    }
  }
  board.apply_rules();
  return board.unknowns() != before;
}

/// Unless it finds a safe cell, it leaves `counter` with the chances of the board.
GRIDWIT_NOINLINE inline Situation deduce(Board& board, FieldCounter& counter, Meter& meter) {
  board.apply_single_clues();
  if (board.safe_cells().empty()) {
    board.apply_rules();
  }
  while (!board.has_safe_cell()) {
    const Count status = counter.run(board, meter);
    if (status == Count::impossible) {
      return Situation::impossible;
    }
    if (board.unknowns() == 0) {
      return Situation::finished;
    }
    if (!settle_certain_cells(board, counter)) {
      return status == Count::exact ? Situation::must_guess : Situation::too_tangled;
    }
  }
  return Situation::has_safe_cell;
}

}  // namespace gridwit::mines::detail
