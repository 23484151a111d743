// The rules of a `Game`'s optional members. They are asked about unfinished games only.
#pragma once

#include <cmath>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/search/detail/check/position.hpp>
#include <gridwit/search/detail/check/signatures.hpp>
#include <gridwit/search/detail/monte_carlo/hooks.hpp>
#include <gridwit/search/evaluation.hpp>

namespace gridwit::search::detail {

template <Game G>
[[nodiscard]] Finding check_estimate(const G& game) {
  const std::int64_t estimate = DefaultEvaluation{}(game);
  if (estimate < -max_estimate || estimate > max_estimate) {
    return breach("an estimate is within max_estimate", "evaluate() is ", estimate,
                  ", and max_estimate is ", max_estimate);
  }
  return std::nullopt;
}

template <Game G>
[[nodiscard]] Finding check_forcing_moves([[maybe_unused]] const G& game,
                                          [[maybe_unused]] const Snapshot<G>& seen) {
  if constexpr (requires(G any) { any.forcing_moves(); }) {
    for (const MoveOf<G> move : detail::collected<G>(game.forcing_moves())) {
      if (!detail::index_of(seen.moves, move)) {
        return breach("forcing moves are legal", "forcing_moves() has ",
                      detail::text_of_move(move).value_or("one"), ", which moves() has not");
      }
    }
  }
  return std::nullopt;
}

template <Game G>
[[nodiscard]] Finding check_playout_move([[maybe_unused]] const G& game,
                                         [[maybe_unused]] const Snapshot<G>& seen,
                                         [[maybe_unused]] Random& random) {
  if constexpr (hooks::playout_move<G>) {
    if (const MoveOf<G> move = game.playout_move(random); !detail::index_of(seen.moves, move)) {
      return breach("a playout's moves are legal", "playout_move() gave ",
                    detail::text_of_move(move).value_or("one"), ", which moves() has not");
    }
  }
  return std::nullopt;
}

template <Game G>
[[nodiscard]] Finding check_priors([[maybe_unused]] const G& game,
                                   [[maybe_unused]] const Snapshot<G>& seen) {
  if constexpr (hooks::prior<G>) {
    for (std::size_t i = 0; i < seen.moves.size(); ++i) {
      const auto prior = static_cast<double>(game.prior(seen.moves[i]));
      if (!std::isfinite(prior) || prior < 0) {
        return breach("a prior is finite and not below zero", "prior(", seen.step(i).text(),
                      ") is ", prior);
      }
    }
  }
  return std::nullopt;
}

template <Game G>
[[nodiscard]] Finding check_hooks(const G& game, const Snapshot<G>& seen, Random& random) {
  Finding found = detail::check_signatures<G>();
  found = found ? found : detail::check_estimate(game);
  found = found ? found : detail::check_forcing_moves(game, seen);
  found = found ? found : detail::check_playout_move(game, seen, random);
  return found ? found : detail::check_priors(game, seen);
}

}  // namespace gridwit::search::detail
