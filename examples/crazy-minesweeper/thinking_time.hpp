// Holds a player that has no seed to the contest's time limit.
#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <gridwit/core/limits.hpp>

namespace gridwit::crazy {

class ThinkingTime {
 public:
  /// Returns `think(limits)`, which may take a small share of the time that is left.
  template <std::invocable<const Limits&> Think>
  auto spend(const Think& think) {
    const auto start = std::chrono::steady_clock::now();
    auto result = think(Limits{.time = std::max(left_, Seconds(0)) / 16});
    left_ -= std::chrono::steady_clock::now() - start;
    return result;
  }

 private:
  /// Half of the contest's second; the rest is for input, output and a slower machine.
  Seconds left_{0.5};
};

}  // namespace gridwit::crazy
