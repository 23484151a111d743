#include <doctest/doctest.h>

#include <gridwit/lcg/idioms.hpp>
#include <string>

#include "lcg/random_problems.hpp"

using namespace lcg_test;

TEST_CASE("the idiom behind plain values is named") {
  const std::vector<std::pair<lcg::Generator, lcg::Draw>> cases{
      {lcg::java, lcg::bounded(100)},
      {lcg::java, lcg::java_float},
      {lcg::java, lcg::java_long},
      {lcg::msvc, lcg::mod(100) + 1},
      {lcg::minstd_libcxx, lcg::bounded(1000)}};
  for (const auto& [generator, draw] : cases) {
    const std::string name = to_string(draw);
    CAPTURE(name);
    lcg::Stream stream = lcg::Stream::seeded(generator, 2024);
    std::string text;
    for (int i = 0; i < 16; ++i) {
      text += to_string(stream.next(draw), draw) + ' ';
    }
    const lcg::Idioms idioms =
        lcg::find_idioms(text, lcg::usual_draws(text), {.generators = {generator}});
    // Under libc++, a bound a little smaller gives the same values until one is drawn again.
    const auto match = std::ranges::find(idioms.matches, draw, &lcg::Idiom::draw);
    REQUIRE(match != idioms.matches.end());
    CHECK(lists(match->found, generator.state_of(2024)));
    CHECK_FALSE(match->found.estimate.may_be_chance());
  }
}

TEST_CASE("a few random numbers have no idiom") {
  const std::string text = "30 75 69 16";
  const lcg::Idioms idioms = lcg::find_idioms(text, lcg::usual_draws(text));
  CHECK(idioms.matches.empty());
  CHECK((idioms.complete && idioms.too_few_values));
}
