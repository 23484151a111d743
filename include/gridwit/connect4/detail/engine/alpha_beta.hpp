// One thread's principal-variation search.
//
// A value is an estimate, or lies beyond `win_threshold` by an exact score, like a mate score in
// chess. Such a value is a proof of who wins: a win needs one move that is proved to win, a loss
// needs every move proved to lose, and a search that runs out of depth returns an estimate. A
// reduction may hide a faster win.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/engine/move_picker.hpp>
#include <gridwit/connect4/detail/engine/transposition_table.hpp>
#include <gridwit/connect4/detail/rays.hpp>
#include <gridwit/connect4/engine_options.hpp>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <optional>
#include <utility>

namespace gridwit::connect4::detail {

inline constexpr int win_threshold = 20'000;
inline constexpr int infinity = 30'000;

/// A search of this depth is never reduced and never runs out, so all its values are true.
inline constexpr int exhaustive = Entry::max_depth;

/// The value of winning with a move made when `empty` cells are left.
[[nodiscard]] constexpr int win_value(int empty) noexcept {
  return win_threshold + win_score(empty);
}
[[nodiscard]] constexpr bool is_proven(int value) noexcept {
  return value > win_threshold || value < -win_threshold;
}

template <Geometry G>
[[nodiscard]] GRIDWIT_INLINE constexpr auto key_of(const G& geometry,
                                                   const Situation<G>& node) noexcept {
  return node.mover | (node.occupied() + geometry.bottom_row());
}

template <Geometry G, Evaluation<G> E>
class AlphaBeta {
  using Board = typename G::Board;

 public:
  AlphaBeta(const G& geometry, E evaluation, const EngineOptions& options)
      : geometry_(geometry),
        evaluation_(std::move(evaluation)),
        use_(options.techniques),
        dispatch_(options.kernel) {
    for (int rank = 0; rank < geometry.width(); ++rank) {
      const int offset = rank % 2 == 0 ? -rank / 2 : (rank + 1) / 2;
      centre_first_[static_cast<std::size_t>(rank)] = (geometry.width() - 1) / 2 + offset;
      columns_[static_cast<std::size_t>(rank)] = cells_of(geometry, Column{rank});
    }
  }

  /// Both must outlive the calls that follow.
  void begin(TranspositionTable<G>& table, Budget& budget) {
    table_ = &table;
    meter_.emplace(budget, MeterOptions{.batch = check_interval});
    history_ = {};
  }

  /// Tells the budget of the nodes that it has not yet heard of.
  void end() { meter_->charge(); }

  /// Once true, values mean nothing.
  [[nodiscard]] GRIDWIT_INLINE bool stopped() const noexcept { return meter_->stopped(); }
  [[nodiscard]] std::uint64_t nodes() const noexcept { return meter_->spent(); }

  /// The value of `node` if it lies between `alpha` and `beta`, or else a bound on that side.
  /// Precondition: the mover cannot win at once.
  int value(const Situation<G>& node, int depth, int alpha, int beta) {
    return dispatch_(Visit{}, this, &node, depth, alpha, beta);
  }

  /// How many plies to take off the search of the move that is tried after `rank` others.
  [[nodiscard]] GRIDWIT_INLINE int reduction(int depth, int rank) const noexcept {
    if (!use_.reductions || depth < 3 || depth >= exhaustive || rank == 0) {
      return 0;
    }
    // Late-move reductions, by the usual product of logarithms. `log(n)` is about 2 * log2(n).
    const auto log = [](int n) { return static_cast<int>(std::bit_width(unsigned(n * n))) - 1; };
    return (log(depth) * log(rank + 1) + 4) / 12;
  }

 private:
  static constexpr std::uint64_t check_interval = 256;
  // Below this depth, searching costs less than the table or a careful order of moves would save.
  static constexpr int min_table_depth = 2;
  // A move's priority is its history, from -max_history to max_history, plus `threat_bonus` for
  // each threat that its side then has.
  static constexpr int max_history = 1024;
  static constexpr int threat_bonus = 512;

  using Picker = MovePicker<G::column_limit>;

  /// The state of the loop over one node's moves.
  struct Frame {
    const Situation<G>& node;
    Board moves;
    int depth;
    int alpha;
    int beta;
    int best = -infinity;
    int best_column = 0;
    int tried = 0;
  };

  // The loop that is compiled for each kernel. The recursion passes through it.
  struct Visit {
    template <Kernel K>
    GRIDWIT_INLINE int operator()(simd::On<K> /*kernel*/, AlphaBeta* search,
                                  const Situation<G>* node, int depth, int alpha, int beta) const {
      return search->template follow_forced_line<K>(*node, depth, alpha, beta);
    }
  };

  template <Kernel K>
  GRIDWIT_INLINE int visit(const Situation<G>& node, int depth, int alpha, int beta) {
    return run(simd::On<K>{}, Visit{}, this, &node, depth, alpha, beta);
  }

  /// A forced move costs no depth, so only quiet positions are ever evaluated.
  template <Kernel K>
  GRIDWIT_INLINE int follow_forced_line(const Situation<G>& node, int depth, int alpha, int beta) {
    meter_->spend(1);
    const Board moves = safe_moves(geometry_, node.occupied(), node.opponent_threats);
    if (moves.none()) {
      return node.empty == 0 ? 0 : -win_value(node.empty - 1);
    }
    if (!moves.several()) {
      return -visit<K>(after<K>(node, moves), depth, -beta, -alpha);
    }
    if (depth <= 0) {
      return estimate(node);
    }
    Frame frame{node, moves, depth, alpha, beta};
    return branch<K>(frame);
  }

  template <Kernel K>
  GRIDWIT_INLINE int branch(Frame& frame) {
    const Situation<G>& node = frame.node;
    // Mate-distance pruning.
    if (const int fastest_win = win_value(node.empty - 2); frame.alpha >= fastest_win) {
      return fastest_win;
    }
    const Board key = key_of(geometry_, node);
    const Entry entry = frame.depth >= min_table_depth ? table_->find(key) : Entry{};
    if (cuts_off(entry, frame)) {
      return entry.value;
    }
    const int alpha = frame.alpha;
    try_moves<K>(frame, entry);
    if (frame.depth >= min_table_depth && !stopped()) {
      table_->store(key, {frame.best, frame.depth, frame.best_column, frame.best > alpha,
                          frame.best < frame.beta});
    }
    return frame.best;
  }

  [[nodiscard]] GRIDWIT_INLINE static bool cuts_off(const Entry& entry,
                                                    const Frame& frame) noexcept {
    const bool deep = entry.depth >= frame.depth;
    return (entry.lower_bound && entry.value >= frame.beta &&
            (deep || entry.value > win_threshold)) ||
           (entry.upper_bound && entry.value <= frame.alpha &&
            (deep || entry.value < -win_threshold));
  }

  /// The table's move goes first, and often spares the work of ranking the others.
  template <Kernel K>
  GRIDWIT_INLINE void try_moves(Frame& frame, const Entry& entry) {
    Picker picker;
    if (entry.found()) {
      picker.push(entry.column, 0);
    }
    do {
      if (picker.empty()) {
        rank_moves<K>(frame, picker);
      }
    } while (!refutes<K>(frame, picker.pop()) && frame.moves.any());
  }

  template <Kernel K>
  GRIDWIT_INLINE void rank_moves(const Frame& frame, Picker& picker) {
    for (int rank = 0; rank < geometry_.width(); ++rank) {
      const int column = centre_first_[static_cast<std::size_t>(rank)];
      if (const Board cell = cell_in(frame, column); cell.any()) {
        picker.push(column, priority<K>(frame, cell) * 64 - rank);
      }
    }
  }

  template <Kernel K>
  GRIDWIT_INLINE int priority(const Frame& frame, const Board& cell) {
    const int history = history_of(frame.node, cell);
    if (frame.depth < min_table_depth) {
      return history;
    }
    return history + threat_bonus * after<K>(frame.node, cell).opponent_threats.count();
  }

  /// Searches the move in `column`, and says whether the node needs no more.
  template <Kernel K>
  GRIDWIT_INLINE bool refutes(Frame& frame, int column) {
    const Board cell = cell_in(frame, column);
    frame.moves ^= cell;
    const Situation<G> child = after<K>(frame.node, cell);
    const int depth = frame.depth == exhaustive ? exhaustive : frame.depth - 1;
    if (depth >= min_table_depth) {
      table_->prefetch(key_of(geometry_, child));
    }
    // Up to three searches, each only if the last beat alpha: reduced, with a null window, in full.
    const int alpha = frame.alpha;
    int value = alpha + 1;
    if (const int less = reduction(frame.depth, frame.tried); less > 0) {
      value = -visit<K>(child, (std::max)(depth - less, 1), -alpha - 1, -alpha);
    }
    const bool scout = frame.tried > 0 && depth > 0 && frame.beta > alpha + 1;
    if (value > alpha && scout) {
      value = -visit<K>(child, depth, -alpha - 1, -alpha);
    }
    if (value > alpha && (!scout || value < frame.beta)) {
      value = -visit<K>(child, depth, -frame.beta, -alpha);
    }
    ++frame.tried;
    if (value > frame.best) {
      frame.best = value;
      frame.best_column = column;
      frame.alpha = (std::max)(alpha, value);
    }
    if (use_.history) {
      update_history(frame, cell, value >= frame.beta);
    }
    return value >= frame.beta || stopped();
  }

  struct FindGaps {
    template <class Cells>
    GRIDWIT_INLINE Cells operator()(const Cells& discs, int step) const noexcept {
      return gaps<G::line>(discs, step);
    }
  };

  /// `Situation::after`, in vectors.
  template <Kernel K>
  [[nodiscard]] GRIDWIT_INLINE Situation<G> after(const Situation<G>& node,
                                                  const Board& cell) const noexcept {
    if constexpr (K == Kernel::portable || Board::word_count == 1 || min_line<G> != max_line<G>) {
      return node.after(geometry_, cell);
    } else {
      const Board discs = node.mover | cell;
      const Board empty = geometry_.cells() ^ discs ^ node.opponent;
      return {node.opponent, discs, node.opponent_threats & empty,
              in_any_direction<K>(geometry_, FindGaps{}, discs) & empty, node.empty - 1};
    }
  }

  /// A running mean of how often the cell refutes, in which deep searches weigh more.
  GRIDWIT_INLINE void update_history(const Frame& frame, const Board& cell, bool refuted) noexcept {
    int& history = history_of(frame.node, cell);
    history += ((refuted ? max_history : -max_history) - history) * frame.depth / 64;
  }

  GRIDWIT_INLINE int& history_of(const Situation<G>& node, const Board& cell) noexcept {
    return history_[static_cast<std::size_t>(2 * cell.lowest() + node.empty % 2)];
  }

  [[nodiscard]] GRIDWIT_INLINE Board cell_in(const Frame& frame, int column) const noexcept {
    return frame.moves & columns_[static_cast<std::size_t>(column)];
  }

  GRIDWIT_INLINE int estimate(const Situation<G>& node) {
    return std::clamp(static_cast<int>(evaluation_(node)), -max_estimate, max_estimate);
  }

  [[no_unique_address]] G geometry_;
  E evaluation_;
  Techniques use_;
  simd::Dispatcher<Kernel::avx2> dispatch_;  // The search has no use for wider vectors.
  InlineArray<int, G::column_limit> centre_first_{};
  InlineArray<Board, G::column_limit> columns_{};
  InlineArray<int, 2 * G::bit_limit> history_{};
  TranspositionTable<G>* table_ = nullptr;
  std::optional<Meter> meter_;
};

}  // namespace gridwit::connect4::detail
