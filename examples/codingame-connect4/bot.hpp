// The engine, with the steal rule: the second player may take the first chip for its own.
#pragma once

#include <cstdlib>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/core/limits.hpp>
#include <limits>

#include "protocol.hpp"

namespace codingame {

/// The opponent will take whichever side is better, so the best first move is the most even one.
template <class Engine>
[[nodiscard]] Action most_even_opening(Engine& engine, gridwit::Seconds time) {
  constexpr int choices = 5;  // the others are their mirror images
  Action best{0};
  int smallest = std::numeric_limits<int>::max();
  for (int column = 0; column < choices; ++column) {
    const int lead =
        std::abs(engine.search(Game{}.after({column}), {.time = time / choices}).score);
    if (lead < smallest) {
      smallest = lead;
      best = Action{column};
    }
  }
  return best;
}

template <class Engine>
[[nodiscard]] Action choose(Engine& engine, const Turn& turn, gridwit::Seconds time) {
  if (turn.game.ply() == 0) {
    return most_even_opening(engine, time);
  }
  const gridwit::connect4::Reply reply = engine.search(turn.game, {.time = time});
  // A steal hands this very position to the opponent.
  return turn.may_steal && reply.score < 0 ? Action::steal : Action{reply.column.index};
}

}  // namespace codingame
