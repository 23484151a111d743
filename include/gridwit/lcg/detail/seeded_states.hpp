// The first states that a problem's seeds can leave, as clues.
#pragma once

#include <bit>
#include <gridwit/lcg/detail/cases.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// `seeds` xor `mask` fills no interval, but it fills over half of one or two.
[[nodiscard]] inline std::vector<Interval> hull_of_xor(Interval seeds, std::uint64_t mask) {
  const auto block_around = [mask](Interval part) {
    const auto varying = Modulus::power_of_two(Modulus::above(part.low ^ part.high).bits()).max();
    return Interval{(part.low ^ mask) & ~varying, (part.low ^ mask) | varying};
  };
  if (seeds.span() == 0) {
    return {block_around(seeds)};
  }
  const std::uint64_t middle = seeds.high & ~(std::bit_floor(seeds.low ^ seeds.high) - 1);
  return {block_around({seeds.low, middle - 1}), block_around({middle, seeds.high})};
}

/// A few intervals that hold every first state that the problem allows, and not many more.
[[nodiscard]] inline Intervals first_states(const Problem& problem) {
  const Generator& generator = problem.generator();
  if (!problem.seeds()) {
    return Intervals(Interval{0, generator.modulus().max()});
  }
  const Interval seeds{problem.seeds()->first(), problem.seeds()->last()};
  std::vector<Interval> states;
  for (const Interval piece : Intervals(seeds).wrapped(generator.seed_period())) {
    if (generator.seeding == Seeding::java) {
      const auto hull = hull_of_xor(piece, generator.recurrence.multiplier());
      states.insert(states.end(), hull.begin(), hull.end());
    } else {
      const State low = piece.low == 0 ? 0 : generator.state_of(piece.low);
      states.push_back({low, generator.state_of(piece.high)});
    }
  }
  return Intervals(std::move(states));
}

/// The case, before any observation, in which the first state is in `states`.
[[nodiscard]] inline Case starting_in(const Problem& problem, Intervals states) {
  const Generator& generator = problem.generator();
  Case start(generator.modulus());
  start.add({Recurrence::identity(generator.modulus()), std::move(states)});
  if (problem.seeds() && generator.seeding == Seeding::srand48) {
    const Modulus low_half = Modulus::power_of_two(16);
    const State fixed = low_half.reduce(generator.state_of(0));
    start.add({Recurrence::identity(low_half), Intervals(Interval{fixed, fixed})});
  }
  return start;
}

}  // namespace gridwit::lcg::detail
