#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <functional>

#include "positions.hpp"
#include "support/containing.hpp"

using namespace gridwit::mines;
using gridwit::Random;
using test::Containing;

namespace {

/// Empty if no field fits.
std::vector<double> brute_force(const ConstraintSet& set, std::optional<double> density) {
  std::vector<std::pair<unsigned, int>> masks;
  for (const auto& [cells, mines] : set.constraints) {
    masks.emplace_back(0, mines);
    for (const int cell : cells) masks.back().first |= 1U << cell;
  }
  std::vector<double> chances(static_cast<std::size_t>(set.cells));
  double all = 0;
  for (unsigned field = 0; field >> set.cells == 0; ++field) {
    const auto is_met = [&](auto mask) { return std::popcount(field & mask.first) == mask.second; };
    if ((density || std::popcount(field) == set.mines) && std::ranges::all_of(masks, is_met)) {
      const double weight = density ? std::pow(*density / (1 - *density), std::popcount(field)) : 1;
      all += weight;
      for (unsigned cell = 0; cell < chances.size(); ++cell)
        chances[cell] += weight * (field >> cell & 1U);
    }
  }
  for (double& chance : chances) chance /= all;
  return all > 0 ? chances : std::vector<double>();
}

/// Some cells of a random field are open, on a board where `touch` says which are neighbours.
ConstraintSet position_on(int cells, const std::function<bool(int, int)>& touch, Random& random) {
  const auto a_quarter = [&] {
    const std::uint64_t half = random();
    return static_cast<unsigned>((half & random()) >> (64 - cells));
  };
  const unsigned field = a_quarter(), open = a_quarter() & ~field;
  ConstraintSet set{cells, std::popcount(field)};
  for (int cell = 0; cell < cells; ++cell) {
    if ((open >> cell & 1U) == 0) continue;
    set.constraints.push_back({{cell}, 0});
    Constraint& clue = set.constraints.emplace_back();
    for (int other = 0; other < cells; ++other) {
      if (other != cell && touch(cell, other)) {
        clue.cells.push_back(other);
        clue.mines += static_cast<int>(field >> other & 1U);
      }
    }
  }
  // Now and then one number is wrong.
  if (!set.constraints.empty() && random.below(5) == 0) {
    set.constraints.back().mines /= 2;
  }
  return set;
}

void check_against_brute_force(int cells, const std::function<bool(int, int)>& touch) {
  Random random(static_cast<unsigned>(cells));
  for (int round = 0; round < 60; ++round) {
    const ConstraintSet set = position_on(cells, touch, random);
    const auto density = round % 3 == 0 ? std::optional(0.3) : std::nullopt;
    const std::vector<double> expected = brute_force(set, density);
    const auto found = try_probabilities(set, {density});
    REQUIRE(found.has_value() == !expected.empty());
    for (std::size_t cell = 0; cell < expected.size(); ++cell) {
      const ConstraintOdds& odds = found->value();
      CHECK(odds.chances[cell] == doctest::Approx(expected[cell]).epsilon(1e-9));
      CHECK((std::ranges::count(odds.safe, int(cell)) == 1) == (expected[cell] == 0));
      CHECK((std::ranges::count(odds.certain_mines, int(cell)) == 1) == (expected[cell] == 1));
    }
  }
}

}  // namespace

TEST_CASE("a hexagonal board has the odds of brute force") {
  check_against_brute_force(16, [](int one, int other) {
    const int q = one % 4 - other % 4, r = one / 4 - other / 4;
    return std::max({std::abs(q), std::abs(r), std::abs(q + r)}) == 1;
  });
}

TEST_CASE("a wrapped board has the odds of brute force") {
  check_against_brute_force(16, [](int one, int other) {
    return std::abs(one % 4 - other % 4) != 2 && std::abs(one / 4 - other / 4) != 2;
  });
}

TEST_CASE("a board of three dimensions has the odds of brute force") {
  check_against_brute_force(18, [](int one, int other) {
    return std::abs(one % 3 - other % 3) < 2 && std::abs(one / 3 % 3 - other / 3 % 3) < 2;
  });
}

TEST_CASE("constraints with no shape at all have the odds of brute force") {
  Random random(1);
  check_against_brute_force(17, [&](int, int) { return random.below(3) > 0; });
}

TEST_CASE("a square board has the same odds as constraints, by either compiler") {
  Random random(2);
  const View view = reference::scattered_view(random_field({{12, 8}, 28, 1}), 0.4, random);
  ConstraintSet set{view.size().area(), view.mines()};
  for (const Cell cell : Cells(view.size())) {
    if (!is_open(view[cell])) continue;
    set.constraints.push_back({{view.size().index_of(cell)}, 0});
    Constraint& clue = set.constraints.emplace_back(Constraint{{}, number_on(view[cell])});
    for (const Cell next : Neighbours(view.size(), cell)) {
      clue.cells.push_back(view.size().index_of(next));
    }
  }
  // The total as one more constraint is too wide for the square grid's compiler.
  ConstraintSet wide = set;
  Constraint& total = wide.constraints.emplace_back(Constraint{{}, 28});
  for (int cell = 0; cell < set.cells; ++cell) total.cells.push_back(cell);
  const Odds expected = probabilities(view);
  for (const auto& odds : {probabilities(set), probabilities(wide, {.density = 0.5})}) {
    for (const Cell cell : Cells(view.size())) {
      CHECK(odds.value().chances.at(static_cast<std::size_t>(view.size().index_of(cell))) ==
            doctest::Approx(expected[cell]));
    }
  }
  CHECK_FALSE(probabilities(set, {.limits = {.work = 10}}));
  CHECK_FALSE(probabilities(wide, {.limits = {.work = 100'000}}));
}

TEST_CASE("each fault in a set of constraints has its own message") {
  const auto error = [](const ConstraintSet& set) {
    return positions::error_of([&] { return probabilities(set); });
  };
  CHECK(error({3}) == Containing{"give it, or a density"});
  CHECK(error({-1, 0}) == Containing{"from 0 to 1000000"});
  CHECK(error({3, 4}) == "4 mines cannot fit on 3 cells");
  CHECK(error({3, 1, {{{0}, 0}, {{1, 3}, 1}}}) == Containing{"constraint 1 names cell 3, but"});
  CHECK(error({3, 1, {{{1, 1}, 1}}}) == "constraint 0 names cell 1 twice");
  CHECK(error({3, 1, {{{1}, 2}}}) == Containing{"constraint 0 puts 2 mines on 1"});
  CHECK(error({3, 1, {{{0, 1}, 1}, {{1, 2}, 1}, {{0, 2}, 1}}}) == Containing{"contradict"});
  CHECK(error({3, 3, {{{0, 1}, 1}}}) == "no field with a total of 3 mines fits the constraints");
  CHECK(error({0, 0}) == "no error");
}
