#include <doctest/doctest.h>

#include <gridwit/core/random.hpp>
#include <gridwit/lcg/stream.hpp>
#include <gridwit/lcg/wide.hpp>

namespace lcg = gridwit::lcg;
namespace wide = lcg::wide;
using gridwit::Random;
using wide::Integer;

namespace {

Integer two_to(unsigned bits) { return Integer(1) << bits; }

Integer random_below(const Integer& bound, Random& random) {
  Integer number = 0;
  for (int word = 0; word < 17; ++word) {
    number = number << 64U | random();
  }
  return number % bound;
}

std::vector<Integer> draws(wide::Stream& stream, lcg::Draw draw, std::size_t count) {
  std::vector<Integer> values;
  while (values.size() < count) {
    values.push_back(stream.next(draw));
  }
  return values;
}

wide::Problem seen(const wide::Generator& generator, const Integer& state, lcg::Draw draw,
                   std::size_t count) {
  wide::Problem problem(generator);
  wide::Stream stream(generator, state);
  for (const Integer& value : draws(stream, draw, count)) {
    problem.saw(draw, value);
  }
  return problem;
}

}  // namespace

TEST_CASE("a wide stream runs and jumps as the 64-bit one does") {
  const wide::Generator generator{{48271, 11, 1'000'000'007}};
  const lcg::Generator narrow{.recurrence = {48271, 11, lcg::Modulus(1'000'000'007)}};
  wide::Stream stream(generator, 5);
  lcg::Stream expected(narrow, 5);
  for (const lcg::Draw draw : {lcg::raw, lcg::mod(6), lcg::bounded(6) + 1, lcg::top(7)}) {
    stream.discard(123'456'789);
    expected.discard(123'456'789);
    CHECK(stream.next(draw) == expected.next(draw).as<std::uint64_t>());
  }
  stream.discard(-4 * Integer(123'456'790));
  CHECK(stream.state() == 5);
}

TEST_CASE("the wide solver matches brute force on small moduli") {
  for (std::uint64_t round = 0; round < 120; ++round) {
    CAPTURE(round);
    Random random(round);
    const unsigned modulus = round % 2 == 0 ? 512 : 256 + random.below(256U);
    const wide::Generator generator{{random(), random(), modulus}};
    const std::uint64_t n = 2 + random.below(30U);
    const std::array kinds{lcg::raw, lcg::mod(n), lcg::bounded(n), lcg::top(1 + n % 5)};
    const lcg::Draw draw = kinds.at(random.below(kinds.size()));
    const std::size_t count = 1 + random.below(4U);
    wide::Stream truth(generator, random());
    const wide::Problem problem = seen(generator, truth.state(), draw, count);
    const std::vector<Integer> values = draws(truth, draw, count);
    std::vector<Integer> expected;
    for (unsigned state = 0; state < modulus; ++state) {
      if (wide::Stream stream(generator, state); draws(stream, draw, count) == values) {
        expected.emplace_back(state);
      }
    }
    REQUIRE(solve(problem).states == expected);
  }
}

TEST_CASE("states of 128 and 1,024 bits come from their top words") {
  Random random(1);
  for (const unsigned bits : {128U, 1024U}) {
    const Integer modulus = two_to(bits), state = random_below(modulus, random);
    const wide::Generator generator{{random_below(modulus, random) | 5, 1, modulus}};
    const wide::Found found = solve(seen(generator, state, lcg::top(bits / 4), 8));
    CHECK(found.complete());
    CHECK(found.states == std::vector{state});
  }
}

TEST_CASE("constants come from whole states, whichever of them are known") {
  Random random(2);
  const Integer modulus = two_to(127) - 1;
  const wide::Recurrence rule(random_below(modulus, random), random_below(modulus, random),
                              modulus);
  wide::Stream stream({rule}, 12345);
  const std::vector<Integer> states = draws(stream, lcg::raw, 12);
  for (unsigned known = 0; known < 8; ++known) {
    CAPTURE(known);
    const auto if_known = [&](unsigned bit, const Integer& number) {
      return (known & bit) != 0 ? std::optional(number) : std::nullopt;
    };
    const wide::Constants constants = wide::find_constants(
        states,
        {if_known(1, modulus), if_known(2, rule.multiplier()), if_known(4, rule.increment())});
    REQUIRE_FALSE(constants.fits.empty());
    CHECK(constants.fits[0].rule == rule);
    CHECK_FALSE(constants.fits[0].may_be_chance());
  }
}

TEST_CASE("constants come from top bits, with the modulus known or not, and predict the next") {
  Random random(3);
  for (const Integer& modulus : {two_to(48), Integer(two_to(48) - 59)}) {
    const wide::Recurrence rule(random() << 3U | 5, random() | 1, modulus);
    wide::Stream stream({rule}, random());
    const std::vector<Integer> values = draws(stream, lcg::top(32), 40);
    const Integer next = stream.next(lcg::top(32));
    for (const auto& known : {std::optional(modulus), std::optional<Integer>()}) {
      const auto fits = wide::find_constants(values, {.modulus = known, .top_bits = 32}).fits;
      REQUIRE_FALSE(fits.empty());
      CHECK(fits[0].rule.multiplier() == rule.multiplier());
      CHECK(fits[0].rule.modulus() == modulus);
      CHECK(abs(wide::Stream({fits[0].rule}, fits[0].state).next(lcg::top(32)) - next) <= 1);
    }
  }
}

TEST_CASE("random numbers get no constants that are said to be beyond chance") {
  Random random(4);
  const auto numbers = [&](std::size_t count, unsigned bits) {
    std::vector<Integer> values;
    while (values.size() < count) {
      values.emplace_back(random() >> (64 - bits));
    }
    return values;
  };
  for (int round = 0; round < 200; ++round) {
    CHECK(std::ranges::all_of(wide::find_constants(numbers(4, 7)).fits, &wide::Fit::may_be_chance));
  }
  CHECK(wide::find_constants(numbers(24, 32), {.top_bits = 32}).fits.empty());
}

TEST_CASE("wide text is read, and refused past the limit") {
  CHECK(wide::parse_generator("3,0x10,2^127-1").recurrence ==
        wide::Recurrence(3, 16, two_to(127) - 1));
  CHECK(wide::try_parse_integer("2^1024", "it"));
  for (const char* bad : {"3,1,2^1025", "3,1,0", "3,1", "3,x,7"}) {
    CHECK_FALSE(wide::try_parse_generator(bad));
  }
}
