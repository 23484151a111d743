// What the alpha-beta search is told when it is made, and what it answers.
#pragma once

#include <climits>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/search/bounds.hpp>
#include <gridwit/search/detail/negamax/techniques.hpp>
#include <optional>
#include <vector>

namespace gridwit::search {

using gridwit::detail::negamax::Techniques;

struct AlphaBetaOptions {
  std::size_t table_mib = 32;
  int threads = 1;
  Kernel kernel = best_kernel();
  /// Counts nodes.
  OnProgress on_progress{};
  /// Stop after this many plies, 62 at most. A move with no alternative is not counted.
  std::optional<int> depth{};
  Techniques techniques{};
};

template <std::equality_comparable Move>
struct AlphaBetaReply {
  /// Always legal.
  Move move;
  /// For the mover. If `proven`, the final score under best play; if not, an estimate.
  int score = 0;
  /// Whether the score is exact, and `move` attains it.
  bool proven = false;
  /// What is proved of the final score. A win can be certain before its margin is known.
  Bounds bounds{-INT_MAX, INT_MAX};
  /// The deepest search that was finished.
  int depth = 0;
  std::uint64_t nodes = 0;
  /// The play that the search expects, starting with `move`.
  std::vector<Move> line{};
};

}  // namespace gridwit::search
