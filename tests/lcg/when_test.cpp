#include <doctest/doctest.h>

#include <gridwit/lcg/when.hpp>

#include "lcg/random_problems.hpp"

using namespace lcg_test;

namespace {

std::vector<lcg::Occurrence> by_plain_loop(const Scenario& scenario, lcg::State state,
                                           std::size_t count, std::uint64_t steps) {
  std::vector<lcg::Occurrence> list;
  for (std::uint64_t advances = 0; advances < steps && list.size() < count; ++advances) {
    if (scenario.draws_from(state)) {
      list.push_back({advances, state});
    }
    state = scenario.problem().generator().recurrence(state);
  }
  return list;
}

}  // namespace

TEST_CASE("when matches a plain loop on small generators, round their cycles") {
  for (std::uint64_t round = 0; round < 40; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator generator = random_generator(random, 10);
    const lcg::Seed seed = random();
    const int values = 1 + random.below(4);
    const Scenario scenario = random_scenario(generator, seed, std::nullopt, values, random);
    const lcg::State start = generator.state_of(round % 4 == 0 ? random() : seed);
    const lcg::Occurrences found = when(scenario.problem(), start, {.count = 5});
    CHECK(found.complete);
    REQUIRE(found.list == by_plain_loop(scenario, start, 5, 6000));
  }
}

TEST_CASE("when matches a plain loop on each preset, with each kernel") {
  for (std::uint64_t round = 0; round < 78; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator& generator = lcg::presets.at(round % lcg::presets.size());
    const lcg::State start = generator.state_of(random());
    Scenario scenario(generator, generator.recurrence.jump(random.below(10'000U))(start), random);
    const lcg::Draw draw = scenario.random_draw();
    for (int values = 1 + random.below(5); values > 0; --values) {
      scenario.observe(draw);
    }
    const auto expected = by_plain_loop(scenario, start, 3, 10'000);
    for (const gridwit::Kernel kernel : {gridwit::Kernel::portable, gridwit::best_kernel()}) {
      REQUIRE(when(scenario.problem(), start, {.count = expected.size(), .kernel = kernel}).list ==
              expected);
    }
  }
}

TEST_CASE("when matches a plain loop on moduli of every size and shape") {
  for (std::uint64_t round = 0; round < 150; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator generator = random_generator(random, round % 2 == 0 ? 64 : 40);
    const lcg::State start = generator.state_of(random());
    Scenario scenario(generator, generator.recurrence.jump(random.below(3000U))(start), random);
    const lcg::Draw draw = round % 3 == 0 ? scenario.random_draw() : lcg::mod(2 + random.below(9U));
    for (int values = 1 + random.below(4); values > 0; --values) {
      scenario.observe(draw);
    }
    const auto expected = by_plain_loop(scenario, start, 3, 3000);
    REQUIRE(when(scenario.problem(), start, {.count = expected.size()}).list == expected);
  }
}

TEST_CASE("a remainder that divides a large modulus is seen at once") {
  const lcg::Generator decimal{
      .recurrence = {1'234'567'890'123'456'781, 7, lcg::Modulus(1'000'000'000'000'000'000)}};
  CHECK(when(seen(decimal, 1, lcg::mod(10), 3), 1).list == std::vector<lcg::Occurrence>{{0, 1}});
}

TEST_CASE("a cycle has the length and the remainders that a loop finds") {
  for (std::uint64_t round = 0; round < 200; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Recurrence step = random_generator(random, 10).recurrence;
    const lcg::State start = step.modulus().reduce(random()), member = step.jump(1024)(start);
    const lcg::detail::Cycle cycle(step, start);
    const auto remainders = cycle.remainders();
    std::uint64_t span = 0;
    for (lcg::State state = step(member); state != member; state = step(state), ++span) {
      REQUIRE(std::ranges::any_of(remainders, [&](const auto& each) { return each.holds(state); }));
    }
    REQUIRE(cycle.span() == span);
  }
}

TEST_CASE("a state on the way into a cycle does not come again") {
  lcg::Problem problem({.recurrence = {10, 0, lcg::Modulus(16'000'000'112)}});
  const auto found = when(problem.saw(lcg::raw, lcg::one_of({10, 9'143'000'064})), 1, {.count = 4});
  REQUIRE(found.list.size() == 4);
  for (const lcg::Occurrence& each : found.list) {
    CHECK(problem.generator().recurrence.jump(each.advances)(1) == each.state);
  }
}

TEST_CASE("common values that this state's cycle lacks never come") {
  const auto never = [](std::uint64_t multiplier, lcg::State start, lcg::Draw draw, int value) {
    lcg::Problem problem({.recurrence = {multiplier, 0, lcg::Modulus::power_of_two(64)}});
    const auto found = when(problem.saw(draw, value), start, {.limits = {.work = 100'000'000}});
    return found.complete && found.list.empty();
  };
  CHECK(never(6'364'136'223'846'793'005, 1, lcg::mod(2), 0));
  CHECK(never(6'364'136'223'846'793'003, 1, lcg::mod(8), 5));
  CHECK(never(25'214'903'917, 0, lcg::mod(6), 3));
}

TEST_CASE("wide gaps count against the limit of work") {
  int checks = 0;
  lcg::Problem problem(lcg::java);
  problem.skip(0, 100'000).saw(lcg::top(1), 1).where([&](lcg::Stream) { return ++checks < 0; });
  CHECK_FALSE(when(problem, 1, {.limits = {.work = 1'000'000}}).complete);
  CHECK(checks <= 11);
}

TEST_CASE("an outcome too rare to scan for is jumped to") {
  constexpr std::uint64_t far = 123'456'789'012;
  const lcg::State start = lcg::java.state_of(42), there = lcg::java.recurrence.jump(far)(start);
  const lcg::Occurrences found =
      when(seen(lcg::java, there, lcg::bounded(16), 14), start, {.count = 2});
  CHECK(found.method != lcg::Method::scan);
  CHECK(found.list == std::vector<lcg::Occurrence>{{far, there}, {far + (1ULL << 48U), there}});
}

TEST_CASE("an outcome that never comes is reported as such") {
  lcg::Problem problem(lcg::mmix);
  const auto found =
      when(problem.saw(lcg::mod(2), 0).saw(lcg::mod(2), 0), 1, {.limits = {.work = 10'000'000}});
  CHECK((found.complete && found.list.empty()));
}
