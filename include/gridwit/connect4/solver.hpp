// The exact solver. It closes in on a score with null-window searches, "does the mover reach this
// score?", and keeps what they prove in a table that outlives the call.
#pragma once

#include <algorithm>
#include <cassert>
#include <climits>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/connect4/detail/column_scores.hpp>
#include <gridwit/connect4/detail/solver/guide.hpp>
#include <gridwit/connect4/detail/solver/search.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>  // Unused here, but programs have come to get `Random` from us.
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::connect4 {

class Book;
namespace detail {
template <class G>
class BookLookup;
}

struct SolverOptions {
  std::size_t table_mib = 64;
  int threads = 1;
  Kernel kernel = best_kernel();
  /// Counts nodes.
  OnProgress on_progress{};
};

/// A weak solve finds only the sign of the score: its bounds lie from -1 to 1.
enum class Precision { strong, weak };

struct Solution {
  /// Exact, unless a limit stopped the search.
  Bounds bounds;
  std::uint64_t nodes = 0;
};

struct Analysis {
  /// The mover's score after each column; nothing for a column that cannot be played.
  std::vector<std::optional<Bounds>> columns;
  std::uint64_t nodes = 0;

  [[nodiscard]] bool exact() const noexcept {
    return std::ranges::all_of(columns, [](const auto& score) { return !score || score->exact(); });
  }
};

struct BestLine {
  Bounds bounds;
  /// Best play by both sides. A limit cuts it short, and leaves it empty if the score is not exact.
  std::vector<Column> moves;
  std::uint64_t nodes = 0;
};

/// One call at a time. `Limits::work` counts nodes.
template <Geometry G>
class BasicSolver {
  using Board = typename G::Board;
  using Position = BasicPosition<G>;
  using Search = detail::Search<G>;

 public:
  /// Throws `InputError` if the table cannot be allocated or the thread count is out of range.
  explicit BasicSolver(SolverOptions options = {}, const G& geometry = {})
      : threads_(detail::checked_thread_count(options.threads)),
        on_progress_(std::move(options.on_progress)),
        shared_{geometry,
                detail::Dispatcher<G>(options.kernel),
                {geometry, options.table_mib, threads_}} {}

  /// Lets an evaluation, such as a learned `Network`, advise on the order of moves near the root.
  /// That changes how long a solve takes, and never its result.
  template <Evaluation<G> E>
  void set_guide(E guide) {
    first_target_ = [guide](const Position& position) mutable {
      return detail::first_target_by(guide, position);
    };
    shared_.guide = [guide = std::move(guide)](detail::Node<G>& node,
                                               detail::ChildSet open) mutable {
      detail::rerank_by(guide, node, open);
    };
  }

  /// Looks positions up in a `Book`, from book.hpp, before it searches them. That too changes no
  /// score. Throws `InputError` if the book is for another size or length of line.
  template <std::same_as<Book> B>
  void set_book(const B& book) {
    book_ = detail::BookLookup<G>(book, shared_.geometry);
  }

  /// The exact score, however long that takes. Precondition, here and below: the position has the
  /// solver's geometry.
  [[nodiscard]] int solve(const Position& position) { return solve(position, {}).bounds.lower; }

  [[nodiscard]] Solution solve(const Position& position, Limits limits,
                               Precision precision = Precision::strong) {
    return solve(position, std::move(limits), window_for(precision));
  }

  /// The score clamped to `window`. With `{2, 3}` it finds only whether the mover reaches 3.
  [[nodiscard]] Solution solve(const Position& position, Limits limits, Bounds window) {
    detail::Budget budget(std::move(limits), on_progress_);
    return {bounds_of(position, window, budget), budget.spent()};
  }

  /// Under a limit of time or work, every column gets its share.
  [[nodiscard]] Analysis analyse(const Position& position, Limits limits = {},
                                 Precision precision = Precision::strong) {
    detail::Budget budget(std::move(limits), on_progress_);
    const auto search = [this](const Position& next, Bounds window, detail::Budget& share) {
      return bounds_of(next, window, share);
    };
    auto columns = detail::ColumnScores<G>(position, window_for(precision), search).settle(budget);
    return {std::move(columns), budget.spent()};
  }

  /// The fastest win or the slowest loss, to the end of the game or for `max_length` moves.
  [[nodiscard]] BestLine best_line(Position position, Limits limits = {},
                                   int max_length = INT_MAX) {
    detail::Budget budget(std::move(limits), on_progress_);
    BestLine line{bounds_of(position, any_score, budget), {}};
    for (int score = line.bounds.lower;
         line.bounds.exact() && !position.is_over() && std::ssize(line.moves) < max_length;
         score = -score) {
      const Board move = best_move(position, score, budget);
      if (move.none()) {
        break;
      }
      line.moves.push_back(column_of(position.geometry(), move.lowest()));
      position.play(line.moves.back());
    }
    line.nodes = budget.spent();
    return line;
  }

  /// Forgets every proof.
  void clear() noexcept { shared_.table.clear(); }

 private:
  friend struct detail::Archives;

  // Starting threads would cost more than they save on a search this small.
  static constexpr std::uint64_t nodes_alone = 512;
  static constexpr std::uint64_t no_limit = UINT64_MAX;
  // To rule out a win this early costs little beside a search to the end of the game.
  static constexpr int quick_score = 10;

  static constexpr Bounds any_score{INT_MIN, INT_MAX};

  static constexpr Bounds window_for(Precision precision) noexcept {
    return precision == Precision::weak ? Bounds{-1, 1} : any_score;
  }

  // First looks for a quick win or loss, a few plies deeper each time, as a search with a distant
  // horizon can wander far past one. Then walks from a guess to the score a point at a time: the
  // two searches next to the score cost the most, and each of the others leaves proofs for the
  // next.
  Bounds bounds_of(const Position& position, Bounds window, detail::Budget& budget) {
    assert(position.geometry() == shared_.geometry && window.lower <= window.upper);
    Board moves = safe_moves(position.geometry(), position.occupied(), position.opponent_threats());
    Bounds bounds = plain_bounds(position, moves);
    if (book_) {
      book_(position, bounds, moves);
    }
    bounds = {std::clamp(bounds.lower, window.lower, window.upper),
              std::clamp(bounds.upper, window.lower, window.upper)};
    const auto narrow = [&](int target) {
      if (bounds.lower < target && target <= bounds.upper) {
        const auto prover = ask(position, target, moves, budget).prover;
        bounds.lower = prover == detail::Prover::mover ? target : bounds.lower;
        bounds.upper = prover == detail::Prover::opponent ? target - 1 : bounds.upper;
      }
    };
    for (int score = win_score(position.empty_count()) - 3; score >= quick_score; score -= 2) {
      narrow(score);
      narrow(1 - score);
    }
    const int guess = first_target_ && !bounds.exact() ? first_target_(position) : 1;
    while (!bounds.exact() && !budget.stopped()) {
      narrow(std::clamp(guess, bounds.lower + 1, bounds.upper));
    }
    return bounds;
  }

  // What shows without a search, given the safe `moves`.
  Bounds plain_bounds(const Position& position, const Board& moves) const noexcept {
    const int empty = position.empty_count();
    if (position.is_over()) {
      return {final_score(position), final_score(position)};
    }
    if ((position.mover_threats() & position.playable()).any()) {
      return {win_score(empty), win_score(empty)};
    }
    if (moves.none()) {
      return {-win_score(empty - 1), -win_score(empty - 1)};
    }
    return {-win_score((std::max)(empty - 3, 0)), win_score((std::max)(empty - 2, 0))};
  }

  // Moves that reach `score`, which is the position's; none if the budget runs out first.
  Board best_move(const Position& position, int score, detail::Budget& budget) {
    const Board open = position.playable();
    Board moves = safe_moves(position.geometry(), position.occupied(), position.opponent_threats());
    if (const Board wins = open & position.mover_threats(); wins.any() || moves.none()) {
      const Board blocks = open & position.opponent_threats();
      return wins.any() ? wins : blocks.any() ? blocks : open;
    }
    if (Bounds known{score, score}; book_) {
      if (const Board move = book_(position, known, moves); move.any()) {
        return move;
      }
    }
    const auto [prover, move] = ask(position, score, moves, budget);
    return prover ? move : Board{};
  }

  // Does the mover reach `target` by one of `moves`, and by which? Precondition: the moves are
  // safe, the mover cannot win at once, and `target` lies within the plain bounds.
  typename Search::Result ask(const Position& position, int target, const Board& moves,
                              detail::Budget& budget) {
    const detail::Goal<Board> goal{position.mover(),         position.occupied(),
                                   position.mover_threats(), position.opponent_threats(),
                                   position.empty_count(),   target};
    if (!budget.spend(0)) {
      return {};
    }
    auto result =
        Search(shared_, budget, nullptr, threads_ == 1 ? no_limit : nodes_alone).run(goal, moves);
    if (result.prover || budget.stopped()) {
      return result;
    }
    shared_.table.use_all();
    detail::Abdada abdada;
    const auto work = [&](int thread) {
      // A thread that was called back to an answer starts again if that is gone by then.
      while (!abdada.done && !budget.stopped()) {
        const auto own = Search(shared_, budget, &abdada, no_limit, thread).run(goal, moves);
        if (own.prover && !abdada.done.exchange(true)) {
          result = own;
        }
      }
    };
    detail::run_in_parallel(threads_, work, &budget);
    return result;
  }

  int threads_;
  OnProgress on_progress_;
  std::function<int(const Position&)> first_target_;
  // Narrows a position's bounds, and takes from its moves those whose scores the book knows. Gives
  // one of these that reaches the lower bound, if any does.
  std::function<Board(const Position&, Bounds&, Board&)> book_;
  detail::SharedState<G> shared_;
};

template <int Width, int Height, int Line = 4>
using Solver = BasicSolver<FixedGeometry<Width, Height, Line>>;

}  // namespace gridwit::connect4
