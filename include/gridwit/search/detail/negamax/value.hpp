// The scales of the alpha-beta search. A value is an estimate, or lies beyond `win_threshold` by a
// final score, like a mate score in chess:
//
//     -infinity ... -win_threshold ............ 0 ............ win_threshold ... infinity
//           losses                 estimates, draw, estimates                  wins
//
// Such a value is a proof of who wins: a win needs one move that is proved to win, a loss needs
// every move proved to lose, and a search that runs out of depth returns an estimate. Reducing or
// skipping a move may hide a better win.
//
// This folder keeps out of the namespace `gridwit::search`, so that a program which uses only the
// connect-four engine may call something of its own `search`.
#pragma once

#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::detail::negamax {

inline constexpr int win_threshold = 1 << 20;
inline constexpr int infinity = 8'000'000;

/// A search of this depth or more is never reduced and never runs out, so all its values are true.
/// The excess is a guess at the plies left, which decides what is worth storing and ordering: 70 is
/// "to the end, in about six". It counts down to 64, "to the end, however far", and stays there.
inline constexpr int exhaustive = 64;
inline constexpr int max_depth = 2 * exhaustive - 1;

[[nodiscard]] constexpr bool is_proven(int value) {
  return value > win_threshold || value < -win_threshold;
}

}  // namespace gridwit::detail::negamax
