// The optional members of a `Game` that only Monte Carlo search heeds.
#pragma once

#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/hooks.hpp>

namespace gridwit::search::detail::hooks {

template <class G>
concept playout_move = requires(G game, Random random) {
  game.playout_move(random);
};

template <class G>
concept prior = requires(G game, const MoveOf<G> move) {
  game.prior(move);
};

}  // namespace gridwit::search::detail::hooks
