// What a Monte Carlo search is told when it is made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/core/kernel.hpp>
#include <gridwit/core/limits.hpp>

namespace gridwit::search {

struct MonteCarloOptions {
  /// The memory for the tree, from 1 to 32,768.
  std::size_t pool_mib = 64;
  int threads = 1;
  Kernel kernel = best_kernel();
  /// Counts playouts.
  OnProgress on_progress{};
  std::uint64_t seed = 0;
  /// UCT's constant, for results from 0 to 1. More makes a wider tree. From 0 to 3.
  double exploration = 0.55;
  /// The share of a playout's result that goes by the margin and not by who won. From 0 to 1.
  double margin_weight = 0.1;
  /// A leaf gets its children after this many playouts. From 1 to 10,000.
  int expand_after = 4;
  /// A playout that has not ended after this many moves counts as a draw. From 1 to 1,000,000.
  int max_playout_length = 1000;
  /// What `Limits::time` is measured by, if not the wall clock. Every thread calls it.
  std::function<Seconds()> clock{};
};

}  // namespace gridwit::search
