// What `solve` is told.
#pragma once

#include <cstddef>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/lcg/method.hpp>
#include <optional>

namespace gridwit::lcg {

struct SolveOptions {
  /// If more states fit, the least so many are listed. From 1 to `max_solutions_limit`.
  std::size_t max_solutions = 100'000;
  int threads = 1;
  /// Work is counted in steps: a state tried, a node of a lattice, or 1,024 states sieved.
  Limits limits{};
  OnProgress on_progress{};
  /// A method to use wherever it can be, in place of the one that looks fastest.
  std::optional<Method> method{};
  Kernel kernel = best_kernel();
  /// Whether to stop at the first state that is found, without ruling out others.
  bool stop_at_first = false;

  static constexpr std::size_t max_solutions_limit = 4'000'000;
};

}  // namespace gridwit::lcg
