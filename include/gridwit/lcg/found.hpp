// What `solve` is told, and what it answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/lcg/estimate.hpp>
#include <gridwit/lcg/method.hpp>
#include <gridwit/lcg/solution.hpp>
#include <optional>
#include <vector>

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

  static constexpr std::size_t max_solutions_limit = 4'000'000;
};

enum class Coverage {
  complete,  ///< Every state that fits is listed. If the list is empty, none does.
  too_many,  ///< More than `max_solutions` fit, and the least are listed.
  stopped,   ///< A limit ended the search. Those listed fit, and others may.
};

struct Found {
  /// Ascending by state. Each has been checked by running it forward.
  std::vector<Solution> solutions{};
  Coverage coverage = Coverage::stopped;
  Method method = Method::scan;
  /// Of all the states that fit. Its count is exact if the list is complete.
  Estimate estimate{};
  /// In the unit of `SolveOptions::limits`.
  std::uint64_t work = 0;

  [[nodiscard]] bool complete() const noexcept { return coverage == Coverage::complete; }
};

}  // namespace gridwit::lcg
