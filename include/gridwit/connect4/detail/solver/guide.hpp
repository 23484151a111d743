// How an evaluation advises the solver. A solver without a guide compiles none of this.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/solver/node.hpp>
#include <gridwit/connect4/evaluation.hpp>

namespace gridwit::connect4::detail {

/// The score to ask for first. An estimate of 100 is worth about one point of score. A target too
/// near zero costs less than one too far, so this goes half way.
template <Geometry G, Evaluation<G> E>
int first_target_by(E& evaluation, const BasicPosition<G>& position) {
  const Situation<G> root = Situation<G>::of(position);
  const bool quiet =
      safe_moves(position.geometry(), root.occupied(), root.opponent_threats).several();
  const int estimate = quiet ? static_cast<int>(evaluation(root)) : 1;
  return estimate / 200 + (estimate > 0 ? 1 : 0);
}

/// The advice only shifts the ranks. Similar positions that try the same move reach the same column
/// heights and share proofs, which is worth more than the best move in each.
template <Geometry G, Evaluation<G> E>
void rerank_by(E& evaluation, Node<G>& node, ChildSet open) {
  for (; open != 0; open &= open - 1) {
    const std::size_t child = first_of(open);
    const auto next = node.goal(child);
    const Situation<G> situation{next.mover, next.mover ^ next.occupied, next.mover_threats,
                                 next.opponent_threats, next.empty};
    const int estimate =
        std::clamp(static_cast<int>(evaluation(situation)), -max_estimate, max_estimate);
    const int ours = node.is_us(child, Prover::mover) ? estimate : -estimate;
    node.promote(child, (max_estimate + ours) * 6 / 5);
  }
}

}  // namespace gridwit::connect4::detail
