// What the alpha-beta search asks of an evaluation: a guess at how good a position is for its
// mover.
#pragma once

#include <concepts>
#include <gridwit/search/game.hpp>

namespace gridwit::search {

/// The search cuts every estimate to this size, so that none can pass for a proof.
inline constexpr int max_estimate = 1'000'000;

/// Is asked about unfinished games only. Zero is as good as a draw. Each thread calls its own copy,
/// so it may keep a cache.
template <class E, class G>
concept Evaluation = Game<G> && std::copy_constructible<E> && requires(E evaluation, const G game) {
  { +evaluation(game) } -> std::signed_integral;
};

/// The game's own `evaluate()`, or zero if it has none.
struct OwnEvaluation {
  template <Game G>
  GRIDWIT_INLINE auto operator()(const G& game) const {
    // Asking a mutable game turns a forgotten `const` into an error, and not into zeros.
    if constexpr (requires(G mutable_game) { mutable_game.evaluate(); }) {
      return game.evaluate();
    } else {
      return 0;
    }
  }
};

}  // namespace gridwit::search
