// What `find_seeds` answers.
#pragma once

#include <gridwit/lcg/solution.hpp>
#include <gridwit/mines/seeded/search_method.hpp>
#include <vector>

namespace gridwit::mines {

struct FoundSeeds {
  /// Ascending by state, each with the least of the seeds that leave it.
  std::vector<lcg::Solution> solutions;
  /// Where too many fit, those listed are the first that the search met, not the least.
  lcg::Coverage coverage = lcg::Coverage::complete;
  SearchMethod method = SearchMethod::seeds;
  /// The part of the search that was done, from 0 to 1.
  double share_searched = 1;

  [[nodiscard]] bool complete() const noexcept { return coverage == lcg::Coverage::complete; }
};

}  // namespace gridwit::mines
