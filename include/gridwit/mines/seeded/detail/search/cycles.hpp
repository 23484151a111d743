// The cycle decomposition of a generator's states, which the window method walks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/recurrence.hpp>
#include <gridwit/mines/seeded/detail/search/segment.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

/// A generator with more cycles than this is searched seed by seed.
inline constexpr std::size_t max_cycles = 4096;

/// Lifts the cycles mod 2^k to those mod 2^(k+1). Once round a cycle, the low k bits are back where
/// they started. If the new bit is too, the cycle splits in two; if not, it doubles. For x' = 3x:
///
///   mod 2   (0)              (1)
///   mod 4   (0)      (2)     (1 3)
///   mod 8   (0) (4)  (2 6)   (1 3) (5 7)
inline std::vector<Segment> cycles_for_power_of_two(const lcg::Recurrence& recurrence) {
  std::vector<Segment> cycles{{0, 1}};
  for (int bit = 0; bit < recurrence.modulus().bits(); ++bit) {
    const lcg::State new_bit = lcg::State{1} << bit;
    for (Segment cycle : std::exchange(cycles, {})) {
      if (((recurrence.jump(cycle.length)(cycle.first) ^ cycle.first) & new_bit) != 0) {
        cycle.length *= 2;
      } else {
        cycles.push_back({cycle.first | new_bit, cycle.length});
      }
      cycles.push_back(cycle);
    }
    if (cycles.size() > max_cycles) {
      return {};
    }
  }
  return cycles;
}

/// Whether `state` comes back after `steps` steps and no sooner. A shorter period would divide
/// `steps / p` for some prime factor p, and those are found by trial division. O(sqrt(steps)).
inline bool has_period(const lcg::Recurrence& recurrence, lcg::State state, std::uint64_t steps) {
  const auto returns_after = [&](std::uint64_t n) { return recurrence.jump(n)(state) == state; };
  std::uint64_t rest = steps;
  for (std::uint64_t prime = 2; rest > 1; ++prime) {
    if (prime * prime > rest) {
      prime = rest;
    }
    if (rest % prime == 0 && returns_after(steps / prime)) {
      return false;
    }
    while (rest % prime == 0) {
      rest /= prime;
    }
  }
  return returns_after(steps);
}

/// Cycles that hold each state once. Empty unless the modulus is a power of two up to 2^48 with an
/// odd multiplier, or is below 2^32 with a full period.
[[nodiscard]] inline std::vector<Segment> cycles_of(const lcg::Recurrence& recurrence) {
  const lcg::Modulus modulus = recurrence.modulus();
  if (!recurrence.inverse() || modulus.bits() > (modulus.is_power_of_two() ? 48 : 32)) {
    return {};
  }
  if (modulus.is_power_of_two()) {
    return cycles_for_power_of_two(recurrence);
  }
  const std::uint64_t largest = lcg::detail::largest(modulus);
  if (recurrence.increment() == 0 && has_period(recurrence, 1, largest)) {
    return {{0, 1}, {1, largest}};  // Zero stays put, and the others make one cycle.
  }
  if (has_period(recurrence, 0, largest + 1)) {
    return {{0, largest + 1}};
  }
  return {};
}

/// The same for `recurrence.jump(stride)`, which visits every stride-th state of those cycles.
/// It splits a cycle of n states into gcd(n, stride), which start at successive states.
[[nodiscard]] inline std::vector<Segment> cycles_of(const lcg::Recurrence& recurrence,
                                                    std::uint64_t stride) {
  std::vector<Segment> cycles;
  for (Segment whole : cycles_of(recurrence)) {
    const std::uint64_t phases = std::gcd(whole.length, stride);
    for (std::uint64_t phase = 0; phase < phases; ++phase, whole.first = recurrence(whole.first)) {
      cycles.push_back({whole.first, whole.length / phases});
    }
  }
  return cycles;
}

}  // namespace gridwit::mines::detail
