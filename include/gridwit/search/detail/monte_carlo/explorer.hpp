// One thread's part in a Monte Carlo search: select a leaf, expand it, play out, back up.
//
// One more result hardly changes the choice among well-visited nodes. So playouts go in bursts,
// which walk that part of the path, the trunk, only once each way:
//
//     root --- 90,000 --- 12,000 --- 700 -+- 210 --- 31 --- 2    playout 1
//     |<------------- trunk ----------->| +- 180 --- 9           playout 2, and so on to 16
//
// Threads share the tree without locks (Enzenberger and Muller). Two that count a result at the
// same moment may lose one, which does no harm. Bounds only ever tighten, and a descent that meets
// a proof that its parent has missed passes it on.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridwit/search/detail/monte_carlo/proof.hpp>
#include <gridwit/search/monte_carlo_options.hpp>
#include <type_traits>
#include <utility>

namespace gridwit::search::detail::mcts {

template <Game G>
class Explorer {
 public:
  /// If the search is `limited` in time or work, leaves wait longer for their children as the pool
  /// runs low. If not, it ends when the tree has no room to grow.
  Explorer(Tree<G>& tree, const G& game, const MonteCarloOptions& options, Random random,
           bool limited)
      : tree_(tree),
        game_(game),
        options_(options),
        uct_(options.exploration),
        payoff_(options.margin_weight),
        random_(random),
        limited_(limited),
        trunk_game_(game) {}

  /// Runs playouts until they have made `plies` moves, there are `count` of them or the search
  /// ends, and returns how many.
  GRIDWIT_INLINE int run(int plies, int count) {
    int done = 0;
    for (plies_played_ = 0; plies_played_ < plies && done < count && !has_ended(); ++done) {
      if (burst_.playouts == 0) {
        follow_trunk();
      }
      G game = trunk_game_;
      const int depth = descend(game, trunk_, 0);
      const int points = payoff_.points(evaluate(game, depth));
      burst_.points += back_up(depth, trunk_, {1, points}).points;
      if (has_proof_) {
        pass_proof_up(depth);
      }
      if (++burst_.playouts == burst_size || tree_[path_[trunk_].node].bounds().exact()) {
        end_burst();
      }
    }
    return done;
  }

  /// Counts the last few playouts along the trunk. It must follow the last `run`.
  GRIDWIT_INLINE void end_burst() {
    if (burst_.playouts != 0) {
      count_at(root, back_up(trunk_, 0, std::exchange(burst_, {})));
    }
  }

  /// Gives `leaf` a child for each move of `game`, and returns the first, or zero if there is no
  /// move or no room.
  GRIDWIT_INLINE Index expand(Index leaf, const G& game) {
    const ListOf<G> moves = detail::legal_moves(game);
    const auto count = static_cast<Index>(moves.size());
    const Index first = count == 0 ? 0 : tree_.allocate(count);
    if (first == 0) {
      out_of_room_ |= count != 0;
      return 0;
    }
    const auto salt = static_cast<std::uint32_t>(random_());
    for (Index slot = 0; slot < count; ++slot) {
      tree_[first + slot].reset();
      tree_[first + slot].move = moves.begin()[slot];
      tree_.urgency(first + slot).set(first_play_urgency(slot, salt));
    }
    if constexpr (hooks::prior<G>) {
      weigh(game, first, count, uct_.factor(tree_[leaf].tally().visits()));
    }
    // If another thread was quicker, its children stand and ours lie unused until the next move.
    tree_[leaf].child_count.set(static_cast<std::uint16_t>(count));
    Index others = 0;
    return tree_[leaf].first_child.compare_exchange_strong(others, first) ? first : others;
  }

 private:
  /// The tree grows no deeper, so that a descent ends even if the game has cycles.
  static constexpr int max_depth = 1000;
  /// With so many visits, a few more results would hardly change a node's urgency.
  static constexpr int trunk_visits = 256;
  static constexpr int burst_size = 16;

  struct Step {
    Index node;
    Index slot;
    /// Whether the move to this node gave the turn to the other player.
    bool turn_passed;
  };
  using Key = std::remove_cvref_t<decltype(std::declval<const G&>().key())>;

  [[nodiscard]] GRIDWIT_INLINE bool has_ended() const {
    return tree_[root].bounds().exact() || (out_of_room_ && !limited_);
  }

  GRIDWIT_INLINE void follow_trunk() {
    path_[0] = {root, 0, false};
    G game = game_;
    trunk_ = descend(game, 0, trunk_visits);
    trunk_game_ = game;
  }

  // Plays the most urgent moves from `depth` on, until a leaf, a node whose children are all
  // closed, or a move with fewer than `min_visits`. Returns the depth that it has reached.
  GRIDWIT_INLINE int descend(G& game, int depth, int min_visits) {
    for (Index node = path_[depth].node;; ++depth) {
      if constexpr (hooks::repeats<G>) {
        keys_[depth] = game.key();
      }
      Index first = tree_[node].first();
      if (first == 0 && is_ripe(depth)) {
        first = expand(node, game);
      }
      if (first == 0) {
        return depth;
      }
      tree_.prefetch_siblings(first);
      const Urgency urgency = most_urgent(&tree_.urgency(first), tree_[node].child_count.get());
      if (urgency == closed) [[unlikely]] {
        return depth;
      }
      const Index slot = urgency & slot_mask;
      if (min_visits != 0 && tree_[first + slot].tally().visits() < min_visits) {
        return depth;
      }
      if (options_.threads > 1) {
        add_virtual_loss(node, first + slot, slot);
      }
      node = first + slot;
      const auto mover = game.mover();
      game.play(tree_[node].move);
      path_[depth + 1] = {node, slot, game.mover() != mover};
    }
  }

  // Whether the leaf at `depth` is due for children.
  GRIDWIT_INLINE bool is_ripe(int depth) {
    const Node<G>& leaf = tree_[path_[depth].node];
    const int visits = leaf.tally().visits();
    if (visits < options_.expand_after || leaf.bounds().exact() || repeats_path(depth)) {
      return false;
    }
    if (depth == max_depth) {
      out_of_room_ = true;
      return false;
    }
    // The wait doubles with each sixteenth of the pool past the first half.
    const int sixteenths = static_cast<int>(tree_.size() / (tree_.capacity() / 16 + 1));
    return !limited_ || sixteenths < 8 || visits >> (sixteenths - 7) >= options_.expand_after;
  }

  [[nodiscard]] GRIDWIT_INLINE bool repeats_path([[maybe_unused]] int depth) const {
    if constexpr (hooks::repeats<G>) {
      return std::find(keys_, keys_ + depth, keys_[depth]) != keys_ + depth;
    } else {
      return false;
    }
  }

  // Visits go to equal moves in proportion to their priors if the weights are their square roots.
  void weigh(const G& game, Index first, Index count, float factor) {
    float highest = 0;
    for (Index child = first; child < first + count; ++child) {
      const auto prior = static_cast<double>(game.prior(tree_[child].move));
      if (!(prior >= 0 && prior <= 1e30)) {
        refuse("a move's prior must be from 0 to 1e30, not ", prior);
      }
      tree_[child].weight = static_cast<float>(std::sqrt(prior));
      highest = (std::max)(highest, tree_[child].weight);
    }
    for (Index slot = 0; slot < count; ++slot) {
      Node<G>& child = tree_[first + slot];
      child.weight = highest > 0 ? child.weight / highest : 1;
      tree_.urgency(first + slot).set(Uct::urgency(child, {}, slot, factor));
    }
  }

  // Steers the other threads away until this playout's result is in.
  GRIDWIT_INLINE void add_virtual_loss(Index parent, Index child, Index slot) {
    if (const Tally tally = tree_[child].tally(); tally.visits() < trunk_visits) {
      const float factor = uct_.factor(tree_[parent].tally().visits());
      tree_.urgency(child).set(Uct::urgency(tree_[child], tally.plus({1, 0}), slot, factor));
    }
  }

  // The score for the mover of `game`, where the descent ended. Notes what that proves.
  GRIDWIT_INLINE int evaluate(const G& game, int depth) {
    Node<G>& node = tree_[path_[depth].node];
    const bool turn_passed = path_[depth].turn_passed;
    Playout playout;
    if (!repeats_path(depth)) {
      Random random = random_;  // A local copy can stay in a register.
      playout = mcts::play_out(game, random, options_.max_playout_length);
      random_ = random;
    }
    if (playout.length == 0) {
      const int score = turn_passed ? -playout.score : playout.score;
      node.tighten({score, score});
    }
    plies_played_ += 1 + depth - trunk_ + playout.length;
    has_proof_ = playout.length == 0 || node.first() != 0;
    return playout.score;
  }

  // Counts `results`, which are for the mover at `depth`, at each node of the path below `top`.
  // Returns them for the mover there.
  GRIDWIT_INLINE Results back_up(int depth, int top, Results results) {
    for (int level = depth; level > top; --level) {
      const Step step = path_[level];
      const Step above = path_[level - 1];
      const Node<G>& parent = tree_[above.node];
      results = step.turn_passed ? results.for_other_player() : results;
      const Tally tally = count_at(step.node, results);
      if (Relaxed<Urgency>& urgency = tree_.urgency(step.node); urgency.get() != closed) {
        const float factor = uct_.factor(parent.tally().visits());
        urgency.set(Uct::urgency(tree_[step.node], tally, step.slot, factor));
      }
      // A move that is sure of a score is closed, but would be chosen over a worse one.
      const int sure = (above.turn_passed ? parent.other_floor : parent.own_floor).get();
      if (sure > -max_score<G> && tally.mean() * win_points < payoff_.points(sure)) [[unlikely]] {
        results.points = results.playouts * payoff_.points(sure);
      }
    }
    return results;
  }

  GRIDWIT_INLINE Tally count_at(Index node, Results results) {
    const Tally before = tree_[node].tally();
    const Tally tally = before.plus(results);
    tree_[node].results.set(tally.word);
    if (Uct::steps_between(before.visits(), tally.visits())) [[unlikely]] {
      update_urgencies(node, uct_.factor(tally.visits()));
    }
    return tally;
  }

  GRIDWIT_NOINLINE void update_urgencies(Index parent, float factor) {
    const Index first = tree_[parent].first();
    for (Index slot = 0; first != 0 && slot < tree_[parent].child_count.get(); ++slot) {
      const Node<G>& child = tree_[first + slot];
      Relaxed<Urgency>& urgency = tree_.urgency(first + slot);
      if (urgency.get() != closed && (hooks::prior<G> || child.tally().visits() != 0)) {
        urgency.set(Uct::urgency(child, child.tally(), slot, factor));
      }
    }
  }

  GRIDWIT_NOINLINE void pass_proof_up(int depth) {
    if (tree_[path_[depth].node].first() != 0) {
      mcts::settle(tree_, path_[depth].node, path_[depth].turn_passed);
    }
    for (int level = depth - 1; level >= 0; --level) {
      if (!mcts::settle(tree_, path_[level].node, path_[level].turn_passed)) {
        return;
      }
    }
  }

  Tree<G>& tree_;
  const G& game_;
  const MonteCarloOptions& options_;
  Uct uct_;
  Payoff<G> payoff_;
  Random random_;
  bool limited_;
  bool out_of_room_ = false;
  bool has_proof_ = false;
  int plies_played_ = 0;
  /// The depth and the position at the end of the trunk, and the burst so far for the mover there.
  int trunk_ = 0;
  G trunk_game_;
  Results burst_;
  Step path_[max_depth + 1];
  Key keys_[hooks::repeats<G> ? max_depth + 1 : 1];
};

}  // namespace gridwit::search::detail::mcts
