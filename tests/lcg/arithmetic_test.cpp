#include <doctest/doctest.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <map>
#include <random>
#include <sstream>

#include "lcg/random_problems.hpp"

using namespace lcg_test;
using gridwit::InputError;
using lcg::Modulus;
using lcg::Recurrence;

TEST_CASE("modular arithmetic matches big integers for moduli up to 2^64") {
  using Big = boost::multiprecision::int256_t;
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    const Modulus modulus = round % 50 == 0 ? Modulus::above(~0ULL - random.below(3U))
                                            : random_generator(random, 2 + round % 63).modulus();
    const Big m = Big(modulus.max()) + 1;
    const std::uint64_t any = random();
    const std::uint64_t left = modulus.reduce(any);
    const std::uint64_t right = modulus.reduce(random());
    REQUIRE((left == any % m && modulus.quotient(any) == any / m));
    REQUIRE((modulus.add(left, right) == (Big(left) + right) % m));
    REQUIRE((modulus.subtract(left, right) == (m + left - right) % m));
    REQUIRE((modulus.multiply(any, ~any, any) == (Big(any) * ~any + any) % m));
    const auto inverse = modulus.inverse(any);
    const Modulus shared = gcd(modulus, any);
    REQUIRE((shared.divides(modulus) && shared.reduce(any) == 0));
    REQUIRE(inverse.has_value() == (shared == Modulus(1)));
    REQUIRE((!inverse || modulus.multiply(*inverse, any) == modulus.reduce(1)));
  }
}

TEST_CASE("the solver's 256-bit integers match Boost's") {
  using Big = boost::multiprecision::cpp_int;
  using lcg::detail::Int256;
  const auto big = [](const Int256& number) {
    Big sum = 0;
    for (std::size_t i = Int256::limb_count; i-- > 0;) sum = (sum << 64) + number.limbs[i];
    return number.is_negative() ? Big(sum - (Big(1) << 256)) : sum;
  };
  Random random(5);
  // Of up to 127 bits. Limbs of all zeros and all ones make the longest carries.
  const auto any = [&] {
    const auto limb = [&] { return random.below(2) == 0 ? random() : random.below(3U) - 1ULL; };
    const Int256 size{{limb(), random.below(3) == 0 ? 0 : limb() >> (1 + random.below(63))}};
    return random.below(2) == 0 ? size : -size;
  };
  for (int round = 0; round < 5000; ++round) {
    const Int256 a = any();
    const Int256 b = any();
    const Int256 product = a * b;
    REQUIRE((big(product) == big(a) * big(b)));
    REQUIRE(
        (big(product + a) == big(product) + big(a) && big(a - product) == big(a) - big(product)));
    REQUIRE(to_double(product) ==
            doctest::Approx(big(product).convert_to<double>()).epsilon(1e-15));
    REQUIRE((big(lcg::detail::to_int256(to_double(product))) == Big(to_double(product))));
    if (b != Int256{}) {
      const Int256 dividend = magnitude(round % 2 == 0 ? product : product + any());
      const auto [quotient, remainder] = divide(dividend, magnitude(b));
      REQUIRE((big(quotient) == big(dividend) / abs(big(b))));
      REQUIRE((big(remainder) == big(dividend) % abs(big(b))));
    }
  }
}

TEST_CASE("2^64 has the divisors that it should") {
  const Modulus all = Modulus::power_of_two(64);
  CHECK(gcd(Modulus(24), all) == Modulus(8));
  CHECK(gcd(all, Modulus(1001)) == Modulus(1));
  CHECK(lcm(all, Modulus(16)) == all);
  CHECK(all / all == Modulus(1));
  CHECK_THROWS_AS(Modulus(0), InputError);
}

TEST_CASE("a jump is so many steps, and its inverse undoes it") {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const Recurrence rule = random_generator(random, 64).recurrence;
    const lcg::State first = rule.modulus().reduce(random());
    const std::uint64_t steps = random.below(200U);
    lcg::State state = first;
    for (std::uint64_t i = 0; i < steps; ++i) {
      state = rule(state);
    }
    REQUIRE(rule.jump(steps)(first) == state);
    REQUIRE((!rule.inverse() || rule.inverse()->jump(steps)(state) == first));
  }
  CHECK_THROWS_AS(lcg::Stream({.recurrence = {6, 1, Modulus(16)}}, 1).step_back(), InputError);
}

namespace {

template <std::uint64_t A, std::uint64_t C, std::uint64_t M>
void check_engine_against_standard() {
  using Ours = lcg::Engine<A, C, M>;
  using Standard = std::linear_congruential_engine<std::uint64_t, A, C, M>;
  static_assert(std::uniform_random_bit_generator<Ours>);
  static_assert(Ours::min() == Standard::min() && Ours::max() == Standard::max());
  for (const std::uint64_t seed : {std::uint64_t{0}, std::uint64_t{42}, M, ~std::uint64_t{0}}) {
    Ours ours(seed);
    Standard standard(seed);
    ours.discard(999);
    standard.discard(999);
    CHECK(ours() == standard());
    ours.step_back(1000);
    CHECK(ours == Ours(seed));
  }
#ifdef _LIBCPP_VERSION
  if (M == 0) return;  // libc++ divides by this modulus when it seeds from a sequence.
#endif
  std::seed_seq sequence{1, 2, 3};
  CHECK(Ours(sequence)() == Standard(sequence)());
}

}  // namespace

TEST_CASE("an engine stands in for the standard's") {
  check_engine_against_standard<48271, 0, 2147483647>();
  check_engine_against_standard<0x5DEECE66D, 11, 1ULL << 48>();
  check_engine_against_standard<6364136223846793005, 1442695040888963407, 0>();
  check_engine_against_standard<13891176665706064842U, 7, 18446744073709551557U>();
  static_assert(lcg::Minstd(1)() == 48271);

  std::stringstream text;
  text << std::hex << lcg::Minstd(1234) << " 2147483647";
  lcg::Minstd engine;
  CHECK(static_cast<bool>(text >> engine));
  CHECK_FALSE(static_cast<bool>(text >> engine));
  CHECK(engine.state() == 1234);
}

TEST_CASE("the distance between states is the fewest steps, on every small generator tried") {
  Random random(3);
  for (int round = 0; round < 150; ++round) {
    const Recurrence rule = random_generator(random, 7).recurrence;
    const lcg::State from = rule.modulus().reduce(random());
    std::map<lcg::State, std::uint64_t> steps;
    for (lcg::State state = from; steps.emplace(state, steps.size()).second;) {
      state = rule(state);
    }
    for (lcg::State to = 0; to <= rule.modulus().max(); ++to) {
      REQUIRE(lcg::distance(rule, from, to) ==
              (steps.contains(to) ? std::optional(steps[to]) : std::nullopt));
    }
  }
}

TEST_CASE("the distance undoes a long jump") {
  for (const lcg::Generator& preset : lcg::presets) {
    const std::uint64_t steps = preset.modulus().max() / 5;
    CHECK(lcg::distance(preset.recurrence, 7, preset.recurrence.jump(steps)(7)) == steps);
  }
  const Recurrence prime(13891176665706064842U, 5, Modulus(2305843009213693951));
  CHECK(lcg::distance(prime, 1, prime.jump(123456789012345)(1)) == 123456789012345);
  const Recurrence counter(1, 12345, Modulus(4294967291ULL * 4294967279));
  CHECK(lcg::distance(counter, 0, counter.jump(~0ULL / 2)(0)) == ~0ULL / 2);
  const Recurrence doubler(2, 0, Modulus::power_of_two(64));  // The longest way into a cycle.
  CHECK(lcg::distance(doubler, 1, 0) == 64);
  CHECK(lcg::distance(lcg::randu.recurrence, 1, 2) == std::nullopt);
}

TEST_CASE("the parts of a seed range hold each seed once") {
  for (const lcg::SeedRange seeds : {lcg::SeedRange(5, 5), {100, 10000}, {3, 9}, {0, ~0ULL}}) {
    for (const std::uint64_t count : {1U, 2U, 7U, 10U}) {
      lcg::Seed next = seeds.first();
      for (std::uint64_t index = 0; index < count; ++index) {
        if (const auto part = seeds.part(index, count)) {
          CHECK(part->first() == next);
          CHECK(seeds.span() / count - part->span() <= 1);
          next = part->last() + 1;
        }
      }
      CHECK(next == seeds.last() + 1);
    }
  }
  CHECK_THROWS_AS(lcg::SeedRange(2, 1), InputError);
}
