// A game's final scores as values of the search.
#pragma once

#include <gridwit/search/detail/hooks.hpp>
#include <gridwit/search/detail/negamax/value.hpp>

namespace gridwit::search::detail {

/// Where positions repeat, a winner could go round for ever from one won position to the next. So a
/// point is then worth many steps, and each ply before the end takes one off: with 512 steps, a win
/// by two in five plies is `win_threshold + 1024 - 5`.
template <Game G>
struct ScoreScale {
  static_assert(max_score<G> >= 1 && max_score<G> <= 10'000, "max_score is from 1 to 10,000.");
  static constexpr int steps = hooks::repeats<G> ? 512 : 1;

  GRIDWIT_INLINE static int value_of(int score, int plies = 0) {
    const int size = negamax::win_threshold + steps * (score > 0 ? score : -score) - plies;
    return score == 0 ? 0 : score > 0 ? size : -size;
  }

  /// Any estimate counts as a draw.
  static int score_of(int value) {
    const int excess = (value > 0 ? value : -value) - negamax::win_threshold;
    const int size = excess > 0 ? (excess + steps - 1) / steps : 0;
    return value > 0 ? size : -size;
  }
};

}  // namespace gridwit::search::detail
