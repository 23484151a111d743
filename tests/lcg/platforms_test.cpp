#include <doctest/doctest.h>

#include <array>
#include <cstdlib>
#include <random>

#include "lcg/random_problems.hpp"

using namespace lcg_test;
using gridwit::InputError;
using lcg::Stream;

namespace {

void check_draws(Stream& stream, lcg::Draw draw, std::initializer_list<lcg::Value> values) {
  for (const lcg::Value value : values) {
    CHECK(stream.next(draw) == value);
  }
}

}  // namespace

TEST_CASE("the presets give their published values") {
  const auto value = [](const lcg::Generator& generator, lcg::Seed seed, std::uint64_t number) {
    Stream stream = Stream::seeded(generator, seed);
    stream.discard(number - 1);
    return stream.next();
  };
  CHECK(value(lcg::minstd0, 1, 10000) == 1043618065);
  CHECK(value(lcg::minstd, 1, 10000) == 399268537);
  CHECK(value(lcg::randu, 1, 10000) == 1623524161);
  CHECK(value(lcg::msvc, 1, 2) == 18467);
  CHECK(value(lcg::ansi, 1, 1) == 16838);
  CHECK(value(lcg::borland, 1, 1) == 346);
  CHECK(value(lcg::ranqd1, 0, 2) == 0x47502932);
  CHECK(value(lcg::pokemon3, 0, 2) == 0xE97E);
  CHECK(value(lcg::mmix, 0, 2) == 1876011003808476466);
  Stream delphi = Stream::seeded(lcg::delphi, 0);
  check_draws(delphi, lcg::bounded(100), {0, 3, 86, 20, 27});
}

TEST_CASE("java gives what OpenJDK 17 printed") {
  Stream stream = Stream::seeded(lcg::java, 42);
  CHECK(stream.next() == -1170105035);
  CHECK(stream.next(lcg::bounded(16)) == 0);
  CHECK(stream.next(lcg::bounded(100)) == 48);
  CHECK(stream.next(lcg::java_long) == 884324181205335268);
  CHECK(stream.next(lcg::real) == 0.9420735430282128);
  CHECK(stream.next(lcg::top(1)) == true);
  check_draws(stream, lcg::mod(1000), {742, 186});

  stream = Stream::seeded(lcg::java, lcg::parse_seed("-7"));  // Half of these are drawn again.
  check_draws(stream, lcg::bounded((1 << 30) + 1),
              {577934662, 314447087, 677675436, 184135245, 425474944, 988357177, 370061409});
}

TEST_CASE("drand48 gives what Perl 5 printed") {
  Stream stream = Stream::seeded(lcg::drand48, 42);
  check_draws(stream, lcg::bounded(1000), {744, 342, 111, 422, 81});
  CHECK(stream.next(lcg::real) == 0.85644070802662497);
  CHECK(stream.next(lcg::bounded((1ULL << 53) - 1)) == 4492785783851743);
}

#ifdef __GLIBCXX__
TEST_CASE("minstd draws as libstdc++ does") {
  for (const std::uint64_t bound : {1U, 6U, 1000U, 1500000000U, 2147483645U, 2147483646U}) {
    std::minstd_rand engine(bound + 1);
    std::minstd_rand0 old_engine(bound + 1);
    Stream stream = Stream::seeded(lcg::minstd, bound + 1);
    Stream old_stream = Stream::seeded(lcg::minstd0, bound + 1);
    std::uniform_int_distribution<std::uint64_t> uniform(0, bound - 1);
    for (int i = 0; i < 200; ++i) {
      REQUIRE(stream.next(lcg::bounded(bound)) == uniform(engine));
      REQUIRE(old_stream.next(lcg::bounded(bound)) == uniform(old_engine));
    }
  }
}

TEST_CASE("minstd draws again just where libstdc++ does") {
  constexpr std::uint64_t last_accepted = 2'147'483'000;  // By a distribution of 1,000 values.
  for (const lcg::State edge : {last_accepted, last_accepted + 1}) {
    Stream stream(lcg::minstd, edge);
    stream.step_back();
    std::minstd_rand engine(static_cast<std::uint32_t>(stream.state()));
    CHECK(stream.next(lcg::bounded(1000)) == std::uniform_int_distribution(0, 999)(engine));
    CHECK(stream.next() == engine());
  }
}
#endif

#ifdef __GLIBC__
TEST_CASE("glibc0 and drand48 draw as glibc does") {
  for (const unsigned seed : {0U, 1U, 42U, 0x80000000U, 0xFFFFFFFFU}) {
    alignas(int) std::array<char, 8> storage{};
    random_data data{};
    REQUIRE(::initstate_r(seed, storage.data(), storage.size(), &data) == 0);
    ::srand48(seed);
    Stream simple = Stream::seeded(lcg::glibc0, seed);
    Stream wide = Stream::seeded(lcg::drand48, seed);
    for (std::int32_t i = 0, value = 0; i < 100; ++i) {
      ::random_r(&data, &value);
      REQUIRE(simple.next() == value);
      REQUIRE(wide.next() == ::lrand48());
      REQUIRE(wide.next(lcg::real) == ::drand48());
    }
  }
}
#endif

TEST_CASE("a stream made from another's state goes on with the same draws") {
  Stream stream = Stream::seeded(lcg::java, 42);
  CHECK(stream.state() == lcg::java.state_of(42));
  stream.next(lcg::real);
  Stream copy(stream.generator(), stream.state());
  CHECK(copy.next(lcg::java_long) == stream.next(lcg::java_long));
}

TEST_CASE("a state's seed is one that leaves it") {
  for (const lcg::Generator& preset : lcg::presets) {
    CHECK(preset.seed_of(preset.state_of(1)) == 1);
    CHECK(preset.seed_of(preset.state_of(123456789)) == 123456789);
    CHECK(preset.seed_of(preset.state_of(0), {0, 0}) == 0);
    CHECK(preset.seed_of(preset.state_of(~0ULL), {~0ULL - 9, ~0ULL}) == ~0ULL);
    CHECK(preset.seed_of(preset.state_of(50), {51, 99}) == std::nullopt);
  }
  CHECK(lcg::minstd.seed_of(0) == std::nullopt);
  CHECK(lcg::glibc0.seed_of(0) == 1U << 31);
  CHECK(lcg::drand48.seed_of(0x330F) == std::nullopt);
}

TEST_CASE("a draw, a value or a generator that cannot be is refused") {
  const auto refused = [](const lcg::Generator& generator, lcg::Draw draw,
                          const lcg::Values& values, const char* message) {
    CHECK_THROWS_WITH_AS(lcg::Problem(generator).saw(draw, values), message, InputError);
  };
  refused(lcg::msvc, lcg::raw, 32768, "32768 is outside the range of raw, 0 to 32767");
  refused(lcg::msvc, lcg::mod(6), -1, "-1 is outside the range of mod:6, 0 to 5");
  refused(lcg::msvc, lcg::mod(6), lcg::except(6), "6 is outside the range of mod:6, 0 to 5");
  refused(lcg::msvc, lcg::mod(6), 0.5, "mod:6 gives whole numbers, not reals");
  refused(lcg::msvc, lcg::mod(6), lcg::between(4, 2), "the range 4..2 ends before it starts");
  refused(lcg::msvc, lcg::real, 1.0, "1 is outside the range of real, 0 to below 1");
  refused(lcg::msvc, lcg::top(33), 0, "msvc has no draw top:33: the number must be from 1 to 32");
  refused(lcg::msvc, lcg::java_long, 0, "only java has the draw long");
  refused(lcg::java, lcg::raw, 1U << 31,
          "2147483648 is outside the range of raw, -2147483648 to 2147483647");
  refused(lcg::java, lcg::bounded(0), 0,
          "java has no draw int:0: the number must be from 1 to 2147483647");
  refused({.recurrence = {3, 1, lcg::Modulus(1000)}, .output_bits = lcg::BitRange{7, 0}}, lcg::raw,
          0, "output bits need a modulus that is a power of two");
}
