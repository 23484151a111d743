// What `find_seeds` is told.
#pragma once

#include <cstddef>
#include <gridwit/core/limits.hpp>
#include <gridwit/lcg/seed_range.hpp>

namespace gridwit::mines {

inline constexpr lcg::SeedRange all_seeds{0, ~lcg::Seed{0}};

struct SeedSearchOptions {
  lcg::SeedRange seeds = all_seeds;
  /// The search stops when it has found more than this many.
  std::size_t max_solutions = 100'000;
  int threads = 1;
  /// Work is counted in states.
  Limits limits{};
  OnProgress on_progress{};
};

}  // namespace gridwit::mines
