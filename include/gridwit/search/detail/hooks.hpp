// The optional members of a `Game` that every search heeds, and what stands in for each.
#pragma once

#include <concepts>
#include <gridwit/search/game.hpp>

namespace gridwit::search::detail {

template <Game G>
inline constexpr int max_moves = [] {
  if constexpr (requires { G::max_moves; }) {
    return int{G::max_moves};
  } else {
    return MovesOf<G>::capacity;
  }
}();

/// The widest margin of victory.
template <Game G>
inline constexpr int max_score = 1;
template <Game G>
requires requires { G::max_score; }
inline constexpr int max_score<G> = G::max_score;

// Each of these says whether a game has the member of that name. The bundler drops the body of an
// `if constexpr (hooks::name<G>)` from a program that never spells the name. They ask a mutable
// game, so that a forgotten `const` is an error and not a hook that is passed over.
namespace hooks {

/// Play can come back to an earlier position. Play that never ends is a draw.
template <class G>
concept repeats = G::repeats;

template <class G>
concept is_over = requires(G game) {
  game.is_over();
};

}  // namespace hooks

template <Game G>
using ListOf = MoveList<MoveOf<G>, max_moves<G>>;

/// Any range of moves, as a list.
template <Game G, class Moves>
[[nodiscard]] GRIDWIT_INLINE ListOf<G> listed(Moves&& moves) {
  ListOf<G> list;
  for (const auto& move : moves) {
    list.push_back(move);
  }
  return list;
}

template <Game G>
[[nodiscard]] GRIDWIT_INLINE ListOf<G> legal_moves(const G& game) {
  if constexpr (std::same_as<MovesOf<G>, ListOf<G>>) {
    return game.moves();
  } else {
    return listed<G>(game.moves());
  }
}

template <Game G>
[[nodiscard]] GRIDWIT_INLINE bool is_over(const G& game) {
  if constexpr (hooks::is_over<G>) {
    return game.is_over();
  } else {
    auto&& moves = game.moves();
    return moves.begin() == moves.end();
  }
}

template <Game G>
[[nodiscard]] GRIDWIT_INLINE G after(const G& game, const MoveOf<G>& move) {
  G next = game;
  next.play(move);
  return next;
}

template <Game G>
GRIDWIT_INLINE int checked_score(const G& game) {
  const auto score = +game.score();
  if (score > max_score<G> || score < -max_score<G>) [[unlikely]] {
    refuse("a game ended with the score ", score, ", but its type's max_score is ", max_score<G>);
  }
  return static_cast<int>(score);
}

template <Game G>
void refuse_if_over(const G& game) {
  if (detail::is_over(game)) {
    refuse("the game is over, so there is no move to make");
  }
}

}  // namespace gridwit::search::detail
