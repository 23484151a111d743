// The loop of one game, between its referee and any player.
#pragma once

#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/mines/game.hpp>
#include <gridwit/mines/grid.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/player_like.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines {

namespace detail {

template <PlayerLike P>
[[nodiscard]] Move choose_within(P& player, const Limits& limits) {
  if constexpr (requires { player.choose(limits); }) {
    return player.choose(limits);
  } else {
    return player.choose();
  }
}

/// Tells `player` of each tile of `now` that differs from `told`, row by row, and updates `told`.
template <PlayerLike P>
void tell_changes(P& player, View& told, const View& now) {
  for (const Cell cell : Cells(now.size())) {
    if (told[cell] != now[cell]) {
      told[cell] = now[cell];
      player.saw(cell, now[cell]);
    }
  }
}

}  // namespace detail

/// Plays on until the game is over or a limit is met; `Limits::work` counts moves. If the player's
/// `choose` takes `Limits`, it is given the stop token and the time that is left.
/// Precondition: the player has been told everything in the game's view.
template <PlayerLike P>
Status play(Game& game, P& player, const Limits& limits = {}) {
  gridwit::detail::Budget budget(limits);
  Limits for_move{.stop = limits.stop};
  View told = game.view();
  for (budget.spend(0); game.status() == Status::playing && !budget.stopped(); budget.spend(1)) {
    for_move.time = budget.time_left();
    const Cell cell = detail::choose_within(player, for_move).cell;
    const Tile tile = game.open(cell);
    if (tile == clue(0) && game.rules().zeros_spread) {
      detail::tell_changes(player, told, game.view());
    } else {
      told[cell] = tile;
      player.saw(cell, tile);
    }
  }
  return game.status();
}

}  // namespace gridwit::mines
