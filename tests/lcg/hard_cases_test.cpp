// The methods that only a hard problem calls for, on problems just large enough to use them.
#include <doctest/doctest.h>

#include <gridwit/lcg/detail/join/join.hpp>
#include <gridwit/lcg/detail/planning/planner.hpp>

#include "lcg/random_problems.hpp"

using namespace lcg_test;

TEST_CASE("a join lists what the plan that it stands in for does") {
  using namespace lcg::detail;
  int joins = 0;
  for (std::uint64_t round = 0; round < 12; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator generator{
        .recurrence = {random() | 1, random(), lcg::Modulus::power_of_two(34)},
        .output_bits = lcg::BitRange{33, 10}};
    const lcg::Problem problem = seen(generator, some_state(generator), lcg::mod(5), 12);
    const Case all =
        RedrawCases(Case(generator.modulus()), observations_of(problem), generator.recurrence)
            .usual_in_full();
    gridwit::detail::Budget budget;
    const Plan plan =
        Planner(generator.modulus(), lcg::Method::lifting, budget).plan(all.constraints());
    Join join(all.constraints(), plan);
    ForwardCheck check(problem, {0, generator.modulus().max()}, 1'000'000, std::nullopt);
    std::vector<lcg::State> states;
    FractionDone done;
    if (join.cost() < 1e12 && join.run({}, budget, check, states, done, 1) == std::optional(true)) {
      ++joins;
      CHECK(done.get() == doctest::Approx(1));
      sort_distinct(states);
      REQUIRE(states == states_of(solve(problem)));
    }
  }
  CHECK(joins > 5);
}

TEST_CASE("a lattice of many values of few bits gives the states that a scan does") {
  for (std::uint64_t round = 0; round < 6; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator generator{
        .recurrence = {random() | 1, random(), lcg::Modulus::power_of_two(24)}};
    const lcg::Problem problem = seen(generator, some_state(generator), lcg::top(1), 20);
    const lcg::Found found = solve(problem, {.method = lcg::Method::lattice});
    CHECK(found.method == lcg::Method::lattice);
    CHECK(states_of(found) == states_of(solve(problem, {.method = lcg::Method::scan})));
  }
}

TEST_CASE("low bits that contradict each other are ruled out with little work") {
  lcg::Problem problem(lcg::mmix);
  read_observations(problem, "30 75 69 16", lcg::mod(128));
  const lcg::Found found = solve(problem, {.max_solutions = 16, .limits = {.work = 100'000}});
  CHECK((found.complete() && found.solutions.empty()));
}

TEST_CASE("forty values of nextInt(5) give the state") {
  const lcg::Found found = solve(seen(lcg::java, some_state(lcg::java), lcg::bounded(5), 40));
  CHECK(found.complete());
  CHECK(states_of(found) == std::vector{some_state(lcg::java)});
}

TEST_CASE("96 booleans give the state, far beyond chance") {
  const lcg::Found found = solve(seen(lcg::java, some_state(lcg::java), lcg::top(1), 96),
                                 {.limits = {.work = 2'000'000'000}, .stop_at_first = true});
  CHECK(states_of(found) == std::vector{some_state(lcg::java)});
  CHECK(found.estimate.spare_bits == doctest::Approx(48));
}
