// Keeps what the last search learned of the position that has now come about. Nodes hold no keys,
// so the position is found by playing the tree's moves from the last root.
#pragma once

#include <gridwit/search/detail/monte_carlo/tree.hpp>
#include <optional>
#include <tuple>

namespace gridwit::search::detail::mcts {

/// Looks at the nodes with a fair share of the visits, and at a bounded number of others within a
/// turn of each player, where extra and forced moves are free.
template <Game G>
class Finder {
 public:
  Finder(const Tree<G>& tree, const G& wanted)
      : tree_(tree), wanted_(wanted), fair_share_(tree[root].tally().visits() / 256 + 1) {}

  /// The node for the wanted position that knows the most, if any has children.
  [[nodiscard]] std::optional<Index> find(const G& last_root) {
    look(root, last_root, false, 0, 0);
    return found_;
  }

 private:
  static constexpr int max_depth = 64;
  static constexpr int max_looks = 10'000;

  void look(Index node, const G& game, bool turn_passed, int turns, int depth) {
    const Index first = tree_[node].first();
    const Index count = tree_[node].child_count.get();
    if (first != 0 && game.key() == wanted_.key() && has_the_wanted_moves(node)) {
      consider(node, turn_passed);
    }
    if (depth == max_depth || found_ == root) {
      return;
    }
    for (Index child = first; child < first + count; ++child) {
      const bool near_enough = (turns < 2 || count == 1) && looks_ < max_looks;
      if (tree_[child].first() != 0 &&
          (near_enough || tree_[child].tally().visits() >= fair_share_)) {
        ++looks_;
        const G next = detail::after(game, tree_[child].move);
        const bool passed = next.mover() != game.mover();
        look(child, next, passed, turns + (passed && count > 1 ? 1 : 0), depth + 1);
      }
    }
  }

  // Two positions that share a key by mistake must not lead to an illegal move. Inlined, its list
  // of moves would lie in each frame of `look`.
  [[nodiscard]] GRIDWIT_NOINLINE bool has_the_wanted_moves(Index node) const {
    Index child = tree_[node].first();
    const Index end = child + tree_[node].child_count.get();
    for (const auto& move : wanted_.moves()) {
      if (child == end || !(tree_[child].move == move)) {
        return false;
      }
      ++child;
    }
    return child == end;
  }

  // The best proof of a win comes before the most visits: see `best_child`.
  void consider(Index node, bool turn_passed) {
    const int sure = (turn_passed ? -tree_[node].bounds() : tree_[node].bounds()).lower;
    const std::tuple rank(sure > 0 ? sure : 0, sure > 0 ? -tree_[node].plies.get() : 0,
                          tree_[node].tally().visits());
    if (!found_ || best_rank_ < rank) {
      found_ = node;
      best_rank_ = rank;
    }
  }

  const Tree<G>& tree_;
  const G& wanted_;
  int fair_share_;
  int looks_ = 0;
  std::optional<Index> found_;
  std::tuple<int, int, int> best_rank_;
};

/// A move that repeats a position on its path counts as a draw, which no longer holds once that
/// position is above the root. No proof of a win rests on a draw, so only those are kept.
template <Game G>
void forget_draws(const Tree<G>& tree, const Uct& uct) {
  for (Index parent = root; parent < tree.size(); ++parent) {
    Node<G>& node = tree[parent];
    const Bounds old = node.bounds();
    node.set_bounds({old.lower > 0 ? old.lower : -max_score<G>,  //
                     old.upper < 0 ? old.upper : max_score<G>});
    for (Index slot = 0; slot < node.child_count.get(); ++slot) {
      const Index child = node.first() + slot;
      if (tree.urgency(child).get() == closed) {
        const float factor = uct.factor(node.tally().visits());
        tree.urgency(child).set(Uct::urgency(tree[child], tree[child].tally(), slot, factor));
      }
    }
  }
}

/// Leaves in `tree`, which was grown from `last_root`, only what it holds of `game`.
template <Game G>
void move_root(Tree<G>& tree, const G& last_root, const G& game, const Uct& uct) {
  const std::optional<Index> node = Finder<G>(tree, game).find(last_root);
  if (!node) {
    tree.clear();
  } else if (*node != root) {
    tree.keep_only(*node);
    tree[root].set_bounds(Node<G>::unknown);  // They may have been the other player's.
    if constexpr (hooks::repeats<G>) {
      mcts::forget_draws(tree, uct);
    }
  }
}

}  // namespace gridwit::search::detail::mcts
