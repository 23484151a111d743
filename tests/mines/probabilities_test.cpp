#include <doctest/doctest.h>

#include <cmath>
#include <fstream>
#include <gridwit/mines/count.hpp>
#include <gridwit/mines/outcomes.hpp>
#include <map>
#include <numeric>

#include "positions.hpp"
#include "support/containing.hpp"
#include "support/environment.hpp"

using namespace gridwit::mines;
using positions::error_of;
using positions::Random;
using test::Containing;

namespace {

/// For each cell, the chance of each tile, by brute force.
Grid<std::array<double, 12>> tile_chances(const View& view, std::optional<double> density) {
  Grid<std::array<double, 12>> chances(view.size());
  const std::vector<Field> fields = reference::fields_that_fit(view);
  const auto weight_of = [&](const Field& field) {
    return density ? std::pow(*density / (1 - *density), field.mines()) : 1;
  };
  double total = 0;
  for (const Field& field : fields) {
    total += weight_of(field);
  }
  for (const Field& field : fields) {
    for (const Cell cell : Cells(view.size())) {
      chances[cell][static_cast<std::size_t>(field.tile(cell))] += weight_of(field) / total;
    }
  }
  return chances;
}

void check_against_brute_force(const View& view, std::optional<double> density, Random& random) {
  INFO(write_view(view));
  const auto expected = tile_chances(view, density);
  const Odds odds = probabilities(view, {density});
  std::vector<Cell> safe;
  std::vector<Cell> certain_mines;
  double worst = 0;
  for (const Cell cell : Cells(view.size())) {
    worst = std::max(worst, std::abs(odds[cell] - expected[cell].back()));
    if (view[cell] == Tile::hidden && expected[cell].back() == 0) {
      safe.push_back(cell);
    } else if (view[cell] == Tile::hidden &&
               std::accumulate(expected[cell].begin(), expected[cell].end() - 1, 0.0) == 0) {
      certain_mines.push_back(cell);
    }
  }
  const Cell asked = view.size().cell_at(random.below(view.size().area()));
  const Outcomes shown = outcomes(view, asked, {density}).value();
  for (std::size_t number = 0; number < shown.number.size(); ++number) {
    worst = std::max(worst, std::abs(shown.number[number] - expected[asked][number]));
  }
  CHECK(worst < 1e-11);
  CHECK(odds.exact);
  CHECK(odds.safe == safe);
  CHECK(odds.certain_mines == certain_mines);
}

/// How far the chances are from adding up to each clue, and to the total.
double worst_imbalance(const View& view, const Odds& odds) {
  double worst = std::abs(std::accumulate(odds.chances.begin(), odds.chances.end(), 0.0) -
                          view.mines().value());
  for (const Cell cell : Cells(view.size())) {
    if (is_open(view[cell])) {
      double around = 0;
      for (const Cell next : Neighbours(view.size(), cell)) {
        around += odds[next];
      }
      worst = std::max(worst, std::abs(around - number_on(view[cell])));
    }
  }
  return worst;
}

bool fits(const Field& field, const View& view) {
  bool fitting = field.mines() == view.mines();
  for (const Cell cell : Cells(view.size())) {
    fitting &= !is_open(view[cell]) || view[cell] == field.tile(cell);
  }
  return fitting;
}

}  // namespace

TEST_CASE("chances, certain cells, numbers and counts equal brute force") {
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const View view = positions::small_position(random, 15);
    check_against_brute_force(view, {}, random);
    CHECK(count_fields(view).value() == reference::fields_that_fit(view).size());
  }
}

TEST_CASE("so do the chances under a density") {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    View view = positions::small_position(random, 11);
    view.set_mines({});
    check_against_brute_force(view, 0.05 + 0.9 * random.unit(), random);
  }
}

TEST_CASE("a position is refused exactly when no field fits it") {
  Random random(3);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    View view = positions::small_position(random, 12);
    view[view.size().cell_at(random.below(view.size().area()))] = clue(random.below(4));
    INFO(write_view(view));
    const bool failed = error_of([&] { return probabilities(view); }) != "no error";
    CHECK(failed == reference::fields_that_fit(view).empty());
    refused += failed ? 1 : 0;
  }
  CHECK(refused > 200);
}

TEST_CASE("an impossible position's error gives the cause") {
  const auto error = [](const char* text) {
    return error_of([&] { return probabilities(read_view(text)); });
  };
  CHECK(error("3x2x1\nHHH\n4HH") == "the clues contradict each other at row 1, column 0");
  CHECK(error("3x2x3\nHHH\n1H0") == Containing{"no field with a total of 3 mines"});
  CHECK(error("3x2x2\nFFH\n1HH") == Containing{"a flag is wrong"});
  CHECK(error("3x2x2\nHHF\n4HH") == "the clues contradict each other at row 1, column 0");
  CHECK(error("1H\nHH") == Containing{"the number of mines is not known"});
  CHECK(error_of([] { return probabilities(View({2, 2}), {1.0}); }) == Containing{"density"});
}

TEST_CASE("a try_ call returns what the plain one would return or throw") {
  Random random(9);
  for (int trial = 0; trial < 300; ++trial) {
    View view = positions::small_position(random, 12);
    view[view.size().cell_at(random.below(view.size().area()))] = clue(random.below(4));
    const auto odds = try_probabilities(view);
    const auto move = try_choose(view);
    CHECK(error_of([&] { return probabilities(view); }) ==
          (odds ? "no error" : odds.error().what()));
    CHECK(error_of([&] { return choose(view); }) == (move ? "no error" : move.error().what()));
    CHECK((!odds || move.has_value() != odds->won()));
  }
}

TEST_CASE("a wide tangle is counted exactly, the same from any side") {
  Random random(4);
  const Field field = positions::tangled_field({15, 13}, random);
  const View view = positions::lattice(field);
  View turned({13, 15}, view.mines());
  for (const Cell cell : Cells(view.size())) {
    turned[{14 - cell.column, cell.row}] = view[cell];
  }
  const Odds odds = probabilities(view);
  REQUIRE(odds.exact);
  CHECK(worst_imbalance(view, odds) < 1e-9);
  CHECK(count_fields(view).value() == count_fields(turned).value());
  const std::vector<Field> samples = sample_fields(view, {.count = 3}).value();
  CHECK(std::ranges::all_of(samples, [&](const Field& sample) { return fits(sample, view); }));
}

TEST_CASE("in a tangle, the chance of each number is its share of the fields") {
  Random random(10);
  View view = positions::lattice(positions::tangled_field({13, 13}, random));
  const Cell asked{6, 6};
  const Outcomes shown = outcomes(view, asked).value();
  const auto fields = count_fields(view).value().convert_to<double>();
  for (int number = 0; number <= 4; ++number) {
    view[asked] = clue(number);
    const double share =
        try_probabilities(view) ? count_fields(view).value().convert_to<double>() / fields : 0;
    CHECK(shown.number[static_cast<std::size_t>(number)] == doctest::Approx(share));
  }
}

TEST_CASE("a small component is counted, though a tangle above it takes all the work") {
  Random random(11);
  const View tangle = positions::lattice(positions::tangled_field({21, 21}, random));
  View small_part({21, 26});
  small_part[{24, 5}] = clue(1);
  small_part[{24, 6}] = clue(3);
  View both = small_part;
  for (const Cell cell : Cells(tangle.size())) {
    both[cell] = tangle[cell];
  }
  const Odds odds = probabilities(both, {.density = 0.2, .limits = {.work = 100'000}});
  CHECK_FALSE(odds.exact);
  CHECK(odds[{23, 5}] == doctest::Approx(probabilities(small_part, {0.2})[{23, 5}]).epsilon(1e-9));
}

TEST_CASE("a request to stop cuts short a count that has work to spare, and then the estimate") {
  Random random(12);
  gridwit::StopSource source;
  source.request_stop();
  const View view = positions::lattice(positions::tangled_field({21, 21}, random));
  CHECK_FALSE(probabilities(view, {.limits = {.stop = source.get_token()}}).exact);
  const Odds hasty = probabilities(view, {.limits = {.work = 0, .stop = source.get_token()}});
  CHECK(worst_imbalance(view, hasty) >
        worst_imbalance(view, probabilities(view, {{}, {.work = 0}})));
}

TEST_CASE("nothing overflows or underflows at 250x250") {
  Random random(5);
  const Field field = random_field({{250, 250}, 12'500, 5});
  const View view = reference::scattered_view(field, 0.02, random);
  const Odds odds = probabilities(view);
  CHECK(odds.exact);
  CHECK(worst_imbalance(view, odds) < 1e-6);
  CHECK(std::ranges::none_of(odds.safe, [&](Cell cell) { return field.has_mine(cell); }));
  CHECK(count_fields(View({100, 100}, 2)).value() == 49'995'000);
}

TEST_CASE("a chance too small for a double is still not called certain") {
  using detail::BigFloat;
  BigFloat rare(1);
  for (int link = 0; link < 1000; ++link) {
    rare = rare * BigFloat(1e-9);
  }
  CHECK(rare.log() == doctest::Approx(-9000 * std::log(10)));
  CHECK(detail::chance_from(rare, BigFloat(1)) > 0);
  CHECK(detail::chance_from(BigFloat(1), rare) < 1);
  CHECK(static_cast<double>((rare + rare) / rare) == 2);
}

TEST_CASE("past a limit the answer is a marked estimate, and a fair one") {
  Random random(6);
  const Field field = positions::tangled_field({13, 13}, random);
  const View view = positions::lattice(field);
  const Odds exact = probabilities(view);
  const gridwit::Limits tight{.work = 1000};
  const Odds estimate = probabilities(view, {.limits = tight});
  CHECK(exact.exact);
  CHECK_FALSE(estimate.exact);
  double total_error = 0;
  for (const Cell cell : Cells(view.size())) {
    total_error += std::abs(estimate[cell] - exact[cell]);
  }
  CHECK(total_error / view.size().area() < 0.02);
  CHECK(std::ranges::includes(exact.safe, estimate.safe));
  CHECK(std::ranges::includes(exact.certain_mines, estimate.certain_mines));
  CHECK_FALSE(outcomes(view, {0, 0}, {.limits = tight}));
  CHECK_FALSE(sample_fields(view, {.limits = tight}));
  CHECK_FALSE(count_fields(view, {.limits = tight}));
}

TEST_CASE("a hopeless tangle ends with an estimate under the default limits") {
  Random random(7);
  const View view = positions::lattice(positions::tangled_field({61, 61}, random));
  const Odds odds = probabilities(view);
  CHECK_FALSE(odds.exact);
  CHECK(worst_imbalance(view, odds) < 1.5);  // Of some 1,250 mines in all.
}

TEST_CASE("samples are uniform over the fields that fit") {
  const View view = read_view("6x3x4\n1HHH2H\nHH2HHH\nHHHHHH");
  const std::size_t fields = reference::fields_that_fit(view).size();
  constexpr std::size_t draws_each = 100;
  std::map<std::string, double> seen;
  const auto samples = sample_fields(view, {.count = fields * draws_each, .seed = 8}).value();
  for (const Field& field : samples) {
    ++seen[fits(field, view) ? write_mbf(field) : "misfit"];
  }
  double chi_squared = 0;
  for (const auto& [field, count] : seen) {
    chi_squared += (count - draws_each) * (count - draws_each) / draws_each;
  }
  CHECK(seen.size() == fields);
  CHECK_FALSE(seen.contains("misfit"));
  CHECK(chi_squared < static_cast<double>(fields) + 4 * std::sqrt(2 * fields));
}

TEST_CASE("chances match JSMinesweeper's to six places") {
  for (const std::string name :
       {"beginner", "expert", "dense", "scattered60", "scattered100", "scattered140", "large"}) {
    const auto position = test::data_path("minesweeper/" + name + "-0.mine");
    const auto answers = test::data_path("minesweeper/" + name + "-0.odds");
    if (!position || !answers) {
      return;
    }
    std::ifstream position_file(*position);
    std::ifstream answers_file(*answers);
    const Odds odds = probabilities(read_view(position_file));
    double worst = 0;
    for (const double chance : odds.chances) {
      double expected = -1;
      answers_file >> expected;
      worst = std::max(worst, std::abs(chance - expected));
    }
    INFO(name);
    CHECK(odds.exact);
    CHECK(worst < 0.51e-6);
  }
}

TEST_CASE("a position is won when every hidden cell is a mine") {
  CHECK(probabilities(read_view("2x2x1\n11\n1H")).won());
  CHECK_FALSE(probabilities(read_view("3x1x1\n1HH")).won());
  CHECK(probabilities(read_view("2x2x1\n1H\nHH")).in_doubt == 3);
}

TEST_CASE("an estimate is never nearly sure of the opposite of the truth") {
  gridwit::Random random(5);
  int estimates = 0;
  for (int round = 0; round < 600; ++round) {
    const Field field = random_field({{10, 7}, 8 + random.below(20), random()});
    const View view = reference::scattered_view(field, 0.2 + 0.4 * random.unit(), random);
    const Odds estimate = probabilities(view, {.limits = {.work = 1}}), exact = probabilities(view);
    estimates += estimate.exact ? 0 : 1;
    double worst = 0;
    for (const Cell cell : Cells(view.size())) {
      worst = std::max(worst, std::abs(estimate[cell] - exact[cell]));
    }
    CHECK(worst < 0.97);
  }
  CHECK(estimates > 300);
}

TEST_CASE("refining an estimate brings it nearer the truth, and proves only what is true") {
  gridwit::Random random(3);
  const View view = reference::scattered_view(random_field({{30, 16}, 150, 1}), 0.35, random);
  const Odds exact = probabilities(view), rough = probabilities(view, {.limits = {.work = 1}});
  const Odds refined = refine(view, rough);
  const auto error_in = [&](const Odds& odds) {
    double sum = 0;
    for (const Cell cell : Cells(view.size())) {
      sum += std::abs(odds[cell] - exact[cell]);
    }
    return sum;
  };
  CHECK(error_in(refined) < error_in(rough) / 4);
  CHECK_FALSE(refined.exact);
  CHECK(refined.safe.size() + refined.certain_mines.size() >
        rough.safe.size() + rough.certain_mines.size());
  CHECK(std::ranges::includes(exact.safe, refined.safe));
  CHECK(std::ranges::includes(exact.certain_mines, refined.certain_mines));
  CHECK(refine(view, exact).chances == exact.chances);
  CHECK(refine(view, rough, {.limits = {.work = 1}}).chances == rough.chances);
}

TEST_CASE("a limit on time lifts the default limit on work") {
  detail::Budget budget;
  constexpr detail::Steps steps = 3'000'000'000;
  detail::Meter plain = detail::meter_for(budget, {});
  detail::Meter timed = detail::meter_for(budget, {.time = std::chrono::hours(1)});
  CHECK_FALSE(detail::spend(plain, steps));
  CHECK(detail::spend(timed, steps));
  CHECK_FALSE(detail::spend(timed, 10 * steps));
}

TEST_CASE("wrong flags are those on cells that the clues prove safe") {
  const View view = read_view("4x2x1\nFHFH\n11HF");
  CHECK(wrong_flags(view, probabilities(without_flags(view))) == std::vector<Cell>{{0, 2}, {1, 3}});
}
