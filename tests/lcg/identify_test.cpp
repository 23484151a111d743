#include <doctest/doctest.h>

#include "lcg/random_problems.hpp"

using namespace lcg_test;

namespace {

std::vector<lcg::State> states_from(const lcg::Recurrence& rule, lcg::State state, int count) {
  std::vector<lcg::State> states;
  for (; count > 0; --count) {
    states.push_back(state = rule(state));
  }
  return states;
}

}  // namespace

TEST_CASE("each preset is told from the others by its output") {
  for (const lcg::Generator& preset : lcg::presets) {
    const lcg::Identity identity = lcg::identify([&](lcg::Problem& problem) {
      lcg::Stream stream = lcg::Stream::seeded(preset, 2025);
      for (int i = 0; i < 6; ++i) {
        problem.saw(lcg::raw, stream.next());
      }
    });
    REQUIRE(identity.matches.size() == 1);
    CHECK(identity.matches[0].generator.name == preset.name);
    CHECK(identity.matches[0].found.solutions[0].seed == 2025);
    CHECK(identity.undecided.empty());
  }
}

TEST_CASE("a value that no preset can draw is an error") {
  CHECK_THROWS_AS((void)lcg::identify([](lcg::Problem& problem) { problem.saw(lcg::mod(6), 6); }),
                  gridwit::InputError);
}

TEST_CASE("a preset whose search stops at a limit is neither a match nor ruled out") {
  const auto describe = [](lcg::Problem& problem) {
    lcg::Stream stream(lcg::mmix, some_state(lcg::mmix));
    for (int i = 0; i < 70; ++i) problem.saw(lcg::top(1), stream.next(lcg::top(1)));
  };
  const lcg::Identity identity = lcg::identify(describe, {.limits = {.work = 1000}});
  CHECK(identity.matches.empty());
  CHECK(std::ranges::count(identity.undecided, "mmix", &lcg::Generator::name) == 1);
}

TEST_CASE("unknown constants are found from whole states") {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const std::uint64_t max = round % 4 == 0 ? ~0ULL >> (round % 40) : random() >> (round % 40);
    const lcg::Recurrence rule(random(), round % 3 == 0 ? 0 : random(), lcg::Modulus::above(max));
    const auto states = states_from(rule, random(), 16);
    const lcg::Constants constants = lcg::find_constants(states);
    CAPTURE(round);
    REQUIRE_FALSE(constants.rules.empty());
    CHECK(constants.rules[0].modulus() == rule.modulus());
    CHECK(states_from(constants.rules[0], states.back(), 9) == states_from(rule, states.back(), 9));
  }
  CHECK(lcg::find_constants(states_from(lcg::randu.recurrence, 1, 12)).rules.at(0) ==
        lcg::randu.recurrence);
}

TEST_CASE("too few states differ from states of no LCG") {
  using States = std::vector<lcg::State>;
  CHECK_FALSE(lcg::find_constants(States{}).decided);
  CHECK_FALSE(lcg::find_constants(States{5, 17, 3}).decided);
  CHECK_FALSE(lcg::find_constants(States{1, 2, 3, 4, 5, 6}).decided);
  const lcg::Constants none = lcg::find_constants(States{31, 41, 59, 26, 53, 58, 97, 93});
  CHECK((none.decided && none.rules.empty()));
}
