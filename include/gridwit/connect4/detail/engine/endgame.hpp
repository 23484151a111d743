// The engine's use of the exact solver. It gets a slice of the budget at a time; a slice that runs
// out is not wasted, as the solver keeps what it has proved.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/connect4/solver.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>
#include <span>
#include <utility>

namespace gridwit::connect4::detail {

template <Geometry G>
class Endgame {
 public:
  /// Touches every page of the table now, so that no search has to wait for one.
  Endgame(const G& geometry, std::size_t table_mib, Kernel kernel)
      : solver_({.table_mib = table_mib, .kernel = kernel}, geometry) {
    clear();
  }

  void clear() noexcept { solver_.clear(); }

  template <std::same_as<Book> B>
  void set_book(const B& book, const G& geometry) {
    solver_.set_book(book);
    book_plies_ = BookLookup<G>(book, geometry).deepest_ply();
  }

  /// Whether a proof is likely to cost about as much as the search for `reply` has.
  [[nodiscard]] bool in_reach(const BasicPosition<G>& position, const Reply& reply) const noexcept {
    constexpr int head_start = 16;  // plies; the solver prunes far more than the search
    return reply.bounds.lower > 0 || reply.bounds.upper < 0 || position.ply() <= book_plies_ ||
           position.empty_count() <= reply.depth + head_start;
  }

  /// Makes `reply` a proven one if about `nodes` are enough. Of the slowest losses it takes the
  /// first in `preferred`.
  void try_to_prove(const BasicPosition<G>& position, std::span<const Column> preferred,
                    Reply& reply, Budget& budget, std::uint64_t nodes) {
    const auto best_line = [&](const BasicPosition<G>& from, int length) {
      Limits limits = budget.rest();
      limits.work = (std::min)(nodes, limits.work.value_or(nodes));
      BestLine line = solver_.best_line(from, std::move(limits), length);
      budget.spend(line.nodes);
      return line;
    };
    const BestLine best = best_line(position, 1);
    if (best.moves.empty()) {
      return;
    }
    const int score = best.bounds.lower;
    reply = {best.moves.front(), score, true, best.bounds, reply.depth};
    for (const Column column : score < 0 ? preferred : preferred.first(0)) {
      if (column == reply.column || best_line(position.after(column), 0).bounds.upper == -score) {
        reply.column = column;
        break;
      }
    }
    reply.line = best_line(position.after(reply.column), position.empty_count()).moves;
    reply.line.insert(reply.line.begin(), reply.column);
  }

 private:
  BasicSolver<G> solver_;
  int book_plies_ = -1;
};

}  // namespace gridwit::connect4::detail
