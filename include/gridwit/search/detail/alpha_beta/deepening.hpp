// One thread's work on one position. It deepens, and once the end is in reach follows each
// iteration with a slice of nodes for a proof. A slice that runs out is not wasted, as the table
// keeps what it has proved.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/search/alpha_beta_options.hpp>
#include <gridwit/search/detail/alpha_beta/game_rules.hpp>
#include <gridwit/search/detail/negamax/root.hpp>
#include <optional>

namespace gridwit::search::detail {

template <Game G, Evaluation<G> E>
class Deepening {
  using Rules = GameRules<G, E>;
  using Scale = ScoreScale<G>;

 public:
  /// Precondition: the search has begun, and the game is not over.
  Deepening(negamax::Search<Rules>& search, const G& game)
      : search_(search),
        node_{game},
        moves_(Rules::moves(node_)),
        root_(search, node_, moves_,
              [&](int slot) { return -Rules::priority(nullptr, node_, moves_.list[slot]); }) {
    search.rules.meter = &*search.meter;
  }

  /// `graph` is what proves a game whose positions repeat, and may be null.
  template <class Graph>
  void run(std::optional<int> depth, Graph* graph) {
    const int last = (std::min)(depth.value_or(negamax::deepest), negamax::deepest);
    while (root_.depth() < last && !proven()) {
      const std::uint64_t before = root_.nodes();
      search_.rules.horizon = 0;
      const bool finished = root_.deepen();
      learn_from_estimate();
      if (!finished) {
        return;
      }
      if (const std::uint64_t slice = slice_after(root_.nodes() - before); slice > 0) {
        prove(graph, min_slice + slice);
      }
    }
    if (!depth) {
      prove(graph, UINT64_MAX);
    }
  }

  [[nodiscard]] AlphaBetaReply<MoveOf<G>> reply() const {
    const bool decided = proven() || bounds_.lower >= 0 || bounds_.upper < 0;
    const int slot = decided ? sure_slot_.value_or(root_.best()) : root_.best();
    int score = std::clamp(estimate_, -max_estimate, max_estimate);
    if (proven()) {
      score = bounds_.lower;
    } else if (bounds_.lower > 0 || bounds_.upper < 0) {
      score = bounds_.lower > 0 ? max_estimate : -max_estimate;
    }
    return {moves_.list[slot], score, proven(), bounds_, root_.depth()};
  }

 private:
  static constexpr std::uint64_t min_slice = 256;  // nodes
  // A proof orders its moves with care and skips the evaluation, so it sees this many plies
  // further.
  static constexpr int head_start = 6;

  [[nodiscard]] bool proven() const { return bounds_.lower >= bounds_.upper; }

  [[nodiscard]] int plies_left() const {
    if constexpr (hooks::moves_left<G>) {
      return std::clamp(static_cast<int>(node_.game.moves_left()), 1, negamax::max_depth);
    } else {
      return negamax::max_depth;
    }
  }

  /// The nodes for a proof, after an iteration that took `nodes`. Unless the game says how long it
  /// lasts, the signs of its end are a certain winner, and a search that never met its horizon.
  [[nodiscard]] std::uint64_t slice_after(std::uint64_t nodes) const {
    if (hooks::repeats<G>) {
      return 1 + nodes / 8;  // The graph of a large game never fits, so it gets little.
    }
    if (plies_left() <= root_.depth() + head_start) {
      return 32 * nodes;
    }
    return negamax::is_proven(estimate_) || search_.rules.horizon < root_.depth() ? 4 * nodes : 0;
  }

  void learn_from_estimate() {
    estimate_ = root_.value();
    if (const int score = Scale::score_of(estimate_); score > 0) {
      learn_at_least(score, root_.best());
    } else if (score < 0) {
      bounds_.upper = (std::min)(bounds_.upper, score);
    }
  }

  /// Of equal scores the later is no slower. Where positions repeat, a slower win might never come.
  void learn_at_least(int score, int slot) {
    if (score >= bounds_.lower) {
      bounds_.lower = score;
      sure_slot_ = slot;
    }
  }

  /// Spends up to `nodes` on the exact score.
  template <class Graph>
  void prove([[maybe_unused]] Graph* graph, std::uint64_t nodes) {
    if (!search_.use.solver) {
      return;
    }
    restart_meter(nodes);
    if constexpr (hooks::repeats<G>) {
      if (const auto solution = graph && !proven() ? graph->solve(*search_.meter) : std::nullopt) {
        bounds_ = {solution->score, solution->score};
        sure_slot_ = solution->slot;
      }
    } else {
      search_.rules.proving = true;
      while (!proven() && !root_.stopped()) {
        test(next_target());
      }
      search_.rules.proving = false;
    }
    restart_meter(UINT64_MAX);
  }

  void restart_meter(std::uint64_t cap) {
    Budget& budget = search_.meter->budget();
    search_.meter->charge();
    search_.meter.emplace(budget, MeterOptions{.batch = negamax::check_interval, .cap = cap});
    search_.meter->charge();
  }

  /// Who wins matters most, so that is settled first. Then the target gallops away from zero, as
  /// margins are more often small than large, until it passes the score and bisection takes over.
  [[nodiscard]] int next_target() const {
    const auto [lower, upper] = bounds_;
    if (lower <= 0 && upper >= 0) {
      return upper > 0 ? 1 : 0;
    }
    const int middle = lower + (upper - lower + 1) / 2;
    return lower > 0 ? (std::min)(lower + 1 + lower / 2, middle)
                     : (std::max)(upper + upper / 2, middle);
  }

  /// An exhaustive search with a null window: can the mover get `target` or more?
  void test(int target) {
    const int depth = (std::min)(negamax::exhaustive + plies_left() - 1, negamax::max_depth);
    const int beta = Scale::value_of(target);
    const int value = root_.search_moves(depth, beta - 1, beta);
    if (root_.stopped()) {
      return;
    }
    if (value >= beta) {
      learn_at_least(Scale::score_of(value), root_.best());
    } else {
      bounds_.upper = Scale::score_of(value);
    }
  }

  negamax::Search<Rules>& search_;
  typename Rules::Node node_;
  typename Rules::Moves moves_;
  negamax::Root<Rules> root_;
  int estimate_ = 0;
  Bounds bounds_{-max_score<G>, max_score<G>};
  std::optional<int> sure_slot_;  ///< A move that attains the lower bound.
};

}  // namespace gridwit::search::detail
