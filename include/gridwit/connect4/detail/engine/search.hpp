// One thread's principal-variation search.
//
// A value is an estimate, or lies beyond `decisive` by an exact score. A decisive value is a proof
// of who wins: a win needs one move that is proved to win, a loss needs every move proved to lose,
// and a search that runs out of depth returns an estimate. A reduction may hide a faster win.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/engine/budget.hpp>
#include <gridwit/connect4/detail/engine/memory.hpp>
#include <gridwit/connect4/detail/engine/move_queue.hpp>
#include <gridwit/connect4/detail/engine/rays.hpp>
#include <gridwit/connect4/engine_options.hpp>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/connect4/score.hpp>
#include <utility>

namespace gridwit::connect4::detail {

inline constexpr int decisive = 20'000;
inline constexpr int beyond_all = 30'000;

/// A search of this depth is never reduced and never runs out, so all its values are true.
inline constexpr int exhaustive = Note::max_depth;

/// The value of winning with a move made when `empty` cells are left.
[[nodiscard]] constexpr int win_value(int empty) noexcept { return decisive + win_score(empty); }
[[nodiscard]] constexpr bool is_decisive(int value) noexcept {
  return value > decisive || value < -decisive;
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
        kernel_(std::min(options.kernel, best_kernel())) {
    for (int rank = 0; rank < geometry.width(); ++rank) {
      const int offset = rank % 2 == 0 ? -rank / 2 : (rank + 1) / 2;
      centre_first_[static_cast<std::size_t>(rank)] = (geometry.width() - 1) / 2 + offset;
      columns_[static_cast<std::size_t>(rank)] = cells_of(geometry, Column{rank});
    }
  }

  /// Both must outlive the calls that follow.
  void begin(Memory<G>& memory, Budget& budget) {
    memory_ = &memory;
    budget_ = &budget;
    history_ = {};
    stopped_ = false;
    nodes_ = 0;
  }

  /// Tells the budget of the nodes that it has not yet heard of.
  void end() { budget_->spend(nodes_ % check_interval); }

  /// Once true, values mean nothing.
  [[nodiscard]] bool stopped() const noexcept { return stopped_; }
  [[nodiscard]] std::uint64_t nodes() const noexcept { return nodes_; }

  /// The value of `node` if it lies between `alpha` and `beta`, or else a bound on that side.
  /// Precondition: the mover cannot win at once.
  int value(const Situation<G>& node, int depth, int alpha, int beta) {
#if GRIDWIT_X86_KERNELS
    if (kernel_ != Kernel::portable) {
      return visit<Kernel::avx2>(node, depth, alpha, beta);
    }
#endif
    return visit<Kernel::portable>(node, depth, alpha, beta);
  }

  /// How many plies to take off the search of the move that is tried after `rank` others.
  [[nodiscard]] GRIDWIT_INLINE int reduction(int depth, int rank) const noexcept {
    if (!use_.reductions || depth < 3 || depth >= exhaustive || rank == 0) {
      return 0;
    }
    const auto log = [](int n) { return static_cast<int>(std::bit_width(unsigned(n * n))) - 1; };
    return (log(depth) * log(rank + 1) + 4) / 12;
  }

 private:
  static constexpr std::uint64_t check_interval = 256;
  // Below this depth, searching costs less than the table or a careful order of moves would save.
  static constexpr int worth_keeping = 2;
  // A move's history lies within plus or minus the first, and each threat adds the second.
  static constexpr int full_history = 1024;
  static constexpr int threat_bonus = 512;

  using Queue = MoveQueue<G::column_limit>;

  /// The state of the loop over one node's moves.
  struct Frame {
    const Situation<G>& node;
    Board moves;
    int depth;
    int alpha;
    int beta;
    int best = -beyond_all;
    int best_column = 0;
    int tried = 0;
  };

  // The recursion passes through these two, so all that is inlined into them gets their
  // instruction set. The search itself has no use for wider vectors.
  int visit(KernelTag<Kernel::portable> /*kernel*/, const Situation<G>& node, int depth, int alpha,
            int beta) {
    return follow_forced_line<Kernel::portable>(node, depth, alpha, beta);
  }
#if GRIDWIT_X86_KERNELS
  GRIDWIT_TARGET_AVX2 int visit(KernelTag<Kernel::avx2> /*kernel*/, const Situation<G>& node,
                                int depth, int alpha, int beta) {
    return follow_forced_line<Kernel::avx2>(node, depth, alpha, beta);
  }
#endif
  template <Kernel K>
  GRIDWIT_INLINE int visit(const Situation<G>& node, int depth, int alpha, int beta) {
    return visit(KernelTag<K>{}, node, depth, alpha, beta);
  }

  /// A forced move costs no depth, so only quiet positions are ever evaluated.
  template <Kernel K>
  GRIDWIT_INLINE int follow_forced_line(const Situation<G>& node, int depth, int alpha, int beta) {
    if (++nodes_ % check_interval == 0) {
      stopped_ = !budget_->spend(check_interval);
    }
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
    if (const int fastest_win = win_value(node.empty - 2); frame.alpha >= fastest_win) {
      return fastest_win;
    }
    const Board key = key_of(geometry_, node);
    const Note note = frame.depth >= worth_keeping ? memory_->find(key) : Note{};
    if (settles(note, frame)) {
      return note.value;
    }
    const int alpha = frame.alpha;
    try_moves<K>(frame, note);
    if (frame.depth >= worth_keeping && !stopped_) {
      memory_->store(key, {frame.best, frame.depth, frame.best_column, frame.best > alpha,
                           frame.best < frame.beta});
    }
    return frame.best;
  }

  [[nodiscard]] GRIDWIT_INLINE static bool settles(const Note& note, const Frame& frame) noexcept {
    const bool deep = note.depth >= frame.depth;
    return (note.at_least && note.value >= frame.beta && (deep || note.value > decisive)) ||
           (note.at_most && note.value <= frame.alpha && (deep || note.value < -decisive));
  }

  /// The table's move goes first, and often spares the work of ranking the others.
  template <Kernel K>
  GRIDWIT_INLINE void try_moves(Frame& frame, const Note& note) {
    Queue queue;
    if (note.found()) {
      queue.push(note.column, 0);
    }
    do {
      if (queue.empty()) {
        rank_moves<K>(frame, queue);
      }
    } while (!refutes<K>(frame, queue.pop()) && frame.moves.any());
  }

  template <Kernel K>
  GRIDWIT_INLINE void rank_moves(const Frame& frame, Queue& queue) {
    for (int rank = 0; rank < geometry_.width(); ++rank) {
      const int column = centre_first_[static_cast<std::size_t>(rank)];
      if (const Board cell = cell_in(frame, column); cell.any()) {
        queue.push(column, priority<K>(frame, cell) * 64 - rank);
      }
    }
  }

  template <Kernel K>
  GRIDWIT_INLINE int priority(const Frame& frame, const Board& cell) {
    const int history = history_of(frame.node, cell);
    if (frame.depth < worth_keeping) {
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
    if (depth >= worth_keeping) {
      memory_->prefetch(key_of(geometry_, child));
    }
    const int alpha = frame.alpha;
    int value = alpha + 1;
    if (const int less = reduction(frame.depth, frame.tried); less > 0) {
      value = -visit<K>(child, std::max(depth - less, 1), -alpha - 1, -alpha);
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
      frame.alpha = std::max(alpha, value);
    }
    if (use_.history) {
      remember(frame, cell, value >= frame.beta);
    }
    return value >= frame.beta || stopped_;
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
    if constexpr (K == Kernel::portable || Board::word_count == 1) {
      return node.after(geometry_, cell);
    } else {
      const Board discs = node.mover | cell;
      const Board empty = geometry_.cells() ^ discs ^ node.opponent;
      return {node.opponent, discs, node.opponent_threats & empty,
              in_any_direction<K>(geometry_, FindGaps{}, discs) & empty, node.empty - 1};
    }
  }

  /// A running mean of how often the cell refutes, in which deep searches weigh more.
  GRIDWIT_INLINE void remember(const Frame& frame, const Board& cell, bool refuted) noexcept {
    int& history = history_of(frame.node, cell);
    history += ((refuted ? full_history : -full_history) - history) * frame.depth / 64;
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
  Kernel kernel_;
  std::array<int, G::column_limit> centre_first_{};
  std::array<Board, G::column_limit> columns_{};
  std::array<int, 2 * G::bit_limit> history_{};
  Memory<G>* memory_ = nullptr;
  Budget* budget_ = nullptr;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace gridwit::connect4::detail
