// Monte Carlo tree search for any `Game`. It needs no evaluation: it plays games out at random, and
// grows a tree towards the moves that do well. It heeds two optional members of the game:
//
//     playout_move(random)   the next move of a playout, in place of a uniform choice
//     prior(move)            how likely the move is to be the best, on any scale from zero
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/detail/simd/dispatch.hpp>
#include <gridwit/search/bounds.hpp>
#include <gridwit/search/detail/monte_carlo/explorer.hpp>
#include <gridwit/search/detail/monte_carlo/reuse.hpp>
#include <gridwit/search/game.hpp>
#include <gridwit/search/monte_carlo_options.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::search {

template <class Move>
struct MonteCarloReply {
  Move move;
  /// What the mover can expect, from -1 for a sure loss to 1 for a sure win.
  double value = 0;
  /// Whether the score is known exactly. It is then both of the `bounds`, and `move` gets it.
  bool proven = false;
  Bounds bounds{};
  /// Those of this search, and those that earlier searches had run from this position.
  std::uint64_t playouts = 0;
  std::uint64_t reused_playouts = 0;
  /// The size of the tree.
  std::uint64_t nodes = 0;
  /// The moves expected of both players, from `move` on.
  std::vector<Move> line{};
};

template <Game G>
class MonteCarlo {
 public:
  using Options = MonteCarloOptions;
  using Reply = MonteCarloReply<MoveOf<G>>;

  /// Throws `InputError` if an option is out of range or the pool cannot be allocated.
  explicit MonteCarlo(MonteCarloOptions options = {})
      : options_(checked(std::move(options))), tree_(options_.pool_mib) {}

  /// Searches until the score is proven or a limit is met; `Limits::work` counts playouts. Without
  /// a limit on time or work, it also stops once the tree has no room to grow. Throws `InputError`
  /// if the game is over.
  [[nodiscard]] Reply search(const G& game, const Limits& limits = {}) {
    detail::Budget budget(limits, options_.on_progress, limits.work);
    budget.time_by(options_.clock);
    detail::refuse_if_over(game);
    set_root(game);
    const auto reused = static_cast<std::uint64_t>(tree_[root].tally().visits());
    const auto work = [&](int thread) { explore(thread, limits, budget); };
    detail::run_in_parallel(options_.threads, work, &budget);
    ++searches_;
    return reply(budget.spent(), reused);
  }

  /// Forgets all earlier searches, and starts the random numbers again from the seed.
  void clear() noexcept {
    game_.reset();
    searches_ = 0;
  }

  /// The same, with another seed.
  void clear(std::uint64_t seed) noexcept {
    options_.seed = seed;
    clear();
  }

 private:
  using Explorer = detail::mcts::Explorer<G>;
  static constexpr auto root = detail::mcts::root;

  static MonteCarloOptions checked(MonteCarloOptions options) {
    detail::checked_thread_count(options.threads);
    const auto check = [](const char* name, auto value, int low, int high) {
      if (!(value >= low && value <= high)) {
        detail::refuse(name, " must be from ", low, " to ", high, ", not ", value);
      }
    };
    check("exploration", options.exploration, 0, detail::mcts::Uct::max_exploration);
    check("margin_weight", options.margin_weight, 0, 1);
    check("expand_after", options.expand_after, 1, 10'000);
    check("max_playout_length", options.max_playout_length, 1, 1'000'000);
    return options;
  }

  [[nodiscard]] Random random_for(int thread) const {
    return Random(options_.seed, searches_ * max_threads + static_cast<std::uint64_t>(thread));
  }

  // Leaves a tree for `game` whose root has children, so that there is a move to give.
  void set_root(const G& game) {
    if (const std::optional<G> last = std::exchange(game_, std::nullopt)) {
      detail::mcts::move_root(tree_, *last, game, detail::mcts::Uct(options_.exploration));
    } else {
      tree_.clear();
    }
    if (tree_[root].first() == 0) {
      Explorer(tree_, game, options_, random_for(0), false).expand(root, game);
    }
    detail::mcts::settle(tree_, root, false);
    game_.emplace(game);
  }

  // One thread's work. It looks at the limits after each batch of playouts, and sizes the batches
  // to take about a tenth of a millisecond, however slow the game's rules are. A batch is counted
  // in plies, since one line may have far longer playouts than another.
  void explore(int thread, const Limits& limits, detail::Budget& budget) {
    constexpr Seconds batch_time{1e-4};
    constexpr int max_batch = 8192;
    const bool limited = limits.time || limits.work;
    const auto threads = static_cast<std::uint64_t>(options_.threads);
    const std::uint64_t work = limits.work.value_or(UINT64_MAX);
    std::uint64_t left = work / threads + (std::cmp_less(thread, work % threads) ? 1 : 0);
    Explorer explorer(tree_, *game_, options_, random_for(thread), limited);
    const detail::simd::Dispatcher<Kernel::avx2> dispatch(options_.kernel);
    const auto run =
        [&](auto /*kernel*/, int plies, int count)
            GRIDWIT_INLINE_LAMBDA GRIDWIT_FLATTEN { return explorer.run(plies, count); };
    int done = 0;
    for (int batch = 1; budget.spend(static_cast<std::uint64_t>(done));) {
      const Seconds start = budget.elapsed();
      done = dispatch(run, batch, std::cmp_less(left, batch) ? static_cast<int>(left) : batch);
      if (done == 0) {
        break;
      }
      left -= static_cast<std::uint64_t>(done);
      batch =
          std::clamp(budget.elapsed() - start < batch_time ? batch * 2 : batch / 2, 1, max_batch);
    }
    explorer.end_burst();
  }

  [[nodiscard]] Reply reply(std::uint64_t playouts, std::uint64_t reused) const {
    using detail::mcts::win_points;
    const detail::mcts::Payoff<G> payoff(options_.margin_weight);
    const auto best = detail::mcts::best_child(tree_, root, payoff);
    const Bounds bounds = detail::mcts::best_bounds(tree_, root);
    const double points =
        std::clamp<double>(tree_[best].tally().mean() * win_points, payoff.points(bounds.lower),
                           payoff.points(bounds.upper));
    std::vector line(1, tree_[best].move);
    for (auto node = best; tree_[node].first() != 0;) {
      node = detail::mcts::best_child(tree_, node, payoff);
      line.push_back(tree_[node].move);
    }
    return {line[0],        2 * points / win_points - 1,
            bounds.exact(), bounds,
            playouts,       reused,
            tree_.size(),   line};
  }

  MonteCarloOptions options_;
  detail::mcts::Tree<G> tree_;
  /// The position at the root of the tree, if there is a tree.
  std::optional<G> game_;
  std::uint64_t searches_ = 0;
};

}  // namespace gridwit::search
