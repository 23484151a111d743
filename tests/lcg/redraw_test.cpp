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

TEST_CASE("the last state that nextInt accepts and the first that it rejects are told apart") {
  constexpr State first_rejected = (1ULL << 31) / 1000 * 1000 << 17;
  for (const State edge : {first_rejected - 1, first_rejected}) {
    lcg::Stream stream(lcg::java, edge);
    stream.step_back(3);
    reference::JavaRandom java(stream.state());
    lcg::Problem problem(lcg::java);
    for (int i = 0; i < 8; ++i) problem.saw(lcg::bounded(1000), java.next_int(1000));
    CHECK(states_of(solve(problem)) == std::vector{stream.state()});
  }
}

TEST_CASE("the walk back from a later value passes over draws of two steps") {
  lcg::Stream stream(lcg::java, some_state(lcg::java));
  lcg::Problem problem(lcg::java);
  for (const lcg::Draw draw : {lcg::real, lcg::bounded(1001), lcg::java_long}) {
    stream.next(draw);
    problem.saw(draw, lcg::anything());
  }
  problem.saw(lcg::java_long, stream.next(lcg::java_long));
  CHECK(states_of(solve(problem)) == std::vector{some_state(lcg::java)});
}

TEST_CASE("where many states fit a later value, the least are listed, in little work") {
  lcg::Problem problem(lcg::java);
  problem.saw(lcg::bounded(1001), lcg::anything()).saw(lcg::raw, 12345);
  std::vector<State> least = states_of(solve(problem));
  REQUIRE(least.size() >= 1 << 16);
  least.resize(100);
  const lcg::Found found = solve(problem, {.max_solutions = 100, .limits = {.work = 100'000}});
  CHECK(found.coverage == lcg::Coverage::too_many);
  CHECK(states_of(found) == least);
}

TEST_CASE("unseen draws at the start add no work") {
  lcg::Problem late(lcg::java);
  lcg::Stream stream(lcg::java, some_state(lcg::java));
  for (int i = 0; i < 20; ++i) {
    stream.next(lcg::bounded(100));
    late.saw(lcg::bounded(100), lcg::anything());
  }
  const lcg::Problem at_once = seen(lcg::java, stream.state(), lcg::bounded(100), 10);
  for (int i = 0; i < 10; ++i) late.saw(lcg::bounded(100), stream.next(lcg::bounded(100)));
  const lcg::Found found = solve(late);
  CHECK(states_of(found) == std::vector{some_state(lcg::java)});
  CHECK(found.work <= solve(at_once).work);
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
