// Random problems of every shape, each with a check of its own that does not use the solver's.
#pragma once

#include <algorithm>
#include <gridwit/core/random.hpp>
#include <gridwit/lcg.hpp>
#include <optional>
#include <vector>

namespace lcg_test {

namespace lcg = gridwit::lcg;
using gridwit::Random;

inline std::vector<lcg::State> states_of(const lcg::Found& found) {
  std::vector<lcg::State> states;
  states.reserve(found.solutions.size());
  for (const lcg::Solution& solution : found.solutions) {
    states.push_back(solution.state);
  }
  return states;
}

/// A state with no pattern in its bits.
constexpr lcg::State some_state(const lcg::Generator& generator) {
  return generator.modulus().reduce(0x9E3779B97F4A7C15);
}

inline bool lists(const lcg::Found& found, lcg::State state) {
  const auto states = states_of(found);
  return std::binary_search(states.begin(), states.end(), state);
}

/// The problem of `count` exact values drawn from `state`.
inline lcg::Problem seen(const lcg::Generator& generator, lcg::State state, lcg::Draw draw,
                         int count) {
  lcg::Problem problem(generator);
  for (lcg::Stream stream(generator, state); count > 0; --count) {
    problem.saw(draw, stream.next(draw));
  }
  return problem;
}

/// Any modulus up to 2^bits: a power of two, one with many small factors, or any other. The
/// multiplier may be tiny, or have no inverse.
inline lcg::Generator random_generator(Random& random, int bits) {
  lcg::Modulus modulus = lcg::Modulus::power_of_two(bits - random.below(bits / 2));
  const int kind = random.below(4);
  if (kind == 0) {
    modulus = lcg::Modulus::above(modulus.reduce(random()) | 2);
  } else if (kind == 1) {
    std::uint64_t smooth = 2;
    while (smooth <= modulus.max() / 7) {
      smooth *= 2 + random.below(6U);
    }
    modulus = lcg::Modulus(smooth);
  }
  const std::uint64_t multiplier = random.below(8) == 0 ? random.below(7U) : random();
  lcg::Generator generator{.recurrence = {random.below(4) == 0 ? multiplier : multiplier | 1,
                                          random.below(3) == 0 ? 0 : random(), modulus},
                           .seeding = static_cast<lcg::Seeding>(random.below(3))};
  if (modulus.is_power_of_two() && random.below(3) != 0) {
    const int high = modulus.bits() - 1 - random.below(2);
    generator.output_bits = {high, random.below(std::min(high / 2, 12) + 1)};
    generator.seeding = random.below(2) == 0 ? lcg::Seeding::java : generator.seeding;
  }
  return generator;
}

/// A random problem that `first` fits, written down both for the solver and as a plain list.
class Scenario {
 public:
  Scenario(const lcg::Generator& generator, lcg::State first, Random& random)
      : problem_(generator), truth_(generator, first), random_(&random) {}

  [[nodiscard]] const lcg::Problem& problem() const { return problem_; }

  void seed_from(lcg::SeedRange seeds) { problem_.seeded_from(seeds); }

  [[nodiscard]] lcg::Draw random_draw() const {
    const std::uint64_t n = 1 + random_->below(random_->below(3) == 0 ? 2000U : 24U);
    const auto bits = static_cast<std::uint64_t>(problem_.generator().modulus().bits());
    switch (random_->below(12)) {
      case 0: return lcg::raw;
      case 1: return lcg::real;
      case 2:
      case 3: return lcg::top(1 + random_->below(std::min<std::uint64_t>(bits, 8)));
      case 4:
      case 5:
      case 6: return lcg::bounded(n);
      default: return lcg::mod(n);
    }
  }

  /// Adds an observation, exact or vague, and sometimes a gap before it.
  void observe(lcg::Draw draw) {
    const std::uint64_t gap = random_->below(8) == 0 ? random_->below(40U) : 0;
    truth_.discard(gap);
    const lcg::Value value = truth_.next(draw);
    const lcg::Value other = lcg::Stream(problem_.generator(), (*random_)()).next(draw);
    lcg::Values values = value;
    switch (random_->below(10)) {
      case 0: values = lcg::anything(); break;
      case 1: values = lcg::one_of({value, other}); break;
      case 2: values = lcg::between(std::min(value, other), std::max(value, other)); break;
      case 3: values = other == value ? values : lcg::except(other); break;
      default: break;
    }
    problem_.skip(gap).saw(draw, values);
    steps_.push_back({gap, draw, values});
  }

  /// Whether the values are drawn from `state`, going by the values themselves.
  [[nodiscard]] bool draws_from(lcg::State state) const {
    for (const Step& step : steps_) {
      for (std::uint64_t i = 0; i < step.gap; ++i) {
        state = problem_.generator().recurrence(state);
      }
      const auto sampler = lcg::detail::sampler_for(problem_.generator(), step.draw);
      const lcg::Value value = sampler.value_of(sampler.next_rank(state));
      const auto& ranges = step.values.ranges();
      const auto holds = [&](const auto& range) {
        return range.low <= value && value <= range.high;
      };
      if (std::any_of(ranges.begin(), ranges.end(), holds) == step.values.inverted()) {
        return false;
      }
    }
    return true;
  }

  /// Tries every seed or, without seeds, every state.
  [[nodiscard]] std::vector<lcg::State> brute_force() const {
    const lcg::Generator& generator = problem_.generator();
    const auto range = problem_.seeds().value_or(lcg::SeedRange(0, generator.modulus().max()));
    std::vector<lcg::State> states;
    for (std::uint64_t i = 0; i <= range.span(); ++i) {
      const lcg::State state = problem_.seeds() ? generator.state_of(range.first() + i) : i;
      if (draws_from(state)) {
        states.push_back(state);
      }
    }
    std::sort(states.begin(), states.end());
    states.erase(std::unique(states.begin(), states.end()), states.end());
    return states;
  }

 private:
  struct Step {
    std::uint64_t gap;
    lcg::Draw draw;
    lcg::Values values;
  };

  lcg::Problem problem_;
  lcg::Stream truth_;
  Random* random_;
  std::vector<Step> steps_;
};

/// A problem on `generator`. With `seed_span`, it has a range of about so many seeds.
inline Scenario random_scenario(const lcg::Generator& generator, lcg::Seed seed,
                                std::optional<std::uint64_t> seed_span, int values,
                                Random& random) {
  Scenario scenario(generator, generator.state_of(seed), random);
  if (seed_span) {
    scenario.seed_from({seed - std::min(seed, random.below(*seed_span)),
                        seed + std::min(~seed, random.below(*seed_span))});
  }
  const bool mixed = random.below(3) == 0;
  for (const lcg::Draw usual = scenario.random_draw(); values > 0; --values) {
    scenario.observe(mixed ? scenario.random_draw() : usual);
  }
  return scenario;
}

}  // namespace lcg_test
