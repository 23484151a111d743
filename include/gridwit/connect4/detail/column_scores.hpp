// The score of every column of a position, and how the columns share a limit.
//
// With no limit, each is solved in turn. Under one, half of it goes in equal shares to solving the
// columns, which is enough if the limit is generous. The rest closes in on the unsolved ones
// together, a point at a time and from the outside, since a score far from zero ends the game early
// and is cheap to rule out:
//
//     -9..9  -9..9  -9..9    then    -8..8  -8..8  -8..8    then    -7..7  -7..7  -7..7
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/detail/budget.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
class ColumnScores {
  using Position = BasicPosition<G>;

 public:
  /// Gives a position's score clamped to a window, or true bounds on that if the budget runs out.
  using Solve = std::function<Bounds(const Position&, Bounds window, Budget&)>;

  /// Starts from what `solve` knows without a search. `window` must look the same to both sides.
  ColumnScores(const Position& position, Bounds window, Solve solve)
      : position_(position), symmetric_(position == position.mirrored()), solve_(std::move(solve)) {
    Budget none;
    none.stop();
    const Bounds best = solve_(position, window, none);
    at_least_ = best.lower;
    // From the edges inwards, so that the likeliest best move comes last: see `narrow`.
    const int width = position.size().width;
    for (int i = 0; i < width && !position.is_over(); ++i) {
      const Column column{i % 2 == 0 ? i / 2 : width - 1 - i / 2};
      if (position.can_play(column) && (i % 2 == 0 || !symmetric_)) {
        const Bounds known = -solve_(position.after(column), window, none);
        moves_.push_back({column, {known.lower, (std::min)(known.upper, best.upper)}});
      }
    }
  }

  /// The mover's score after each column; nothing for one that cannot be played.
  [[nodiscard]] std::vector<std::optional<Bounds>> settle(Budget& budget) {
    const Limits limits = budget.rest();
    if (limits.time || limits.work) {
      solve_in_shares(limits, budget);
      close_in(budget);
    }
    for (Move& move : moves_) {
      narrow(move, budget);
    }
    const auto width = static_cast<std::size_t>(position_.size().width);
    std::vector<std::optional<Bounds>> columns(width);
    for (const Move& move : moves_) {
      const auto index = static_cast<std::size_t>(move.column.index);
      columns[index] = columns[symmetric_ ? width - 1 - index : index] = move.bounds;
    }
    return columns;
  }

 private:
  struct Move {
    Column column;
    Bounds bounds;
  };

  // Some move reaches the position's own score. If a book has given that score, and every other
  // move falls short of it, this move needs no search.
  void narrow(Move& move, Budget& budget) {
    if (std::ranges::all_of(moves_, [&](const Move& other) {
          return &other == &move || other.bounds.upper < at_least_;
        })) {
      move.bounds.lower = (std::max)(move.bounds.lower, at_least_);
    }
    if (!move.bounds.exact()) {
      move.bounds = -solve_(position_.after(move.column), -move.bounds, budget);
    }
  }

  void solve_in_shares(Limits limits, Budget& budget) {
    const auto is_open = [](const Move& move) { return !move.bounds.exact(); };
    const auto shares = 2 * static_cast<unsigned>(std::ranges::count_if(moves_, is_open));
    if (shares == 0) {
      return;
    }
    if (limits.time) {
      *limits.time /= shares;
    }
    if (limits.work) {
      *limits.work /= shares;
    }
    for (std::size_t i = 0; i < moves_.size() && budget.spend(0); ++i) {
      // Passing the nodes on as they are reported lets `budget` report its own progress.
      std::uint64_t charged = 0;
      Budget share(limits, [&](const Progress& progress) {
        budget.spend(progress.done - std::exchange(charged, progress.done));
      });
      narrow(moves_[i], share);
      budget.spend(share.spent() - charged);
    }
  }

  void close_in(Budget& budget) {
    for (int score = win_score(position_.empty_count()); score > 0 && !budget.stopped(); --score) {
      for (Move& move : moves_) {
        ask(move, score, budget);
        ask(move, 1 - score, budget);
      }
    }
  }

  // Does `move` reach `target`?
  void ask(Move& move, int target, Budget& budget) {
    if (move.bounds.lower < target && target <= move.bounds.upper) {
      const Bounds found =
          -solve_(position_.after(move.column), -Bounds{target - 1, target}, budget);
      move.bounds.lower = found.lower == target ? target : move.bounds.lower;
      move.bounds.upper = found.upper < target ? target - 1 : move.bounds.upper;
    }
  }

  Position position_;
  bool symmetric_;
  Solve solve_;
  int at_least_ = 0;
  std::vector<Move> moves_;
};

}  // namespace gridwit::connect4::detail
