// Iterative deepening: the moves of the position that the caller asked about, searched one ply
// deeper each time. The first move is the best so far, even if a search is cut short.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <gridwit/connect4/detail/engine/search.hpp>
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
    std::ranges::stable_sort(moves_, {}, [&](const Move& move) {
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
    std::ranges::transform(moves, columns.begin(), &Move::column);
    return columns;
  }

  /// Searches one ply deeper, and says whether that was finished.
  bool deepen() {
    constexpr int first_margin = 20;
    const bool narrow = aspiration_ && depth_ >= 4 && !is_decisive(value_);
    int margin = narrow ? first_margin : 2 * beyond_all;
    int alpha = std::max(value_ - margin, -beyond_all);
    int beta = std::min(value_ + margin, beyond_all);
    for (;; margin *= 3) {
      const int value = search_moves(depth_, alpha, beta);
      if (search_.stopped()) {
        return false;
      }
      if (value <= alpha) {
        alpha = std::max(value - margin, -beyond_all);
      } else if (value >= beta) {
        beta = std::min(value + margin, beyond_all);
      } else {
        value_ = value_ > decisive ? value_ : value;
        ++depth_;
        return true;
      }
    }
  }

  /// Rules out a faster end than the one found, and says whether that was finished. If so, the
  /// value is exact. Precondition: the value is decisive, which is what bounds the search.
  bool find_exact_length() {
    const bool winning = value_ > 0;
    if (!winning) {
      sort_by_effort(moves_);
    }
    const int value = winning ? search_moves(exhaustive, value_, beyond_all)
                              : search_moves(exhaustive, -beyond_all, value_);
    if (!search_.stopped() && !winning) {
      value_ = value;
    }
    return !search_.stopped();
  }

 private:
  static void sort_by_effort(std::vector<Move>& moves) {
    std::ranges::stable_sort(moves, std::greater{}, &Move::effort);
  }

  /// `depth` is that of the moves' positions.
  int search_moves(int depth, int alpha, int beta) {
    int best = -beyond_all;
    for (auto move = moves_.begin(); move != moves_.end() && best < beta; ++move) {
      const std::uint64_t before = search_.nodes();
      const int value =
          search_move(*move, static_cast<int>(move - moves_.begin()), depth, alpha, beta);
      if (search_.stopped()) {
        // An unfinished move is better than those that have just been proved to lose.
        if (best < -decisive && !is_decisive(value_)) {
          std::rotate(moves_.begin(), move, move + 1);
        }
        break;
      }
      move->effort += search_.nodes() - before;
      best = std::max(best, value);
      // A proved win is given up only for a faster one, and one lost move proves no loss.
      if (value > alpha && (value_ < decisive || value > value_)) {
        value_ = value < -decisive ? value_ : value;
        std::rotate(moves_.begin(), move, move + 1);
      }
      alpha = std::max(alpha, value);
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
