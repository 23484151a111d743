// What the alpha-beta search asks of an evaluation: a guess at how good a position is for its
// mover.
#pragma once

#include <concepts>
#include <gridwit/search/detail/alpha_beta/keys.hpp>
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

/// The game's own `evaluate()`. If it has none, the estimate is an odd number from -15 to 15 that
/// the key picks at random. That plays far better than zeros do, because the best of many random
/// numbers is high: it favours having many moves that do not lose (Beal and Smith, 1994).
struct DefaultEvaluation {
  template <Game G>
  GRIDWIT_INLINE auto operator()(const G& game) const {
    // Asking a mutable game turns a forgotten `const` into an error, and not into noise.
    if constexpr (requires(G mutable_game) { mutable_game.evaluate(); }) {
      return game.evaluate();
    } else {
      return 2 * static_cast<int>(detail::hash_of_key(game) % 16) - 15;
    }
  }
};

}  // namespace gridwit::search
