#include <doctest/doctest.h>

#include "lcg/random_problems.hpp"
#include "reference/lcg.hpp"

using namespace lcg_test;
using lcg::State;

TEST_CASE("a state is found although nextInt drew again, wherever it did") {
  const State rejected = lcg::java.modulus().max() - 12345;
  for (const std::int64_t bound : {100, 1001}) {
    for (const std::uint64_t steps : {1U, 2U, 6U, 12U}) {
      lcg::Stream stream(lcg::java, rejected);
      stream.step_back(steps);
      reference::JavaRandom java(stream.state());
      lcg::Problem problem(lcg::java);
      for (int i = 0; i < 12; ++i) {
        problem.saw(lcg::bounded(static_cast<std::uint64_t>(bound)), java.next_int(bound));
      }
      const lcg::Found found = solve(problem);
      CHECK(lists(found, stream.state()));
      CHECK(found.solutions.size() == (steps == 1 ? 2 : 1));  // Also the rejected state itself.
      CHECK(problem.after(stream.state()).next() == java.next(32));
    }
  }
}

TEST_CASE("with redraws as likely as not, every start that leads to the values is listed") {
  constexpr std::uint64_t bound = (1 << 30) + 1;
  for (std::uint64_t round = 0; round < 24; ++round) {
    CAPTURE(round);
    Random random(round);
    const State first = lcg::java.modulus().reduce(random());
    lcg::Stream stream(lcg::java, first);
    lcg::Problem problem(lcg::java);
    for (std::uint64_t i = 0; i < round % 4; ++i) {
      stream.next(lcg::bounded(bound));
      stream.discard(round % 3);
      problem.saw(lcg::bounded(bound), lcg::anything()).skip(round % 3);
    }
    for (int i = 0; i < 3; ++i) {
      problem.saw(lcg::bounded(bound), stream.next(lcg::bounded(bound)));
    }
    std::vector<State> nearby;
    for (int i = 0; i < 200; ++i, stream.step_back()) {
      if (problem.fits(stream.state())) {
        nearby.push_back(stream.state());
      }
    }
    std::sort(nearby.begin(), nearby.end());
    CHECK(states_of(solve(problem)) == nearby);
  }
}

TEST_CASE("thousands of unseen draws that could each redraw cost little") {
  lcg::Stream stream(lcg::java, some_state(lcg::java));
  lcg::Problem problem(lcg::java);
  for (int i = 0; i < 3000; ++i) {
    const lcg::Value value = stream.next(lcg::bounded(100));
    problem.saw(lcg::bounded(100), i == 0 || i >= 2990 ? value : lcg::anything());
  }
  const lcg::Found found = solve(problem, {.limits = {.work = 400'000}});
  CHECK(found.complete());
  CHECK(states_of(found) == std::vector{some_state(lcg::java)});
}

TEST_CASE("redraws in a range of seeds match brute force") {
  for (const lcg::Generator& generator : {lcg::java, lcg::minstd}) {
    for (const std::uint64_t bound : {1'200'000'001U, 200'000'000U}) {
      lcg::Problem problem(generator);
      problem.seeded_from({1000, 300'000});
      for (const std::uint64_t part : {3U, 5U, 2U, 7U}) {
        problem.saw(lcg::bounded(bound), lcg::between(bound / 9, bound / 9 + bound / part));
      }
      std::vector<State> all;
      for (lcg::Seed seed = 1000; seed <= 300'000; ++seed) {
        if (problem.fits(generator.state_of(seed))) {
          all.push_back(generator.state_of(seed));
        }
      }
      std::sort(all.begin(), all.end());
      CHECK(states_of(solve(problem)) == all);
    }
  }
}
