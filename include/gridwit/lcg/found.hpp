// What `solve` answers.
#pragma once

#include <cstdint>
#include <gridwit/lcg/estimate.hpp>
#include <gridwit/lcg/method.hpp>
#include <gridwit/lcg/solution.hpp>
#include <vector>

namespace gridwit::lcg {

struct Found {
  /// Ascending by state. Each has been checked by running it forward. Where too many fit,
  /// these are the least.
  std::vector<Solution> solutions{};
  Coverage coverage = Coverage::stopped;
  Method method = Method::scan;
  /// An estimate of all the states that fit. Its count is exact if the list is complete.
  Estimate estimate{};
  /// In the unit of `SolveOptions::limits`.
  std::uint64_t work = 0;

  [[nodiscard]] bool complete() const noexcept { return coverage == Coverage::complete; }
};

}  // namespace gridwit::lcg
