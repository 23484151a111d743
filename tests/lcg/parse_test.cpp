#include <doctest/doctest.h>

#include "lcg/random_problems.hpp"

using namespace lcg_test;
using gridwit::InputError;

namespace {

lcg::Problem read(const lcg::Generator& generator, lcg::Draw draw, std::string_view text) {
  lcg::Problem problem(generator);
  read_observations(problem, text, draw);
  return problem;
}

}  // namespace

TEST_CASE("generators are read by name or by constants") {
  CHECK(lcg::parse_generator(" Java ").name == "java");
  CHECK(lcg::parse_generator("48271, 0, 2^31-1").recurrence == lcg::minstd.recurrence);
  for (const std::string modulus : {"2^64", "18446744073709551616", "0x10000000000000000"}) {
    CHECK(lcg::parse_generator("6364136223846793005,1442695040888963407," + modulus).recurrence ==
          lcg::mmix.recurrence);
  }
  for (const char* bad : {"", "mt19937", "1,2", "1,,2,3", "1,2,0", "1,2,2^65", "1,2,2^3-8", "a,2,3",
                          "1,2,18446744073709551617", "18446744073709551616,1,7"}) {
    CHECK_THROWS_AS((void)lcg::parse_generator(bad), InputError);
  }
}

TEST_CASE("draws read back as they print") {
  for (const lcg::Draw draw :
       {lcg::raw, lcg::real, lcg::java_long, lcg::mod(6), lcg::bounded(100), lcg::top(8)}) {
    CHECK(lcg::parse_draw(to_string(draw)) == draw);
  }
  for (const char* bad : {"", "mod", "mod:", "mod:0", "int:-1", "top:65", "floats"}) {
    CHECK_THROWS_AS((void)lcg::parse_draw(bad), InputError);
  }
}

TEST_CASE("each kind of word means what its call does") {
  const lcg::Generator small{.recurrence = {1229, 351750, lcg::Modulus(1664501)}};
  lcg::Problem problem(small);
  problem.saw(lcg::mod(10), 7)
      .saw(lcg::mod(10), lcg::between(3, 5))
      .saw(lcg::mod(10), lcg::except(4))
      .saw(lcg::mod(10), lcg::anything())
      .skip(100)
      .saw(lcg::mod(10), lcg::one_of({1, 8, 9}))
      .saw(lcg::mod(2), 1)
      .saw(lcg::real, lcg::between(0.25, 0.5));
  const char* text = "[7, 3..5,\t!4]\n? SKIP:100 1|8..9; Mod:2=true real=0.25..0.5";
  CHECK(solve(problem).solutions.size() > 1000);
  CHECK(solve(read(small, lcg::mod(10), text)).solutions == solve(problem).solutions);
}

TEST_CASE("a real matches to the digits given, rounded or cut short") {
  const auto fits = [](std::string_view text) {  // The value is 0.7275636800328681.
    return read(lcg::java, lcg::real, text).fits(lcg::java.state_of(42));
  };
  for (const char* text : {"0.7275636800328681", "0.728", "0.727", ".73", "7.2756E-1", "+0.7"}) {
    CHECK_MESSAGE(fits(text), text);
  }
  for (const char* text : {"0.726", "0.729", "0.7270", "7.2758e-1", "0.7275636800328690"}) {
    CHECK_MESSAGE(!fits(text), text);
  }
  const lcg::Values spaced = lcg::parse_values("0.1 | 0.728 | 0.2", lcg::real);
  CHECK(lcg::Problem(lcg::java).saw(lcg::real, spaced).fits(lcg::java.state_of(42)));
  for (const char* bad : {"1.1", "-0.1", "nan", "inf", "0.5x", ".", "1e999"}) {
    CHECK_THROWS_AS(fits(bad), InputError);
  }
}

TEST_CASE("a bad word is named with its place") {
  CHECK_THROWS_WITH(read(lcg::java, lcg::bounded(6), "1 2\n3 6\n"),
                    "line 2: value 4: 6 is outside the range of int:6, 0 to 5");
  CHECK_THROWS_WITH(read(lcg::java, lcg::raw, "1 two"),
                    "value 2: a value must be a whole number, not 'two'");
  for (const char* bad : {"!", "1|", "..", "3..", "1..2..3", "=4", "skip:", "skip:-1", "1.5", "!?",
                          "18446744073709551616"}) {
    CHECK_THROWS_AS(read(lcg::mmix, lcg::raw, bad), InputError);
  }
}

TEST_CASE("a word with too many choices is refused") {
  std::string word = "1";
  for (std::size_t choices = 1; choices <= lcg::max_choices; ++choices) word += "|1";
  CHECK_THROWS_WITH_AS(read(lcg::java, lcg::raw, word), doctest::Contains("choices"), InputError);
}

TEST_CASE("the values may reach their limit, but not pass it") {
  std::string text;
  for (std::size_t i = 0; i < lcg::max_observations; ++i) text += "? ";
  lcg::Problem problem = read(lcg::java, lcg::raw, text);
  CHECK_THROWS_WITH(read_observations(problem, "?", lcg::raw),
                    "value 1: the values pass the limit of 250000");
}
