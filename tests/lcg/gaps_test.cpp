// Gaps of unknown length, held to a loop over every state and every pattern of gaps.
#include <doctest/doctest.h>

#include <span>

#include "lcg/random_problems.hpp"

using namespace lcg_test;

namespace {

struct AfterGap {
  std::uint64_t least, most;
  lcg::Value value;
};

bool some_pattern_fits(const lcg::Stream& stream, lcg::Draw draw, std::span<const AfterGap> rest) {
  if (rest.empty()) {
    return true;
  }
  for (std::uint64_t gap = rest[0].least; gap <= rest[0].most; ++gap) {
    lcg::Stream later = stream;
    later.discard(gap);
    if (later.next(draw) == rest[0].value && some_pattern_fits(later, draw, rest.subspan(1))) {
      return true;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("gaps of unknown length give the states that some pattern of them fits") {
  for (std::uint64_t round = 0; round < 100; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator generator = random_generator(random, 10);
    const std::uint64_t n = 2 + random.below(40U);
    const lcg::Draw draw = round % 2 == 0 ? lcg::bounded(n) : lcg::mod(n);
    lcg::Stream truth(generator, random());
    lcg::Problem problem(generator);
    std::vector<AfterGap> values;
    for (int count = 1 + random.below(6); count > 0; --count) {
      const std::uint64_t least = random.below(3U), slack = random.below(4U);
      truth.discard(least + random.below(slack + 1));
      values.push_back({least, least + slack, truth.next(draw)});
      problem.skip(least, least + slack).saw(draw, values.back().value);
    }
    std::vector<lcg::State> expected;
    for (lcg::State state = 0; state <= generator.modulus().max(); ++state) {
      if (some_pattern_fits({generator, state}, draw, values)) {
        expected.push_back(state);
      }
    }
    REQUIRE(states_of(solve(problem)) == expected);
  }
}

TEST_CASE("twelve values of Java with gaps between them give the seed, and what comes next") {
  Random random(1);
  lcg::Stream truth = lcg::Stream::seeded(lcg::java, 42);
  lcg::Problem problem(lcg::java);
  problem.saw(lcg::bounded(1000), truth.next(lcg::bounded(1000)));
  for (int i = 1; i < 12; ++i) {
    truth.discard(random.below(4U));
    problem.skip(0, 3).saw(lcg::bounded(1000), truth.next(lcg::bounded(1000)));
  }
  const lcg::Found found = solve(problem);
  CHECK(found.complete());
  REQUIRE(states_of(found) == std::vector{lcg::java.state_of(42)});
  CHECK(problem.after(found.solutions[0].state).state() == truth.state());
}

TEST_CASE("a prediction is in doubt if the gaps can end in several places") {
  const lcg::Generator counter{.recurrence = {1, 1, lcg::Modulus(100)}};
  lcg::Problem problem(counter);
  problem.skip(0, 5).saw(lcg::mod(4), 1);  // At 1 or at 5.
  CHECK(problem.ends_in_doubt(0));
  CHECK_FALSE(problem.ends_in_doubt(1));  // At 5 alone.
  CHECK_FALSE(problem.saw(lcg::mod(3), 0).ends_in_doubt(0));
  CHECK(problem.skip(0, 1).ends_in_doubt(0));
}

TEST_CASE("a gap that is backward or too uncertain is refused") {
  lcg::Problem problem(lcg::java);
  CHECK_FALSE(problem.try_skip(3, 2));
  CHECK(problem.try_skip(0, lcg::Problem::max_unknown_steps));
  CHECK_FALSE(problem.try_skip(0, 1));
}
