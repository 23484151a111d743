// The first states that a problem's seeds can leave, as constraints.
#pragma once

#include <bit>
#include <cstdint>
#include <gridwit/lcg/detail/constraints/case.hpp>
#include <gridwit/lcg/problem.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// An interval that holds `seed xor mask` for each of `seeds`. The seeds share their leading bits,
/// and so do their images; the bits below are taken to be free.
[[nodiscard]] inline Interval hull_of_xor(Interval seeds, std::uint64_t mask) {
  const auto free_bits =
      largest(Modulus::power_of_two(Modulus::above(seeds.low ^ seeds.high).bits()));
  return {(seeds.low ^ mask) & ~free_bits, (seeds.low ^ mask) | free_bits};
}

/// A few intervals that hold every first state that the problem allows, and not many more.
[[nodiscard]] inline IntervalSet first_states(const Problem& problem) {
  const Generator& generator = problem.generator();
  if (!problem.seeds()) {
    return IntervalSet(Interval{0, largest(generator.modulus())});
  }
  const IntervalSet seeds(Interval{problem.seeds()->first(), problem.seeds()->last()});
  const std::uint64_t mask = generator.recurrence.multiplier();
  std::vector<Interval> states;
  for (const auto [low, high] : seeds.reduced(generator.seed_period())) {
    if (generator.seeding != Seeding::java) {
      // The state rises with the seed, but for seed 0, which may count as 1.
      states.push_back({low == 0 ? 0 : generator.state_of(low), generator.state_of(high)});
    } else if (low == high) {
      states.push_back(hull_of_xor({low, high}, mask));
    } else {
      // Cut the range where its highest varying bit turns to 1. Each side fills over half its hull:
      // 0101..1001 has the hull 0000..1111, but its sides have 0100..0111 and 1000..1001.
      const std::uint64_t cut = high & ~(std::bit_floor(low ^ high) - 1);
      states.push_back(hull_of_xor({low, cut - 1}, mask));
      states.push_back(hull_of_xor({cut, high}, mask));
    }
  }
  return IntervalSet(std::move(states));
}

/// The case, before any observation, in which the first state is in `states`.
[[nodiscard]] inline Case starting_in(const Problem& problem, IntervalSet states) {
  const Generator& generator = problem.generator();
  Case start(generator.modulus());
  start.add({Recurrence::identity(generator.modulus()), std::move(states)});
  if (problem.seeds() && generator.seeding == Seeding::srand48) {
    const Modulus low_bits = Modulus::power_of_two(16);  // Every seed leaves the same ones.
    const State fixed = low_bits.reduce(generator.state_of(0));
    start.add({Recurrence::identity(low_bits), IntervalSet(Interval{fixed, fixed})});
  }
  return start;
}

}  // namespace gridwit::lcg::detail
