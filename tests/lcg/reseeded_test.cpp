#include <doctest/doctest.h>

#include <gridwit/lcg/reseeded.hpp>

#include "lcg/random_problems.hpp"

using namespace lcg_test;

namespace {

struct Place {
  lcg::Reseeding reseeding;
  std::vector<lcg::Value> values;
};

std::vector<lcg::Value> values_at(const lcg::Generator& generator, lcg::Seed seed,
                                  lcg::Reseeding reseeding, lcg::Draw draw, std::size_t count) {
  const lcg::Seed own = (seed + static_cast<lcg::Seed>(reseeding.addend)) ^ reseeding.mask;
  lcg::Stream stream = lcg::Stream::seeded(generator, own);
  std::vector<lcg::Value> values;
  while (values.size() < count) {
    values.push_back(stream.next(draw));
  }
  return values;
}

lcg::ReseededProblem problem_of(const lcg::Generator& generator, lcg::Draw draw,
                                const std::vector<Place>& places) {
  lcg::ReseededProblem problem(generator);
  for (const auto& [reseeding, values] : places) {
    lcg::Problem& place = problem.reseed(reseeding);
    for (const lcg::Value value : values) {
      place.saw(draw, value);
    }
  }
  return problem;
}

std::vector<lcg::Seed> seeds_of(const lcg::Found& found) {
  std::vector<lcg::Seed> seeds;
  seeds.reserve(found.solutions.size());
  for (const lcg::Solution& solution : found.solutions) {
    seeds.push_back(solution.seed.value());
  }
  return seeds;
}

}  // namespace

TEST_CASE("a reseeded problem gives the seeds that a loop over them does") {
  for (std::uint64_t round = 0; round < 200; ++round) {
    CAPTURE(round);
    Random random(round);
    const bool on_preset = round % 3 == 0;
    const lcg::Generator generator =
        on_preset ? lcg::presets.at(round / 3 % lcg::presets.size()) : random_generator(random, 12);
    const lcg::Seed first = on_preset ? random.below(1'000'000U) : 0;
    const lcg::Seed last = on_preset ? first + 3000 : generator.seed_period().max();
    const lcg::Seed truth = first + random.below(last - first + 1);
    const std::uint64_t n = 2 + random.below(24U);
    const lcg::Draw draw = round % 2 == 0 ? lcg::bounded(n) : lcg::mod(n);
    std::vector<Place> places(2 + random.below(4U));
    for (auto& [reseeding, values] : places) {
      reseeding = {random.below(4000) - 2000, round % 4 == 0 ? 0 : random() >> random.below(64U)};
      values = values_at(generator, truth, reseeding, draw, 1 + random.below(2U));
    }
    std::vector<lcg::Seed> expected;
    for (lcg::Seed seed = first; seed <= last; ++seed) {
      if (std::ranges::all_of(places, [&](const Place& place) {
            return values_at(generator, seed, place.reseeding, draw, place.values.size()) ==
                   place.values;
          })) {
        expected.push_back(seed);
      }
    }
    REQUIRE(seeds_of(solve(problem_of(generator, draw, places).seeded_from({first, last}))) ==
            expected);
  }
}

TEST_CASE("Java's whole seed is among the few that eight places leave") {
  constexpr lcg::Seed truth = 0x1234'5678'9ABC;
  std::vector<Place> places;
  for (std::int64_t x = 0; x < 8; ++x) {
    const lcg::Reseeding region{x * 341873128712 + (x * x - 5) * 132897987541 + 14357617};
    places.push_back({region, values_at(lcg::java, truth, region, lcg::bounded(24), 2)});
  }
  const lcg::Found found = solve(problem_of(lcg::java, lcg::bounded(24), places));
  CHECK(found.complete());
  CHECK(std::ranges::count(seeds_of(found), truth) == 1);
  CHECK(found.solutions.size() == 281);  // They differ only in their top bits.
}

TEST_CASE("an xor breaks the period of minstd, so seeds beyond it are searched") {
  lcg::ReseededProblem problem(lcg::minstd);
  read_observations(problem, "reseed:0^12345 1935701312 1224550582 reseed:1^12345 1935653041",
                    lcg::raw);
  CHECK(seeds_of(solve(problem)) == std::vector<lcg::Seed>{3'000'000'000});
}

TEST_CASE("every reseeding starts a place of its own, even one that changes nothing") {
  lcg::ReseededProblem problem(lcg::java);
  const lcg::Problem& first = problem.reseed({});
  CHECK(problem.is_reseeded());
  CHECK(&problem.reseed({1}) != &first);
  read_observations(problem, "reseed:10", lcg::raw, lcg::Base::hexadecimal);
  CHECK(problem.places().back().reseeding.addend == 16);
}

TEST_CASE("reseedings are read from text, and bad ones are refused") {
  lcg::ReseededProblem problem(lcg::java);
  read_observations(problem, "reseed:-5 1 2 reseed:7^0x10 3", lcg::bounded(6));
  REQUIRE(problem.places().size() == 2);
  CHECK(problem.places()[0].reseeding == lcg::Reseeding{-5, 0});
  CHECK(problem.places()[1].reseeding == lcg::Reseeding{7, 16});
  CHECK_FALSE(try_read_observations(problem, "reseed:x", lcg::raw));
}
