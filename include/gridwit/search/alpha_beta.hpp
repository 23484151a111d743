// Alpha-beta search for any `Game`: the best move that it can find within the caller's limits, and
// the exact score if there is time to prove it.
#pragma once

#include <cstddef>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/search/alpha_beta_options.hpp>
#include <gridwit/search/detail/alpha_beta/deepening.hpp>
#include <gridwit/search/detail/alpha_beta/position_graph.hpp>
#include <gridwit/search/evaluation.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::search {

template <Game G, Evaluation<G> E = DefaultEvaluation>
class AlphaBeta {
 public:
  using Options = AlphaBetaOptions;
  using Reply = AlphaBetaReply<MoveOf<G>>;

  /// Throws `InputError` if an option is out of range or the table cannot be allocated.
  explicit AlphaBeta(AlphaBetaOptions options = {}, const E& evaluation = {})
      : options_(std::move(options)),
        table_(bytes_for_each()),
        searches_(static_cast<std::size_t>(detail::checked_thread_count(options_.threads)),
                  {Rules(evaluation), options_.techniques, options_.kernel}),
        graph_(detail::make_graph<G>(bytes_for_each())) {
    detail::negamax::check_depth(options_.depth);
  }

  /// Searches until the score is proven or a limit is met; `Limits::work` counts nodes.
  /// Throws `InputError` if the game is over.
  [[nodiscard]] Reply search(const G& game, const Limits& limits = {}) {
    detail::Budget budget(limits, options_.on_progress);
    detail::refuse_if_over(game);
    table_.begin_search();
    if constexpr (detail::hooks::repeats<G>) {
      graph_.begin(game);
    }
    std::optional<Reply> reply;
    // The other threads only fill the table for the first, which is known as Lazy SMP.
    const auto work = [&](int thread) {
      Search& own = searches_[static_cast<std::size_t>(thread)];
      own.begin(table_, budget);
      detail::Deepening<G, E> deepening(own, game);
      deepening.run(options_.depth, thread == 0 ? &graph_ : nullptr);
      own.meter->charge();
      if (thread == 0) {
        reply = deepening.reply();
        budget.stop();
      }
    };
    detail::run_in_parallel(options_.threads, work, &budget);
    reply->nodes = budget.spent();
    reply->line = expected_line(game, *reply);
    return *std::move(reply);
  }

  /// Forgets all earlier searches.
  void clear() noexcept { table_.clear(); }

 private:
  using Rules = detail::GameRules<G, E>;
  using Search = detail::negamax::Search<Rules>;

  /// The table and the graph, where there is one, share the memory.
  [[nodiscard]] std::size_t bytes_for_each() const {
    return detail::negamax::checked_table_bytes(options_.table_mib) /
           (detail::hooks::repeats<G> ? 2 : 1);
  }

  /// Follows forced moves and the table's best moves, as far as the search went.
  [[nodiscard]] std::vector<MoveOf<G>> expected_line(G game, const Reply& reply) const {
    std::vector<MoveOf<G>> line{reply.move};
    for (int depth = reply.depth - 1; line.size() < detail::max_ply<G>;) {
      game.play(line.back());
      const auto moves = detail::legal_moves(game);
      const auto entry = table_.find(detail::words_of_key(game));
      if (moves.size() == 1) {
        line.push_back(moves[0]);
      } else if (entry.found() && entry.slot < moves.size() && depth-- > 0) {
        line.push_back(moves[entry.slot]);
      } else {
        break;
      }
    }
    return line;
  }

  AlphaBetaOptions options_;
  typename Search::Table table_;
  std::vector<Search> searches_;
  decltype(detail::make_graph<G>(0)) graph_;
};

}  // namespace gridwit::search
