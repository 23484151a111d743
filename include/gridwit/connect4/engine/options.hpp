// What the engine is told, and what it answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/connect4/geometry.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <optional>
#include <vector>

namespace gridwit::connect4 {

/// What the engine adds to plain alpha-beta. Each can be turned off, to measure its worth.
struct Techniques {
  bool aspiration = true;  ///< Search the root in a narrow window around the last value.
  bool history = true;     ///< Try first the cells that have refuted other moves.
  bool reductions = true;  ///< Search unlikely moves less deeply.
  bool solver = true;      ///< Call the exact solver once the end is in reach.

  [[nodiscard]] static constexpr Techniques none() noexcept { return {false, false, false, false}; }
};

struct EngineOptions {
  std::size_t table_mib = 32;
  int threads = 1;
  Kernel kernel = best_kernel();
  /// Stop after this many plies, not counting forced moves.
  std::optional<int> depth{};
  Techniques techniques{};
  /// What `Limits::time` is measured by, if not the wall clock. Every thread calls it.
  std::function<Seconds()> clock{};
};

struct Reply {
  /// Always a legal move.
  Column column{};
  /// For the side to move. If `proven`, the exact score; if not, the evaluation's estimate.
  int score = 0;
  /// Whether the score is exact, so that `column` is the fastest win, a draw or the slowest loss.
  bool proven = false;
  /// What is proved of the exact score. A win can be certain before its length is known.
  Bounds bounds{};
  /// The deepest search that was finished.
  int depth = 0;
  std::uint64_t nodes = 0;
  /// The play that the engine expects, starting with `column`.
  std::vector<Column> line{};
};

}  // namespace gridwit::connect4
