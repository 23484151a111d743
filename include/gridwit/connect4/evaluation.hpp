// What the engine asks of an evaluation: a guess at how good a position is for the side to move.
#pragma once

#include <concepts>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/threats.hpp>

namespace gridwit::connect4 {

/// A position as the search holds it, with both sides' threats at hand.
template <Geometry G>
struct Situation {
  using Board = typename G::Board;

  Board mover;
  Board opponent;
  Board mover_threats;
  Board opponent_threats;
  int empty = 0;  ///< The number of empty cells.

  [[nodiscard]] static constexpr Situation of(const BasicPosition<G>& position) noexcept {
    return {position.mover(), position.opponent(), position.mover_threats(),
            position.opponent_threats(), position.empty_count()};
  }

  [[nodiscard]] GRIDWIT_INLINE constexpr Board occupied() const noexcept {
    return mover | opponent;
  }

  /// Precondition: `cell` is one playable cell.
  [[nodiscard]] GRIDWIT_INLINE constexpr Situation after(const G& geometry,
                                                         const Board& cell) const noexcept {
    return {opponent, mover | cell, opponent_threats & ~cell,
            threats(geometry, mover | cell, occupied() | cell), empty - 1};
  }
};

/// The engine cuts every estimate to this size, so that none can pass for a proof.
inline constexpr int max_estimate = 9999;

/// Gives an estimate for the side to move: above zero is good. Aspiration windows suit a scale
/// on which 100 is a 73% chance of winning and 300 is 95%. It is asked only about quiet positions,
/// where the mover cannot win at once and has two or more moves that do not lose at once. Each
/// thread calls its own copy, so it may keep a cache. It must not throw.
template <class E, class G>
concept Evaluation = Geometry<G> && std::copy_constructible<E> &&
    requires(E evaluation, const Situation<G>& node) {
  { evaluation(node) } -> std::convertible_to<int>;
};

}  // namespace gridwit::connect4
