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
