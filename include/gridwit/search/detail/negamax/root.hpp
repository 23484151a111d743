// Iterative deepening: the moves of the position that the caller asked about, searched one ply
// deeper each time. The first move is the best so far, even if a search is cut short.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/search/detail/negamax/search.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::detail::negamax {

/// The deepest that the search goes before it is exhaustive.
inline constexpr int deepest = exhaustive - 2;

inline void check_depth(std::optional<int> depth) {
  if (depth && *depth < 1) {
    refuse("the depth must be at least 1, not ", *depth);
  }
}

template <Rules R>
class Root {
  using Node = typename R::Node;

 public:
  struct RootMove {
    int slot;
    int rank;
    std::uint64_t effort;  ///< The nodes spent on it.
  };
  using RootMoves = std::vector<RootMove>;

  /// Starts with the slots of the lowest `rank`. Precondition: `moves` are some of the node's.
  Root(Search<R>& search, const Node& node, const typename R::Moves& moves,
       const std::invocable<int> auto& rank)
      : search_(search), node_(node), moves_(moves) {
    for (int slot = 0; slot < search.rules.slots(moves); ++slot) {
      if (search.rules.has(moves, slot)) {
        order_.push_back({slot, rank(slot), 0});
      }
    }
    insertion_sort(order_, [](const RootMove& move) { return move.rank; });
  }

  [[nodiscard]] int best() const { return order_.front().slot; }
  [[nodiscard]] std::uint64_t nodes() const { return search_.meter->spent(); }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] int value() const { return value_; }

  /// The moves by how many nodes they took. One that was hard for us to refute is likely to be
  /// hard for the opponent.
  [[nodiscard]] RootMoves hardest_first() const {
    RootMoves order = order_;
    insertion_sort(order, [](const RootMove& move) { return ~move.effort; });
    return order;
  }

  /// Searches one ply deeper, and says whether that was finished.
  bool deepen() {
    // An aspiration window, which widens on the side where the value falls outside it.
    constexpr int first_margin = 20;
    const bool narrow = search_.use.aspiration && depth_ >= 4 && !is_proven(value_);
    int margin = narrow ? first_margin : 2 * infinity;
    int alpha = (std::max)(value_ - margin, -infinity);
    int beta = (std::min)(value_ + margin, infinity);
    for (;; margin *= 3) {
      const int value = search_moves(depth_, alpha, beta);
      if (stopped()) {
        return false;
      }
      if (value <= alpha) {
        alpha = (std::max)(value - margin, -infinity);
      } else if (value >= beta) {
        beta = (std::min)(value + margin, infinity);
      } else {
        value_ = value_ > win_threshold ? value_ : value;
        ++depth_;
        return true;
      }
    }
  }

  /// Rules out a better end than the one found, and says whether that was finished. If so, the
  /// value is exact. Precondition: the value is a proven win or loss, which is what bounds the
  /// search.
  bool make_exact() {
    const bool winning = value_ > 0;
    if (!winning) {
      order_ = hardest_first();
    }
    const int value =
        search_moves(max_depth, winning ? value_ : -infinity, winning ? infinity : value_);
    if (!stopped() && !winning) {
      value_ = value;
    }
    return !stopped();
  }

  /// The best value if it lies between `alpha` and `beta`, or else a bound on that side. `depth` is
  /// that of the moves' positions.
  int search_moves(int depth, int alpha, int beta) {
    int best = -infinity;
    for (std::size_t rank = 0; rank < order_.size() && best < beta; ++rank) {
      const std::uint64_t before = nodes();
      const int value = search_move(order_[rank].slot, static_cast<int>(rank), depth, alpha, beta);
      if (stopped()) {
        // An unfinished move is better than those that have just been proved to lose.
        if (best < -win_threshold && !is_proven(value_)) {
          move_to_front(rank);
        }
        break;
      }
      order_[rank].effort += nodes() - before;
      best = (std::max)(best, value);
      // A proved win is given up only for a better one, and one lost move proves no loss.
      if (value > alpha && (value_ < win_threshold || value > value_)) {
        value_ = value < -win_threshold ? value_ : value;
        move_to_front(rank);
      }
      alpha = (std::max)(alpha, value);
    }
    return best;
  }

  [[nodiscard]] bool stopped() const { return search_.meter->stopped(); }

 private:
  // By ascending `key`, and stable. It beats `std::stable_sort` above all in the time to compile.
  static void insertion_sort(RootMoves& order, const auto& key) {
    for (std::size_t next = 1; next < order.size(); ++next) {
      for (std::size_t i = next; i > 0 && key(order[i]) < key(order[i - 1]); --i) {
        std::swap(order[i], order[i - 1]);
      }
    }
  }

  void move_to_front(std::size_t rank) {
    for (; rank > 0; --rank) {
      std::swap(order_[rank], order_[rank - 1]);
    }
  }

  int search_move(int slot, int rank, int depth, int alpha, int beta) {
    const Node child =
        search_.rules.after(simd::On<Kernel::portable>{}, node_, search_.rules.get(moves_, slot));
    const auto search = [&](int plies, int limit) {
      return search_.value(node_, child, plies, alpha, limit);
    };
    if (rank == 0) {
      return search(depth, beta);
    }
    const int less = search_.reduction(depth + 1, rank) - 1;
    int value = less > 0 ? search((std::max)(depth - less, 1), alpha + 1) : alpha + 1;
    value = value > alpha ? search(depth, alpha + 1) : value;
    return value > alpha && value < beta ? search(depth, beta) : value;
  }

  Search<R>& search_;
  Node node_;
  typename R::Moves moves_;
  RootMoves order_;
  int depth_ = 0;
  int value_ = 0;  // It never falls once it is a proven win.
};

}  // namespace gridwit::detail::negamax
