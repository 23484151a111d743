// What the engine is told when it is made.
#pragma once

#include <cstddef>
#include <functional>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <optional>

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
  /// Counts nodes.
  OnProgress on_progress{};
  /// Stop after this many plies, not counting forced moves.
  std::optional<int> depth{};
  Techniques techniques{};
  /// What `Limits::time` is measured by, if not the wall clock. Every thread calls it.
  std::function<Seconds()> clock{};
};

}  // namespace gridwit::connect4
