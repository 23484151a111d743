// What the engine is told when it is made.
#pragma once

#include <cstddef>
#include <functional>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/search/detail/negamax/techniques.hpp>
#include <optional>

namespace gridwit::connect4 {

using gridwit::detail::negamax::Techniques;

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
