// The draws of real programs, held to what those programs printed or to the library as it runs.
#include <doctest/doctest.h>

#include <gridwit/lcg/freecell.hpp>
#include <gridwit/lcg/shuffle.hpp>
#include <numeric>
#include <random>
#include <string>

#include "lcg/random_problems.hpp"

using namespace lcg_test;

namespace {

using Order = std::vector<std::size_t>;

/// Checks what `stream` draws next, and adds it to `problem`.
void check_next(lcg::Stream& stream, lcg::Problem& problem, lcg::Draw draw,
                std::initializer_list<lcg::Value> values) {
  CAPTURE(to_string(draw));
  CHECK(lcg::parse_draw(to_string(draw)) == draw);
  for (const lcg::Value value : values) {
    CHECK(to_string(stream.next(draw)) == to_string(value));
    problem.saw(draw, value);
  }
}

std::optional<lcg::Seed> only_seed(const lcg::Found& found) {
  return found.complete() && found.solutions.size() == 1 ? found.solutions[0].seed : std::nullopt;
}

}  // namespace

TEST_CASE("floats and scaled doubles are those that OpenJDK 17 printed") {
  lcg::Stream stream = lcg::Stream::seeded(lcg::java, 2024);
  lcg::Problem problem(lcg::java);
  for (const std::string printed : {"0.6184536", "0.73590624", "0.1882981"}) {
    CHECK(to_string(stream.next(lcg::java_float), lcg::java_float) == printed);
    read_observations(problem, printed, lcg::java_float);
  }
  check_next(stream, problem, lcg::scaled(1000), {781, 653, 693});
  check_next(stream, problem, lcg::in_range(1, 6), {6, 4, 4, 3});
  check_next(stream, problem, lcg::in_range(-8, 7), {-2, 7, 5, 7});
  check_next(stream, problem, lcg::in_range(5, 5), {5, 5, 5, 5});
  check_next(stream, problem, lcg::in_range(-2'000'000'000, 2'000'000'000),
             {870697133, -1216613695, 1378241695, 1505650473});
  check_next(stream, problem, lcg::in_range(-1073741824, 1073741823),
             {957315168, 986027916, -965349222, 1057731254});
  check_next(stream, problem, lcg::in_range(-100, 2147483646),
             {1555061850, 818535758, 1354595066, 2029480612});
  CHECK(only_seed(solve(problem)) == 2024);
}

TEST_CASE("distributions are those that libc++ 14 printed") {
  lcg::Stream stream = lcg::Stream::seeded(lcg::minstd_libcxx, 2024);
  lcg::Problem problem(lcg::minstd_libcxx);
  check_next(stream, problem, lcg::bounded(6), {3, 0, 3, 1});
  check_next(stream, problem, lcg::bounded(1), {0, 0, 0, 0});
  check_next(stream, problem, lcg::bounded(16), {12, 11, 7, 12});
  check_next(stream, problem, lcg::bounded(1000), {517, 145, 813, 213});
  check_next(stream, problem, lcg::bounded(600'000'000),
             {109789997, 307118009, 233916362, 516743014});
  check_next(stream, problem, lcg::bounded(1U << 30U), {679517159, 307606081, 751248863, 69601894});
  check_next(stream, problem, lcg::uniform_real, {0.59687790353814973, 0.48781117325131862});
  CHECK(problem.fits(2024));
  CHECK(only_seed(solve(problem.seeded_from({1, 1'000'000}))) == 2024);
}

TEST_CASE("shuffles are those that Java, Perl and libc++ printed, and give their seed back") {
  const std::vector<std::pair<lcg::Generator, Order>> cases{
      {lcg::java, {7, 18, 3, 17, 16, 8, 9, 0, 11, 19, 1, 6, 5, 13, 15, 14, 2, 12, 4, 10}},
      {lcg::drand48, {18, 2, 9, 6, 11, 14, 17, 3, 7, 4, 0, 16, 8, 5, 19, 10, 1, 12, 15, 13}},
      {lcg::minstd_libcxx, {16, 15, 14, 2, 11, 17, 4, 8, 13, 6, 1, 10, 9, 7, 19, 18, 0, 12, 5, 3}},
      {lcg::minstd_libcxx, {16, 15, 14, 2, 11, 17, 4, 8, 13, 6, 1, 0, 9, 12, 3, 7, 10, 18, 5}}};
  for (const auto& [generator, order] : cases) {
    lcg::Stream stream = lcg::Stream::seeded(generator, 2024);
    CHECK(shuffled(stream, order.size()) == order);
    lcg::Problem problem(generator);
    CHECK(only_seed(solve(saw_shuffle(problem, order).seeded_from({1, 100'000}))) == 2024);
  }
  lcg::Problem problem(lcg::java);
  CHECK_FALSE(try_saw_shuffle(problem, Order{0, 2, 2}));
  CHECK_FALSE(try_saw_shuffle(problem, Order(lcg::max_shuffle + 1)));
}

#ifdef __GLIBCXX__
TEST_CASE("shuffles and reals are those of libstdc++") {
  for (std::uint32_t size = 0; size < 60; ++size) {
    CAPTURE(size);
    const std::uint32_t seed = 1000 + size;
    std::minstd_rand real(seed);
    Order order(size);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::shuffle(order.begin(), order.end(), real);
    lcg::Stream stream = lcg::Stream::seeded(lcg::minstd, seed);
    CHECK(shuffled(stream, size) == order);
    CHECK(stream.next(lcg::uniform_real).as<double>() ==
          doctest::Approx(std::uniform_real_distribution<double>()(real)).epsilon(1e-15));
    lcg::Problem problem(lcg::minstd);
    CHECK(saw_shuffle(problem, order).fits(seed));
  }
}
#endif

TEST_CASE("FreeCell deals past 2^31 are those of Freecell Solver") {
  const auto deal = [](const std::vector<std::string>& cards) {
    return only_seed(lcg::freecell_deals(cards));
  };
  CHECK(deal({"7D", "AD", "5C", "3S", "5S", "8C", "2D", "AH"}) == 617);
  CHECK(deal({"8D", "4D", "9H", "9D", "6H", "9C", "6C", "8C", "10s"}) == 3'000'000'000);
  CHECK(deal({"2D", "3D", "4D", "KH", "TD", "QH", "5C", "6D", "2C"}) == 6'000'000'000);
  CHECK_THROWS_AS(deal({"2D", "2D"}), gridwit::InputError);
}

TEST_CASE("scaled draws, ranges and offsets are solved as brute force has them") {
  for (std::uint64_t round = 0; round < 150; ++round) {
    CAPTURE(round);
    Random random(round);
    const bool on_preset = round % 2 == 0;
    const lcg::Generator generator = !on_preset       ? random_generator(random, 12)
                                     : round % 4 == 0 ? lcg::java
                                     : round % 8 == 2 ? lcg::minstd
                                                      : lcg::minstd_libcxx;
    const lcg::Seed seed = 1 + random.below(2000U);
    Scenario scenario(generator, generator.state_of(seed), random);
    if (on_preset) {
      scenario.seed_from({1, 2000});
    }
    for (int values = 1 + random.below(4); values > 0; --values) {
      const std::int64_t count = 1 + random.below(30), low = random.below(20) - 10;
      const auto n = static_cast<std::uint64_t>(count);
      const lcg::Draw real = generator.platform == lcg::java.platform ? lcg::java_float
                             : on_preset                              ? lcg::uniform_real
                                                                      : lcg::real;
      const std::array draws{lcg::scaled(n) + low, lcg::in_range(low, low + count - 1),
                             lcg::bounded(n) + low, lcg::mod(n) + low, real};
      scenario.observe(draws.at(random.below(draws.size())));
    }
    REQUIRE(states_of(solve(scenario.problem())) == scenario.brute_force());
  }
}
