// The timed engine: the best move that it can find within the caller's limits, on a board of any
// size. It runs the alpha-beta of the module `search` ever deeper, and its threads share what they
// find through one table. Once the end is in reach, the exact solver takes turns with that search.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <gridwit/connect4/detail/engine/endgame.hpp>
#include <gridwit/connect4/detail/engine/rules.hpp>
#include <gridwit/connect4/engine_options.hpp>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/connect4/threat_evaluation.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/search/detail/negamax/root.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::connect4 {

template <Geometry G, Evaluation<G> E = ThreatEvaluation<G>>
class BasicEngine {
  using Rules = detail::EngineRules<G, E>;
  using Search = detail::negamax::Search<Rules>;
  using Root = detail::negamax::Root<Rules>;

 public:
  /// Throws `InputError` if an option is out of range or the table cannot be allocated.
  BasicEngine(EngineOptions options, const G& geometry, const E& evaluation)
      : options_(checked(std::move(options))),
        geometry_(geometry),
        table_(detail::negamax::checked_table_bytes(options_.table_mib) /
               (options_.techniques.solver ? 2 : 1)),
        searches_(static_cast<std::size_t>(options_.threads),
                  {{geometry, evaluation}, options_.techniques, options_.kernel}) {
    if (options_.techniques.solver) {
      endgame_.emplace(geometry, (options_.table_mib + 1) / 2, options_.kernel);
    }
  }

  /// Makes the evaluation from the geometry and the kernel, the geometry alone, or nothing.
  explicit BasicEngine(const EngineOptions& options = {}, const G& geometry = {})
      : BasicEngine(options, geometry, make_evaluation(geometry, options.kernel)) {}

  /// Plays from a `Book`, of book.hpp, where that shows the best move. Throws `InputError` if the
  /// book is for another size or length of line, or if `Techniques::solver` is off.
  template <std::same_as<Book> B>
  void set_book(const B& book) {
    if (!endgame_) {
      detail::refuse("an engine reads a book through its solver, which is turned off");
    }
    endgame_->set_book(book, geometry_);
  }

  /// Searches until the score is proven or a limit is met; `Limits::work` counts nodes.
  /// Throws `InputError` if the game is over, or the position is of another size.
  [[nodiscard]] Reply search(const BasicPosition<G>& position, const Limits& limits = {}) {
    detail::Budget budget(limits, options_.on_progress);
    budget.time_by(options_.clock);
    check(position);
    if (const auto reply = reply_without_search(position)) {
      return *reply;
    }
    table_.begin_search();
    Reply reply;
    const auto work = [&](int thread) {
      auto& search = searches_[static_cast<std::size_t>(thread)];
      search.begin(table_, budget);
      Root root = root_of(position, search);
      if (thread == 0) {
        reply = lead(root, position, budget);
        budget.stop();
      } else {
        while (root.depth() < depth_limit(position) && root.deepen()) {
        }
      }
      search.meter->charge();
    };
    detail::run_in_parallel(options_.threads, work, &budget);
    extend_line(reply, position);
    reply.nodes = budget.spent();
    return reply;
  }

  /// Forgets all earlier searches.
  void clear() noexcept {
    table_.clear();
    for (Search& search : searches_) {
      search.rules.replies.clear();
    }
    if (endgame_) {
      endgame_->clear();
    }
  }

 private:
  static constexpr std::uint64_t min_solver_nodes = 128;

  static EngineOptions checked(EngineOptions options) {
    detail::checked_thread_count(options.threads);
    detail::negamax::check_depth(options.depth);
    return options;
  }

  static E make_evaluation(const G& geometry, [[maybe_unused]] Kernel kernel) {
    if constexpr (std::constructible_from<E, const G&, Kernel>) {
      return E(geometry, kernel);
    } else if constexpr (std::constructible_from<E, const G&>) {
      return E(geometry);
    } else {
      return E{};
    }
  }

  void check(const BasicPosition<G>& position) const {
    if (position.size() != size_of(geometry_)) {
      detail::refuse("the position is ", position.size(), ", but the engine plays on ",
                     size_of(geometry_));
    }
    if (position.is_over()) {
      detail::refuse("the game is over, so there is no move to make");
    }
  }

  [[nodiscard]] int depth_limit(const BasicPosition<G>& position) const noexcept {
    using detail::negamax::deepest;
    return (std::min)({options_.depth.value_or(deepest), deepest, position.empty_count()});
  }

  /// The reply if the mover wins at once, or loses at once whatever it does.
  static std::optional<Reply> reply_without_search(const BasicPosition<G>& position) {
    const auto proven = [&](const auto& cells, int score) {
      const Column column = column_of(position.geometry(), cells.lowest());
      return Reply{column, score, true, {score, score}, 1, 1, {column}};
    };
    const auto open = position.playable();
    if (const auto wins = open & position.mover_threats(); wins.any()) {
      return proven(wins, win_score(position.empty_count()));
    }
    const auto dangers = position.opponent_threats();
    if (safe_moves(position.geometry(), position.occupied(), dangers).none()) {
      return proven((open & dangers).any() ? open & dangers : open,
                    -win_score(position.empty_count() - 1));
    }
    return std::nullopt;
  }

  [[nodiscard]] const Rules& rules() const noexcept { return searches_[0].rules; }

  /// Starts from the centre, and leaves out the right half of a symmetric position.
  Root root_of(const BasicPosition<G>& position, Search& search) const {
    const int width = geometry_.width();
    const typename Rules::Node node{Situation<G>::of(position)};
    auto moves = rules().moves(node);
    if (position == position.mirrored()) {
      for (Column column{(width + 1) / 2}; column.index < width; ++column.index) {
        moves &= ~cells_of(geometry_, column);
      }
    }
    // Of two columns that are as far from the centre, the left one comes first.
    const auto distance = [&](int slot) {
      return std::abs(4 * rules().column(slot).index + 3 - 2 * width);
    };
    return {search, node, moves, distance};
  }

  /// The first thread's work. The others only fill the table for it, which is known as Lazy SMP.
  Reply lead(Root& root, const BasicPosition<G>& position, detail::Budget& budget) {
    Reply reply = reply_from(root, position);
    std::uint64_t solver_nodes = 0;
    while (!reply.proven) {
      // Step 1. Search a ply deeper. If there is none, only the solver can go on.
      const bool deepens = root.depth() < depth_limit(position);
      if (deepens) {
        const bool finished = root.deepen();
        reply = reply_from(root, position);
        if (!finished) {
          break;
        }
      } else if (options_.depth || !budget.spend(0)) {
        break;
      } else if (!endgame_) {
        see_to_the_end(root);
        return reply_from(root, position);
      }
      // Step 2. Try for the exact score, by the search if the end is near and else by the solver.
      if (endgame_ && ends_soon(position, reply)) {
        const bool exact = root.make_exact();
        return reply_from(root, position, exact);
      }
      if (endgame_ && endgame_->in_reach(position, reply)) {
        solver_nodes = (std::max)(deepens ? root.nodes() / 4 : 2 * solver_nodes, min_solver_nodes);
        std::vector<Column> hardest_first;
        for (const auto& move : root.hardest_first()) {
          hardest_first.push_back(rules().column(move.slot));
        }
        endgame_->try_to_prove(position, hardest_first, reply, budget, solver_nodes);
      }
    }
    return reply;
  }

  /// A reduced search may miss the result even when it is as deep as the board has empty cells.
  /// With no solver to follow it, an exhaustive one asks whether the game is won, drawn or lost.
  void see_to_the_end(Root& root) const {
    if (options_.techniques.reductions && !detail::negamax::is_proven(root.value())) {
      root.search_moves(detail::negamax::exhaustive, -1, 1);
    }
  }

  /// Whether a short win is certain. The solver would first ask for a win of any length, which on a
  /// large board is much harder.
  static bool ends_soon(const BasicPosition<G>& position, const Reply& reply) noexcept {
    constexpr int short_win = 18;  // plies
    const int score =
        reply.bounds.lower > 0 ? reply.bounds.lower : (std::min)(reply.bounds.upper, 0);
    return score != 0 && plies_to_end(position, score) <= (std::min)(short_win, reply.depth + 4);
  }

  [[nodiscard]] Reply reply_from(const Root& root, const BasicPosition<G>& position,
                                 bool exact = false) const {
    using detail::negamax::win_threshold;
    const int empty = position.empty_count();
    Bounds bounds{-win_score((std::max)(empty - 3, 0)), win_score((std::max)(empty - 2, 0))};
    if (root.value() > win_threshold) {
      bounds.lower = root.value() - win_threshold;
      bounds.upper = exact ? bounds.lower : bounds.upper;
    } else if (root.value() < -win_threshold) {
      bounds.upper = root.value() + win_threshold;
      bounds.lower = exact ? bounds.upper : bounds.lower;
    }
    const Column column = rules().column(root.best());
    const int estimate = std::clamp(root.value(), -max_estimate, max_estimate);
    return {
        column,  bounds.exact() ? bounds.lower : estimate, bounds.exact(), bounds, root.depth(), 0,
        {column}};
  }

  /// Follows forced moves and the table's best moves, as far as the search went. Some of those
  /// moves are guesses, so they are dropped if they end the game otherwise than a proof says.
  void extend_line(Reply& reply, BasicPosition<G> position) const {
    const std::size_t known = reply.line.size();
    for (const Column column : reply.line) {
      position.play(column);
    }
    for (int depth = reply.depth - 1; !position.is_over();) {
      const auto wins = position.playable() & position.mover_threats();
      auto moves = safe_moves(geometry_, position.occupied(), position.opponent_threats());
      if (wins.any() || !moves.several()) {
        moves = wins.any() ? wins : moves.any() ? moves : position.playable();
        reply.line.push_back(column_of(geometry_, moves.lowest()));
      } else if (const auto entry = table_.find({position.key().words()});
                 entry.found() && depth-- > 0) {
        reply.line.push_back(rules().column(entry.slot));
      } else {
        return;
      }
      position.play(reply.line.back());
    }
    const int score = reply.line.size() % 2 == 0 ? final_score(position) : -final_score(position);
    if (reply.proven && score != reply.score) {
      reply.line.resize(known);
    }
  }

  EngineOptions options_;
  [[no_unique_address]] G geometry_;
  typename Search::Table table_;
  std::vector<Search> searches_;
  std::optional<detail::Endgame<G>> endgame_;
};

template <int Width, int Height, int Line = 4>
using Engine = BasicEngine<FixedGeometry<Width, Height, Line>>;

}  // namespace gridwit::connect4
