// What `play` and `simulate` ask of a minesweeper player.
#pragma once

#include <concepts>
#include <gridwit/core/cell.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines {

/// `choose()` names a cell to open, and `saw(cell, tile)` is told of each cell that then opened.
/// That is all that a player learns of a game.
template <class P>
concept PlayerLike = requires(P& player, Cell cell, Tile tile) {
  { player.choose() } -> std::convertible_to<Move>;
  player.saw(cell, tile);
};

}  // namespace gridwit::mines
