// Opponents that play by chance: at random, and by Monte Carlo tree search (Kocsis and Szepesvari's
// UCT). Its tree and its playouts take a win that is on offer, and shun moves that lose at once.
#pragma once

#include <cmath>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/budget.hpp>
#include <utility>
#include <vector>

#include "player.hpp"

namespace arena {

class RandomPlayer : public Player {
 public:
  void begin_game(std::uint64_t seed) override { random_ = gridwit::Random(seed); }

  Reply choose(const Game& game) override {
    const std::vector<Column> moves = game.legal_moves();
    return plain_reply(moves[random_.below(moves.size())]);
  }

 private:
  gridwit::Random random_{0};
};

class MonteCarloPlayer : public Player {
  using Board = Shape::Board;

 public:
  /// `Limits::work` counts playouts.
  MonteCarloPlayer(Limits limits, std::function<Seconds()> clock)
      : limits_(std::move(limits)), clock_(std::move(clock)) {}

  void begin_game(std::uint64_t seed) override { random_ = gridwit::Random(seed); }

  Reply choose(const Game& game) override {
    constexpr std::uint64_t batch = 32;
    gridwit::detail::Budget budget(limits_);
    budget.time_by(clock_);
    const auto root = Situation<Shape>::of(game);
    if (const Board wins = game.playable() & root.mover_threats; wins.any()) {
      return plain_reply(column_of(Shape{}, wins.lowest()));
    }
    if (sensible_moves(root).none()) {
      return plain_reply(game.legal_moves().front());
    }
    tree_.assign(1, {});
    do {
      for (std::uint64_t i = 0; i < batch; ++i) {
        explore(0, root);
      }
    } while (budget.spend(batch) && tree_.size() < max_branches);
    const std::size_t best = best_child(0, [](const Branch& child) { return child.visits; });
    return plain_reply(column_of(Shape{}, tree_[best].bit), budget.spent());
  }

 private:
  static constexpr std::size_t max_branches = std::size_t{1} << 23U;

  struct Branch {
    int bit = 0;
    float visits = 0;
    float points = 0;  ///< For the side that moved here.
    std::uint32_t first_child = 0;
    std::uint32_t child_count = 0;
  };

  static Board sensible_moves(const Situation<Shape>& node) {
    return safe_moves(Shape{}, node.occupied(), node.opponent_threats);
  }

  /// Plays one game on from `index`, and returns the points of the side that moved there.
  float explore(std::size_t index, const Situation<Shape>& node) {
    if (tree_[index].visits > 0 && tree_[index].child_count == 0) {
      tree_[index].first_child = static_cast<std::uint32_t>(tree_.size());
      for (const int bit : sensible_moves(node)) {
        tree_.push_back({bit});
        ++tree_[index].child_count;
      }
    }
    float points = 0;
    if (tree_[index].child_count == 0) {
      points = play_out(node);
    } else {
      const float spread = std::log(tree_[index].visits);
      const std::size_t next = best_child(index, [&](const Branch& child) {
        return child.visits == 0 ? 100
                                 : child.points / child.visits + std::sqrt(spread / child.visits);
      });
      points = 1 - explore(next, node.after({}, Board::single(tree_[next].bit)));
    }
    tree_[index].visits += 1;
    tree_[index].points += points;
    return points;
  }

  float play_out(Situation<Shape> node) {
    for (float points = 1; node.empty > 0; points = 1 - points) {
      Board moves = sensible_moves(node);
      if (moves.none()) {
        return points;
      }
      for (int skipped = random_.below(moves.count()); skipped > 0; --skipped) {
        moves = moves.without_lowest();
      }
      node = node.after({}, moves ^ moves.without_lowest());
    }
    return 0.5;
  }

  template <std::invocable<const Branch&> Merit>
  [[nodiscard]] std::size_t best_child(std::size_t index, Merit merit) const {
    const auto first = tree_.begin() + tree_[index].first_child;
    const auto best = std::ranges::max_element(first, first + tree_[index].child_count, {}, merit);
    return static_cast<std::size_t>(best - tree_.begin());
  }

  Limits limits_;
  std::function<Seconds()> clock_;
  gridwit::Random random_{0};
  std::vector<Branch> tree_;
};

}  // namespace arena
