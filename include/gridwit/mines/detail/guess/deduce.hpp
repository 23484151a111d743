// Finds a safe cell if there is one, by the cheapest means that will do.
#pragma once

#include <cstdint>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/census.hpp>

namespace gridwit::mines::detail {

enum class Situation : std::uint8_t { has_safe_cell, must_guess, too_tangled, finished };

/// Marks the cells of which the census is certain, and says whether there were any.
inline bool mark_certain_cells(Board& board, const Census& census) {
  const int before = board.unknown_count();
  for (Spot spot = 0; spot < board.spots(); ++spot) {
    if (board[spot].kind == Kind::unknown && census.chance(spot) == 0) {
      board.mark_safe(spot);
    } else if (board[spot].kind == Kind::unknown && census.chance(spot) == 1) {
      board.mark_mine(spot);
    }
  }
  board.apply_rules();
  return board.unknown_count() != before;
}

/// Unless it finds a safe cell, it leaves `census` with the chances of the board.
/// Throws an `InputError` if no field fits.
inline Situation deduce(Board& board, Census& census, Budget& budget) {
  board.apply_single_clues();
  if (board.safe_cells().empty()) {
    board.apply_rules();
  }
  bool exact = true;
  for (bool changed = true; changed && board.safe_cells().empty();) {
    exact = census.take(board, budget);
    changed = mark_certain_cells(board, census);
  }
  if (!board.safe_cells().empty()) {
    return Situation::has_safe_cell;
  }
  if (board.unknown_count() == 0) {
    return Situation::finished;
  }
  return exact ? Situation::must_guess : Situation::too_tangled;
}

}  // namespace gridwit::mines::detail
