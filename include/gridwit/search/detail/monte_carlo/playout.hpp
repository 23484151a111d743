// Plays a game to its end, at random or by the game's own policy, and says what that is worth.
#pragma once

#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/monte_carlo/hooks.hpp>
#include <gridwit/search/detail/monte_carlo/node.hpp>
#include <utility>

namespace gridwit::search::detail::mcts {

/// Turns scores into points. With a `margin_weight` of 0.1 the narrowest win is worth 0.9 of the
/// way from a draw to the widest.
template <Game G>
class Payoff {
 public:
  explicit Payoff(double margin_weight)
      : for_margin_(static_cast<int>(margin_weight * draw_points)) {}

  [[nodiscard]] GRIDWIT_INLINE int points(int score) const {
    const int sign = (score > 0 ? 1 : 0) - (score < 0 ? 1 : 0);
    return draw_points + sign * (draw_points - for_margin_) + score * for_margin_ / max_score<G>;
  }

 private:
  int for_margin_;
};

/// Precondition: there is one.
template <Game G, class Moves>
[[nodiscard]] GRIDWIT_INLINE MoveOf<G> random_move(Moves&& moves, Random& random) {
  if constexpr (requires { moves.nth(random.below(moves.count())); }) {
    return moves.nth(random.below(moves.count()));
  } else if constexpr (requires { moves.begin()[moves.end() - moves.begin()]; }) {
    return moves.begin()[random.below(moves.end() - moves.begin())];
  } else {
    return mcts::random_move<G>(detail::listed<G>(moves), random);
  }
}

/// Each move of a playout would then draw the same number.
template <class G>
concept copies_the_generator = requires(MoveOf<G> (G::*member)(Random) const) {
  member = &G::playout_move;
};

/// Makes one move of a playout, and says whether there was any.
template <Game G>
[[nodiscard]] GRIDWIT_INLINE bool advance(G& game, Random& random) {
  if constexpr (hooks::playout_move<G>) {
    static_assert(!copies_the_generator<G>, "playout_move takes a `Random&`, not a copy.");
    if (detail::is_over(game)) {
      return false;
    }
    game.play(std::as_const(game).playout_move(random));
  } else {
    auto&& moves = std::as_const(game).moves();
    if (moves.begin() == moves.end()) {
      return false;
    }
    game.play(mcts::random_move<G>(moves, random));
  }
  return true;
}

struct Playout {
  /// For the mover at its start.
  int score = 0;
  int length = 0;
};

/// A game that is still going after `max_length` moves is a draw.
template <Game G>
[[nodiscard]] GRIDWIT_INLINE Playout play_out(G game, Random& random, int max_length) {
  const auto mover = game.mover();
  int length = 0;
  while (mcts::advance(game, random)) {
    if (length++ == max_length) {
      return {0, max_length};
    }
  }
  const int score = detail::checked_score(game);
  return {game.mover() == mover ? score : -score, length};
}

}  // namespace gridwit::search::detail::mcts
