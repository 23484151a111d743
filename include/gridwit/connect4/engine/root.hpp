// Iterative deepening: the moves of the position that the caller asked about, searched one ply
// deeper each time. The first move is the best so far, even if a search is cut short.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <gridwit/connect4/engine/search.hpp>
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
    std::ranges::stable_sort(moves, std::greater{}, &Move::effort);
    std::vector<Column> columns(moves.size());
    std::ranges::transform(moves, columns.begin(), &Move::column);
    return columns;
  }

  /// Searches one ply deeper, and says whether that was finished.
  bool deepen() {
    const bool narrow = aspiration_ && depth_ >= 4 && !is_decisive(value_);
    int margin = narrow ? 20 : 2 * beyond_all;
    int alpha = std::max(value_ - margin, -beyond_all);
    int beta = std::min(value_ + margin, beyond_all);
    for (;; margin *= 3) {
      const int value = search_moves(alpha, beta);
      if (search_.stopped()) {
        return false;
      }
      if (value <= alpha) {
        alpha = std::max(value - margin, -beyond_all);
      } else if (value >= beta) {
        beta = std::min(value + margin, beyond_all);
      } else {
        ++depth_;
        return true;
      }
    }
  }

 private:
  int search_moves(int alpha, int beta) {
    int best = -beyond_all;
    for (auto move = moves_.begin(); move != moves_.end() && best < beta; ++move) {
      const std::uint64_t before = search_.nodes();
      const int value = search_move(*move, static_cast<int>(move - moves_.begin()), alpha, beta);
      if (search_.stopped()) {
        break;
      }
      move->effort += search_.nodes() - before;
      best = std::max(best, value);
      if (value > alpha) {
        alpha = value;
        // A proved win is given up only for a faster one.
        if (value_ < decisive || value > value_) {
          value_ = value;
          std::rotate(moves_.begin(), move, move + 1);
        }
      }
    }
    return best;
  }

  int search_move(const Move& move, int rank, int alpha, int beta) {
    const auto search = [&](int depth, int limit) {
      return -search_.value(move.child, depth, -limit, -alpha);
    };
    if (rank == 0) {
      return search(depth_, beta);
    }
    const int less = search_.reduction(depth_ + 1, rank) - 1;
    int value = less > 0 ? search(depth_ - less, alpha + 1) : alpha + 1;
    value = value > alpha ? search(depth_, alpha + 1) : value;
    return value > alpha && value < beta ? search(depth_, beta) : value;
  }

  AlphaBeta<G, E>& search_;
  bool aspiration_;
  std::vector<Move> moves_;
  int depth_ = 0;
  int value_ = 0;
};

}  // namespace gridwit::connect4::detail
