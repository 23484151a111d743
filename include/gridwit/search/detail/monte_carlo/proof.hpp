// Proofs in the tree. Each node has bounds on its score, which finished games set and minimax
// carries up: MCTS-Solver (Winands, Bjornsson and Saito), with bounds so that draws and margins are
// proved too (Cazenave and Saffidine).
#pragma once

#include <algorithm>
#include <cmath>
#include <gridwit/search/detail/monte_carlo/playout.hpp>
#include <gridwit/search/detail/monte_carlo/tree.hpp>
#include <tuple>

namespace gridwit::search::detail::mcts {

/// What the children of `parent` prove for the player who chooses among them.
template <Game G>
[[nodiscard]] Bounds best_bounds(const Tree<G>& tree, Index parent) {
  const Index first = tree[parent].first();
  Bounds best{-max_score<G>, -max_score<G>};
  for (Index child = first; child < first + tree[parent].child_count.get(); ++child) {
    const Bounds bounds = tree[child].bounds();
    best = {(std::max)(best.lower, bounds.lower), (std::max)(best.upper, bounds.upper)};
  }
  return best;
}

/// Gives `parent` the bounds of its children, and says whether they are news. It closes each child
/// that cannot beat what another is sure of, or is solved itself. `turn_passed` says that the move
/// to `parent` was the other player's.
template <Game G>
bool settle(const Tree<G>& tree, Index parent, bool turn_passed) {
  const Bounds best = mcts::best_bounds(tree, parent);
  const Index first = tree[parent].first();
  int quickest_win = UINT16_MAX - 1;
  int slowest_loss = 0;
  for (Index child = first; child < first + tree[parent].child_count.get(); ++child) {
    const Bounds bounds = tree[child].bounds();
    const int plies = tree[child].plies.get();
    if (bounds.upper <= best.lower) {
      tree.urgency(child).set(closed);
    }
    if (bounds.lower == best.lower) {
      quickest_win = (std::min)(quickest_win, plies);
    }
    if (bounds.upper == best.upper) {
      slowest_loss = (std::max)(slowest_loss, plies);
    }
  }
  const int plies = 1 + (best.lower > 0 ? quickest_win : slowest_loss);
  tree[parent].plies.set(static_cast<std::uint16_t>(plies));
  return tree[parent].tighten(turn_passed ? -best : best);
}

/// The move to make at `parent`, which must have children. A proved win goes first, and the
/// quickest proof of it, so that the winner never walks in a circle. A proved loss is put off for
/// as long as possible. Where the result is open, each move counts for its mean less two standard
/// errors at most, so that a few lucky playouts do not decide. That caution must not
/// favour a proved loss, however narrow, over a move that has so far done better.
template <Game G>
[[nodiscard]] Index best_child(const Tree<G>& tree, Index parent, const Payoff<G>& payoff) {
  const Bounds best = mcts::best_bounds(tree, parent);
  const Index first = tree[parent].first();
  const Index end = first + tree[parent].child_count.get();
  double hope = 0;
  for (Index child = first; child < end; ++child) {
    if (tree[child].bounds().upper >= 0) {
      hope = (std::max)(hope, win_points * tree[child].tally().mean());
    }
  }
  const auto rank = [&](Index child) {
    const Bounds bounds = tree[child].bounds();
    const Tally tally = tree[child].tally();
    const double cautious = win_points * (tally.mean() - 1 / std::sqrt(tally.visits() + 1));
    const int plies = tree[child].plies.get();
    if (best.lower > 0 || best.exact()) {
      const int haste = best.lower > 0 ? -plies : best.lower < 0 ? plies : 0;
      return std::tuple<double, int, double, Urgency>(bounds.lower, haste, cautious, closed);
    }
    const double worth =
        std::clamp<double>(cautious, payoff.points(bounds.lower), payoff.points(bounds.upper));
    const bool gives_up = bounds.upper < 0 && worth < hope;
    return std::tuple(gives_up ? -1 : worth, bounds.upper, cautious, tree.urgency(child).get());
  };
  Index chosen = first;
  for (Index child = first + 1; child < end; ++child) {
    chosen = rank(chosen) < rank(child) ? child : chosen;
  }
  return chosen;
}

}  // namespace gridwit::search::detail::mcts
