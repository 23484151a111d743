// The timed engine: the best move that it can find within the caller's limits, on a board of any
// size. It searches ever deeper, and its threads share what they find through one table. Once the
// end is in reach, the exact solver takes turns with that search.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/engine/ending.hpp>
#include <gridwit/connect4/detail/engine/root.hpp>
#include <gridwit/connect4/engine_options.hpp>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/connect4/threat_evaluation.hpp>
#include <gridwit/detail/parallel.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gridwit::connect4 {

template <Geometry G, Evaluation<G> E = ThreatEvaluation<G>>
class BasicEngine {
  using Root = detail::Root<G, E>;

 public:
  /// Throws `InputError` if an option is out of range or the table cannot be allocated.
  BasicEngine(EngineOptions options, const G& geometry, const E& evaluation)
      : options_(checked(std::move(options))),
        geometry_(geometry),
        memory_((options_.table_mib << 20U) / (options_.techniques.solver ? 2 : 1)),
        searches_(static_cast<std::size_t>(options_.threads), {geometry, evaluation, options_}) {
    if (options_.techniques.solver) {
      ending_.emplace(geometry, (options_.table_mib + 1) / 2, options_.kernel);
    }
  }

  /// Makes the evaluation from the geometry and the kernel, the geometry alone, or nothing.
  explicit BasicEngine(const EngineOptions& options = {}, const G& geometry = {})
      : BasicEngine(options, geometry, make_evaluation(geometry, options.kernel)) {}

  /// Searches until the score is proven or a limit is met; `Limits::work` counts nodes.
  /// Throws `InputError` if the game is over, or the position is of another size.
  [[nodiscard]] Reply search(const BasicPosition<G>& position, const Limits& limits = {}) {
    detail::Budget budget(limits, options_.clock, options_.on_progress);
    check(position);
    if (const auto reply = reply_without_search(position)) {
      return *reply;
    }
    memory_.begin_search();
    Reply reply;
    detail::run_in_parallel(options_.threads, [&](int thread) {
      auto& search = searches_[static_cast<std::size_t>(thread)];
      search.begin(memory_, budget);
      Root root(position, search, options_.techniques);
      if (thread == 0) {
        reply = lead(root, position, budget);
        budget.stop();
      } else {
        while (root.depth() < depth_limit(position) && root.deepen()) {
        }
      }
      search.end();
    });
    extend_line(reply, position);
    reply.nodes = budget.spent();
    return reply;
  }

  /// Forgets all earlier searches.
  void clear() noexcept {
    memory_.clear();
    if (ending_) {
      ending_->clear();
    }
  }

 private:
  static constexpr std::uint64_t min_slice = 128;

  static EngineOptions checked(EngineOptions options) {
    constexpr std::size_t max_table_mib = std::size_t{1} << 24U;
    detail::checked_thread_count(options.threads);
    if (options.table_mib < 1 || options.table_mib > max_table_mib) {
      throw InputError("the table must have from 1 to " + std::to_string(max_table_mib) +
                       " MiB, not " + std::to_string(options.table_mib));
    }
    if (options.depth && *options.depth < 1) {
      throw InputError("the depth must be at least 1, not " + std::to_string(*options.depth));
    }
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
      throw InputError("the position is " + to_string(position.size()) +
                       ", but the engine plays on " + to_string(size_of(geometry_)));
    }
    if (position.is_over()) {
      throw InputError("the game is over, so there is no move to make");
    }
  }

  [[nodiscard]] int depth_limit(const BasicPosition<G>& position) const noexcept {
    constexpr int deepest = detail::exhaustive - 1;
    return std::min({options_.depth.value_or(deepest), deepest, position.empty_count()});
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

  /// The first thread's work. The others only fill the table for it.
  Reply lead(Root& root, const BasicPosition<G>& position, detail::Budget& budget) {
    Reply reply = reply_from(root, position);
    std::uint64_t slice = 0;
    for (bool going = true; going && !reply.proven;) {
      const bool deepest = root.depth() >= depth_limit(position);
      going = deepest ? ending_ && !options_.depth && budget.spend(0) : root.deepen();
      reply = reply_from(root, position);
      if (!going || !ending_) {
        continue;
      }
      if (ends_soon(position, reply)) {
        going = root.find_exact_length();
        reply = reply_from(root, position, going);
      } else if (ending_->in_reach(position, reply)) {
        slice = std::max(deepest ? 2 * slice : root.nodes() / 4, min_slice);
        ending_->try_to_prove(position, root.hardest_first(), reply, budget, slice);
      }
    }
    return reply;
  }

  /// Whether a short win is certain. The solver would first ask for a win of any length, which on a
  /// large board is much harder.
  static bool ends_soon(const BasicPosition<G>& position, const Reply& reply) noexcept {
    constexpr int short_win = 18;  // plies
    const int score = reply.bounds.lower > 0 ? reply.bounds.lower : std::min(reply.bounds.upper, 0);
    return score != 0 && plies_to_end(position, score) <= std::min(short_win, reply.depth + 4);
  }

  static Reply reply_from(const Root& root, const BasicPosition<G>& position, bool exact = false) {
    const int empty = position.empty_count();
    Bounds bounds{-win_score(std::max(empty - 3, 0)), win_score(std::max(empty - 2, 0))};
    if (root.value() > detail::decisive) {
      bounds.lower = root.value() - detail::decisive;
      bounds.upper = exact ? bounds.lower : bounds.upper;
    } else if (root.value() < -detail::decisive) {
      bounds.upper = root.value() + detail::decisive;
      bounds.lower = exact ? bounds.upper : bounds.lower;
    }
    const Column column = root.best();
    const int estimate = std::clamp(root.value(), -max_estimate, max_estimate);
    return {
        column,  bounds.exact() ? bounds.lower : estimate, bounds.exact(), bounds, root.depth(), 0,
        {column}};
  }

  /// Follows forced moves and the table's best moves, as far as the search went.
  void extend_line(Reply& reply, BasicPosition<G> position) const {
    for (const Column column : reply.line) {
      position.play(column);
    }
    for (int depth = reply.depth - 1; !position.is_over();) {
      const auto wins = position.playable() & position.mover_threats();
      auto moves = safe_moves(geometry_, position.occupied(), position.opponent_threats());
      if (wins.any() || !moves.several()) {
        moves = wins.any() ? wins : moves.any() ? moves : position.playable();
        reply.line.push_back(column_of(geometry_, moves.lowest()));
      } else if (const auto note = memory_.find(position.key()); note.found() && depth-- > 0) {
        reply.line.push_back({note.column});
      } else {
        return;
      }
      position.play(reply.line.back());
    }
  }

  EngineOptions options_;
  [[no_unique_address]] G geometry_;
  detail::Memory<G> memory_;
  std::vector<detail::AlphaBeta<G, E>> searches_;
  std::optional<detail::Ending<G>> ending_;
};

template <int Width, int Height, int Line = 4>
using Engine = BasicEngine<FixedGeometry<Width, Height, Line>>;

}  // namespace gridwit::connect4
