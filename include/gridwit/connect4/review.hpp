// The review of a game: for each move, its exact score beside that of the best move.
//
// A move's score is minus that of the position after it, and the best move's is that of the
// position before. So a game of n moves takes n + 1 solves. They run from the end backwards: each
// finds the proofs of the last in the solver's table, and has the move that was played as a lower
// bound.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace gridwit::connect4 {

enum class MoveQuality {
  best,        ///< No move scores more.
  inaccuracy,  ///< The same outcome as the best move, but a slower win or a faster loss.
  blunder,     ///< A worse outcome.
  unknown,     ///< A limit ended the review before one of those was proved.
};

[[nodiscard]] constexpr std::string_view name_of(MoveQuality quality) noexcept {
  constexpr std::string_view names[]{"best", "inaccuracy", "blunder", "unknown"};
  return names[static_cast<std::size_t>(quality)];
}

/// Both scores are for the player who moved, and exact unless a limit ended the review.
struct ReviewedMove {
  Column column{};
  Bounds score{};
  /// The score of the best move.
  Bounds best{};
  MoveQuality verdict = MoveQuality::unknown;
};

struct Review {
  std::vector<ReviewedMove> moves;
  std::uint64_t nodes = 0;

  [[nodiscard]] bool exact() const noexcept {
    return std::ranges::all_of(
        moves, [](const ReviewedMove& move) { return move.score.exact() && move.best.exact(); });
  }
};

namespace detail {

/// The verdict that holds for all scores within the bounds.
[[nodiscard]] constexpr MoveQuality quality_of(Bounds score, Bounds best) noexcept {
  const auto outcome = [](int value) { return std::clamp(value, -1, 1); };
  if (score.lower >= best.upper) {
    return MoveQuality::best;
  }
  if (outcome(score.upper) < outcome(best.lower)) {
    return MoveQuality::blunder;
  }
  const bool same_outcome = outcome(score.lower) == outcome(best.upper);
  return same_outcome && score.upper < best.lower ? MoveQuality::inaccuracy : MoveQuality::unknown;
}

/// Whether `column` is the one move that does not lose at once, and so the best whatever it scores.
template <Geometry G>
[[nodiscard]] bool is_forced(const BasicPosition<G>& position, Column column) noexcept {
  const G& geometry = position.geometry();
  const auto safe = safe_moves(geometry, position.occupied(), position.opponent_threats());
  return (position.mover_threats() & position.playable()).none() &&
         safe == (position.playable() & cells_of(geometry, column));
}

/// The positions of a game, and what is proved of their scores.
template <Geometry G>
class GameScores {
 public:
  GameScores(const BasicPosition<G>& start, const std::vector<Column>& moves)
      : moves_(moves), positions_{start} {
    for (const Column column : moves) {
      const BasicPosition<G> position = positions_.back();
      if (position.is_over() || !position.can_play(column)) {
        refuse("move ", positions_.size(), " cannot be played: ",
               position.is_over() ? "the game is over" : "its column is full, or off the board");
      }
      positions_.push_back(position.after(column));
    }
    const int most = win_score(start.size().area());
    scores_.assign(positions_.size(), {-most, most});
  }

  [[nodiscard]] bool exact() const noexcept {
    return moves_.empty() || std::ranges::all_of(scores_, &Bounds::exact);
  }

  /// Narrows each score that is still open to `solve(position, what is known)`, the last first.
  void narrow_backwards(const auto& solve) {
    for (std::size_t ply = positions_.size(); ply-- > 0;) {
      if (ply < moves_.size()) {
        scores_[ply] = reviewed(ply).best;
      }
      if (!scores_[ply].exact()) {
        scores_[ply] = solve(positions_[ply], scores_[ply]);
      }
    }
  }

  /// Each of the two scores bounds the other, as no move is better than the best.
  [[nodiscard]] ReviewedMove reviewed(std::size_t ply) const {
    Bounds score = -scores_[ply + 1];
    Bounds best = scores_[ply];
    score.upper = (std::min)(score.upper, best.upper);
    best.lower = (std::max)(best.lower, score.lower);
    if (is_forced(positions_[ply], moves_[ply])) {
      const Bounds both{best.lower, score.upper};
      return {moves_[ply], both, both, MoveQuality::best};
    }
    return {moves_[ply], score, best, quality_of(score, best)};
  }

 private:
  std::vector<Column> moves_;
  std::vector<BasicPosition<G>> positions_;
  std::vector<Bounds> scores_;
};

}  // namespace detail

/// Reviews `moves`, played from `start`, with a `BasicSolver` or an `AnySolver`. The `limits` bound
/// the whole review, and their work counts nodes. Throws `InputError` at an illegal move.
template <class ASolver, Geometry G>
requires requires(ASolver& solver, const BasicPosition<G>& position) {
  { solver.solve(position, Limits{}, Bounds{}).nodes } -> std::convertible_to<std::uint64_t>;
}
[[nodiscard]] Review review(ASolver& solver, const BasicPosition<G>& start,
                            const std::vector<Column>& moves, const Limits& limits = {}) {
  detail::GameScores<G> scores(start, moves);
  detail::Budget budget(limits);
  // A round gives each position a share of nodes, so that a hard one cannot keep the limits from
  // easy ones before it, such as those in a book. What a round proves stays in the table.
  constexpr std::uint64_t first_share = 512;
  std::optional<std::uint64_t> share = first_share;
  const auto solve = [&](const BasicPosition<G>& position, Bounds known) {
    Limits rest = budget.rest();
    if (share) {
      rest.work = (std::min)(rest.work.value_or(*share), *share);
    }
    const auto solution = solver.solve(position, rest, known);
    budget.spend(solution.nodes);
    return solution.bounds;
  };
  while (!scores.exact() && !budget.stopped()) {
    scores.narrow_backwards(solve);
    share = limits.time || limits.work ? std::optional(*share * 4) : std::nullopt;
  }
  Review result{{}, budget.spent()};
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    result.moves.push_back(scores.reviewed(ply));
  }
  return result;
}

}  // namespace gridwit::connect4
