// Iterative deepening: the moves of the position that the caller asked about, searched one ply
// deeper each time. The first move is the best so far, even if a search is cut short.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <gridwit/connect4/detail/engine/alpha_beta.hpp>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G, Evaluation<G> E>
class Root {
 public:
  struct Move {
    Column column;
    Situation<G> child;
    std::uint64_t effort = 0;  ///< The nodes spent on it.
  };

  /// Precondition: the mover cannot win at once, and has a move that does not lose at once.
  Root(const BasicPosition<G>& position, AlphaBeta<G, E>& search, const Techniques& techniques)
      : search_(search), aspiration_(techniques.aspiration) {
    const G& geometry = position.geometry();
    const bool symmetric = position == position.mirrored();
    const auto safe = safe_moves(geometry, position.occupied(), position.opponent_threats());
    const int columns = symmetric ? (geometry.width() + 1) / 2 : geometry.width();
    for (Column column; column.index < columns; ++column.index) {
      if ((safe & cells_of(geometry, column)).any()) {
        moves_.push_back({column, Situation<G>::of(position.after(column))});
      }
    }
    insertion_sort(moves_, [&](const Move& move) {
      return std::abs(2 * move.column.index + 1 - geometry.width());
    });
  }

  [[nodiscard]] Column best() const noexcept { return moves_.front().column; }
  [[nodiscard]] std::uint64_t nodes() const noexcept { return search_.nodes(); }
  [[nodiscard]] int depth() const noexcept { return depth_; }
  [[nodiscard]] int value() const noexcept { return value_; }

  /// The moves by how many nodes they took. One that was hard for us to refute is likely to be
  /// hard for the opponent.
  [[nodiscard]] std::vector<Column> hardest_first() const {
    std::vector<Move> moves = moves_;
    sort_by_effort(moves);
    std::vector<Column> columns(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      columns[i] = moves[i].column;
    }
    return columns;
  }

  /// Searches one ply deeper, and says whether that was finished.
  bool deepen() {
    // An aspiration window, which widens on the side where the value falls outside it.
    constexpr int first_margin = 20;
    const bool narrow = aspiration_ && depth_ >= 4 && !is_proven(value_);
    int margin = narrow ? first_margin : 2 * infinity;
    int alpha = (std::max)(value_ - margin, -infinity);
    int beta = (std::min)(value_ + margin, infinity);
    for (;; margin *= 3) {
      const int value = search_moves(depth_, alpha, beta);
      if (search_.stopped()) {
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

  /// Rules out a faster end than the one found, and says whether that was finished. If so, the
  /// value is exact. Precondition: the value is a proven win or loss, which is what bounds the
  /// search.
  bool find_exact_length() {
    const bool winning = value_ > 0;
    if (!winning) {
      sort_by_effort(moves_);
    }
    const int value = winning ? search_moves(exhaustive, value_, infinity)
                              : search_moves(exhaustive, -infinity, value_);
    if (!search_.stopped() && !winning) {
      value_ = value;
    }
    return !search_.stopped();
  }

 private:
  // By ascending `key`, and stable. For so few moves it beats `std::stable_sort`, above all in the
  // time to compile.
  static void insertion_sort(std::vector<Move>& moves, const auto& key) {
    for (std::size_t next = 1; next < moves.size(); ++next) {
      for (std::size_t i = next; i > 0 && key(moves[i]) < key(moves[i - 1]); --i) {
        std::swap(moves[i], moves[i - 1]);
      }
    }
  }

  static void sort_by_effort(std::vector<Move>& moves) {
    insertion_sort(moves, [](const Move& move) { return ~move.effort; });
  }

  void move_to_front(std::size_t rank) noexcept {
    for (; rank > 0; --rank) {
      std::swap(moves_[rank], moves_[rank - 1]);
    }
  }

  /// `depth` is that of the moves' positions.
  int search_moves(int depth, int alpha, int beta) {
    int best = -infinity;
    for (std::size_t rank = 0; rank < moves_.size() && best < beta; ++rank) {
      const std::uint64_t before = search_.nodes();
      const int value = search_move(moves_[rank], static_cast<int>(rank), depth, alpha, beta);
      if (search_.stopped()) {
        // An unfinished move is better than those that have just been proved to lose.
        if (best < -win_threshold && !is_proven(value_)) {
          move_to_front(rank);
        }
        break;
      }
      moves_[rank].effort += search_.nodes() - before;
      best = (std::max)(best, value);
      // A proved win is given up only for a faster one, and one lost move proves no loss.
      if (value > alpha && (value_ < win_threshold || value > value_)) {
        value_ = value < -win_threshold ? value_ : value;
        move_to_front(rank);
      }
      alpha = (std::max)(alpha, value);
    }
    return best;
  }

  int search_move(const Move& move, int rank, int depth, int alpha, int beta) {
    const auto search = [&](int plies, int limit) {
      return -search_.value(move.child, plies, -limit, -alpha);
    };
    if (rank == 0) {
      return search(depth, beta);
    }
    const int less = search_.reduction(depth + 1, rank) - 1;
    int value = less > 0 ? search(depth - less, alpha + 1) : alpha + 1;
    value = value > alpha ? search(depth, alpha + 1) : value;
    return value > alpha && value < beta ? search(depth, beta) : value;
  }

  AlphaBeta<G, E>& search_;
  bool aspiration_;
  std::vector<Move> moves_;
  int depth_ = 0;
  int value_ = 0;
};

}  // namespace gridwit::connect4::detail
