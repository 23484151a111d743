// Exact scores. A score is for the side to move: zero for a draw, and for a win one more than the
// number of turns that the winner has to spare. A loss is the negative of the winner's score.
#pragma once

#include <cassert>
#include <gridwit/connect4/position.hpp>

namespace gridwit::connect4 {

/// The score for winning with a move made when `empty` cells are left.
[[nodiscard]] constexpr int win_score(int empty) noexcept { return (empty + 1) / 2; }

/// The score of a finished game.
template <Geometry G>
[[nodiscard]] constexpr int final_score(const BasicPosition<G>& position) noexcept {
  assert(position.is_over());
  return position.is_lost() ? -win_score(position.empty_count() + 1) : 0;
}

/// How many more discs are played, with best play, from a position whose score is `score`.
template <Geometry G>
[[nodiscard]] constexpr int plies_to_end(const BasicPosition<G>& position, int score) noexcept {
  const int empty = position.empty_count();
  if (score == 0) {
    return empty;
  }
  return score > 0 ? 2 * (win_score(empty) - score) + 1 : 2 * (win_score(empty - 1) + score) + 2;
}

/// What is proved of a score: it lies from `lower` to `upper`.
struct Bounds {
  int lower = 0;
  int upper = 0;

  [[nodiscard]] constexpr bool exact() const noexcept { return lower == upper; }

  /// The same knowledge, for the other side.
  friend constexpr Bounds operator-(Bounds bounds) noexcept {
    return {-bounds.upper, -bounds.lower};
  }
  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace gridwit::connect4
