// One thread's principal-variation search, with a transposition table, history, and late-move
// reductions and pruning. It fails soft.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <gridwit/search/detail/negamax/move_picker.hpp>
#include <gridwit/search/detail/negamax/rules.hpp>
#include <gridwit/search/detail/negamax/techniques.hpp>
#include <gridwit/search/detail/negamax/transposition_table.hpp>
#include <optional>
#include <utility>

namespace gridwit::detail::negamax {

/// The nodes between two looks at the limits.
inline constexpr std::uint64_t check_interval = 256;

template <Rules R>
class Search {
 public:
  using Node = typename R::Node;
  using Table = TranspositionTable<R::key_bits>;

  Search(R game_rules, const Techniques& techniques, Kernel kernel)
      : rules(std::move(game_rules)), use(techniques), dispatch_(kernel) {}

  R rules;
  Techniques use;
  /// Counts nodes. Once it has stopped, values mean nothing.
  std::optional<Meter> meter;

  /// Both must outlive the calls that follow.
  void begin(Table& table, Budget& budget) {
    table_ = &table;
    meter.emplace(budget, MeterOptions{.batch = check_interval});
    history_ = {};
  }

  /// The value for the mover of `parent` of going to `child`, if it lies between `alpha` and
  /// `beta`, or else a bound on that side.
  int value(const Node& parent, const Node& child, int depth, int alpha, int beta) {
    return rules.same_mover(parent, child)
               ? dispatch_(Visit{}, this, &child, depth, alpha, beta)
               : -dispatch_(Visit{}, this, &child, depth, -beta, -alpha);
  }

  /// How many plies to take off the search of the move that is tried after `rank` others.
  [[nodiscard]] GRIDWIT_INLINE int reduction(int depth, int rank) const {
    if (!use.reductions || depth < 3 || depth >= exhaustive || rank == 0) {
      return 0;
    }
    // The usual product of logarithms. `log(n)` is about 2 * log2(n).
    const auto log = [](int n) { return static_cast<int>(std::bit_width(unsigned(n * n))) - 1; };
    return (log(depth) * log(rank + 1) + 4) / 12;
  }

 private:
  using Moves = typename R::Moves;
  using Move = typename R::Move;

  // A move's history goes from -max_history to max_history.
  static constexpr int max_history = 1024;

  /// The state of the loop over one node's moves.
  struct Frame {
    const Node& node;
    const Moves& moves;
    int depth;
    int alpha;
    int beta;
    int best = -infinity;
    int best_slot = 0;
    int tried = 0;
  };

  /// With fewer than two plies to go, searching costs less than a careful order of moves would
  /// save. So it does in the last `plain_plies` of an exhaustive search.
  GRIDWIT_INLINE static bool is_deep(int depth) {
    return depth > exhaustive ? depth > exhaustive + R::plain_plies : depth >= 2;
  }

  /// The same holds for the table, but a selective search comes back to its last ply often enough
  /// to store that too.
  [[nodiscard]] GRIDWIT_INLINE bool is_stored(int depth) const {
    return Selective<R> && use.reductions ? depth > 0 : is_deep(depth);
  }

  // The loop that is compiled for each kernel. The recursion passes through it.
  struct Visit {
    using GameRules = R;

    template <Kernel K>
    GRIDWIT_INLINE int operator()(simd::On<K> on, Search* search, const Node* node, int depth,
                                  int alpha, int beta) const {
      return search->visit(on, *node, depth, alpha, beta);
    }
  };

  /// `value`, on the kernel that is running.
  GRIDWIT_INLINE int descend(auto on, const Node& parent, const Node& child, int depth, int alpha,
                             int beta) {
    return rules.same_mover(parent, child) ? run(on, Visit{}, this, &child, depth, alpha, beta)
                                           : -run(on, Visit{}, this, &child, depth, -beta, -alpha);
  }

  GRIDWIT_INLINE int visit(auto on, const Node& node, int depth, int alpha, int beta) {
    meter->spend(1);
    if (!R::follows_forced_moves && depth <= 0) {
      return rules.estimate(node, alpha, beta);
    }
    const Moves moves = rules.moves(node);
    if (moves.none()) {
      return rules.result(node);
    }
    // A forced move costs no depth.
    if (!moves.several()) {
      return descend(on, node, rules.after(on, node, rules.only(moves)), depth, alpha, beta);
    }
    if (R::follows_forced_moves && depth <= 0) {
      return rules.estimate(node, alpha, beta);
    }
    // Mate-distance pruning.
    if (const int ceiling = rules.ceiling(node); alpha >= ceiling) {
      return ceiling;
    }
    Frame frame{node, moves, depth, alpha, beta};
    return branch(on, frame);
  }

  GRIDWIT_INLINE int branch(auto on, Frame& frame) {
    const bool uses_table = is_stored(frame.depth);
    const int discount = rules.discount(frame.node);
    Key<R::key_bits> key{};
    Entry entry;
    if (uses_table) {
      key = rules.key(frame.node);
      entry = table_->find(key);
      entry.value = widened(entry.value, -discount);
      if (cuts_off(entry, frame)) {
        return entry.value;
      }
    }
    const int alpha = frame.alpha;
    try_moves(on, frame, entry);
    if (uses_table && !meter->stopped()) {
      table_->store(key, {widened(frame.best, discount), frame.depth, frame.best_slot,
                          frame.best > alpha, frame.best < frame.beta});
    }
    return frame.best;
  }

  /// Moves a win or a loss further from zero. The table counts a win's distance from the node.
  GRIDWIT_INLINE static int widened(int value, int by) {
    return is_proven(value) ? value + (value > 0 ? by : -by) : value;
  }

  GRIDWIT_INLINE static bool cuts_off(const Entry& entry, const Frame& frame) {
    const bool deep = entry.depth >= (std::min)(frame.depth, exhaustive);
    return (entry.lower_bound && entry.value >= frame.beta &&
            (deep || entry.value > win_threshold)) ||
           (entry.upper_bound && entry.value <= frame.alpha &&
            (deep || entry.value < -win_threshold));
  }

  /// Tries the table's move first. Only if that does not cut off, or there is none, are the others
  /// ranked, and then picked in turn.
  GRIDWIT_INLINE void try_moves(auto on, Frame& frame, const Entry& entry) {
    MovePicker<R::max_slots> picker;
    const int first = entry.found() && rules.has(frame.moves, entry.slot) ? entry.slot : -1;
    for (int slot = first; slot < 0 || !refutes(on, frame, slot); slot = picker.pop()) {
      if (slot == first) {
        for (int other = 0; other < rules.slots(frame.moves); ++other) {
          if (other != first && rules.has(frame.moves, other)) {
            picker.push(other, priority(on, frame, rules.get(frame.moves, other)));
          }
        }
      }
      if (picker.empty() || has_tried_enough(frame)) {
        return;
      }
    }
  }

  /// Late-move pruning, in the last two plies of a null window. It waits for a move that is not a
  /// proven loss, so a loss still means that every move was searched.
  [[nodiscard]] GRIDWIT_INLINE bool has_tried_enough(const Frame& frame) const {
    return Selective<R> && use.reductions && frame.depth <= 2 && frame.tried >= frame.depth + 2 &&
           frame.beta == frame.alpha + 1 && frame.best > -win_threshold;
  }

  GRIDWIT_INLINE int priority(auto on, const Frame& frame, const Move& move) {
    const int history = merit(frame, move);
    return is_deep(frame.depth) ? history + rules.priority(on, frame.node, move) : history;
  }

  /// Searches the move in `slot`, and says whether the node needs no more.
  GRIDWIT_INLINE bool refutes(auto on, Frame& frame, int slot) {
    const Move move = rules.get(frame.moves, slot);
    const Node child = rules.after(on, frame.node, move);
    const int depth = frame.depth == exhaustive ? exhaustive : frame.depth - 1;
    if (is_stored(depth)) {
      table_->prefetch(rules.key(child));
    }
    // Up to three searches, each only if the last beat alpha: reduced, with a null window, in full.
    const int alpha = frame.alpha;
    int value = alpha + 1;
    int less = reduction(frame.depth, frame.tried);
    if constexpr (Selective<R>) {
      less = rules.replies.adjust(less, merit(frame, move));
    }
    if (less > 0) {
      value = descend(on, frame.node, child, (std::max)(depth - less, 1), alpha, alpha + 1);
    }
    const bool scout = frame.tried > 0 && depth > 0 && frame.beta > alpha + 1;
    if (value > alpha && scout) {
      value = descend(on, frame.node, child, depth, alpha, alpha + 1);
    }
    if (value > alpha && (!scout || value < frame.beta)) {
      value = descend(on, frame.node, child, depth, alpha, frame.beta);
    }
    ++frame.tried;
    if (value > frame.best) {
      frame.best = value;
      frame.best_slot = slot;
      frame.alpha = (std::max)(alpha, value);
    }
    if (use.history) {
      // A running mean of how often the move refutes, in which deep searches weigh more.
      const int aim = value >= frame.beta ? max_history : -max_history;
      const int weight = frame.depth & (exhaustive - 1);
      int& history = history_of(frame, move);
      history += (aim - history) * weight / exhaustive;
      if constexpr (Selective<R>) {
        rules.replies.learn(frame.node, move, aim, weight);
      }
    }
    return value >= frame.beta || meter->stopped();
  }

  GRIDWIT_INLINE int merit(const Frame& frame, const Move& move) {
    int sum = history_of(frame, move);
    if constexpr (Selective<R>) {
      sum += rules.replies.history(frame.node, move);
    }
    return sum;
  }

  GRIDWIT_INLINE int& history_of(const Frame& frame, const Move& move) {
    return history_[static_cast<std::size_t>(rules.history_index(frame.node, move))];
  }

  simd::Dispatcher<Kernel::avx2> dispatch_;  // The search has no use for wider vectors.
  InlineArray<int, R::history_size> history_{};
  Table* table_ = nullptr;
};

}  // namespace gridwit::detail::negamax
