#include "reference/no_guess.hpp"

#include <doctest/doctest.h>

#include <bit>
#include <map>

#include "positions.hpp"
#include "support/containing.hpp"

using namespace gridwit::mines;
using positions::error_of;
using test::Containing;

namespace {

constexpr std::array levels{Logic::single, Logic::pairs, Logic::full};

bool clears(const Field& field, Cell first, Logic logic) {
  return field.tile(first) == clue(0) && reference::Logician(field, first).clears(logic);
}

/// Every field of a small board that `logic` clears from the corner, with a count of zero.
std::map<std::string, int> all_cleared(const Deal& deal, Logic logic) {
  std::map<std::string, int> fields;
  for (unsigned mines = 0; mines >> deal.size.area() == 0; ++mines) {
    if (std::popcount(mines) != deal.mines) continue;
    Field field(deal.size);
    for (const Cell cell : Cells(deal.size)) {
      if ((mines >> deal.size.index_of(cell) & 1U) != 0) field.add_mine(cell);
    }
    if (clears(field, {}, logic)) fields[write_field(field)] = 0;
  }
  return fields;
}

}  // namespace

TEST_CASE("a separate solver clears every generated field with the logic that was allowed") {
  gridwit::Random random(1);
  std::map<Origin, int> origins;
  for (int round = 0; round < 300; ++round) {
    const Size size{5 + random.below(12), 5 + random.below(6)};
    const Cell first{random.below(size.height), random.below(size.width)};
    const Deal deal{size, random.below(size.area() - 9), random()};
    const Logic logic = levels.at(random.below(levels.size()));
    CAPTURE(round);
    const auto found =
        try_no_guess_field(deal, first, {.logic = logic, .limits = {.work = 20'000'000}});
    if (found && *found) {
      ++origins[(*found)->origin];
      CHECK((*found)->field.mines() == deal.mines);
      CHECK(clears((*found)->field, first, logic));
    }
  }
  CHECK(origins[Origin::uniform] > 50);
  CHECK(origins[Origin::uniform] + origins[Origin::repaired] > 290);
  CHECK(origins[Origin::repaired] > 50);
}

TEST_CASE("a field that must need its logic stops the level below") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const std::size_t level : {1U, 2U}) {
      const Deal deal{{12, 10}, seed % 2 == 0 ? 20 : 50, seed};
      const Field field = no_guess_field(deal, {5, 5}, {levels.at(level), true}).value().field;
      CHECK(clears(field, {5, 5}, levels.at(level)));
      CHECK_FALSE(clears(field, {5, 5}, levels.at(level - 1)));
    }
  }
}

TEST_CASE("uniform fields are all those that logic clears, each as often") {
  constexpr int each = 30;
  for (const Logic logic : levels) {
    Deal deal{{4, 4}, 3};
    std::map<std::string, int> counts = all_cleared(deal, logic);
    const std::size_t fields = counts.size();
    for (; deal.seed < each * fields; ++deal.seed) {
      const NoGuessField found = no_guess_field(deal, {}, {logic}).value();
      REQUIRE(found.origin == Origin::uniform);
      ++counts[write_field(found.field)];
    }
    CHECK(counts.size() == fields);
    double chi_square = 0;
    for (const auto& [field, count] : counts) {
      CHECK(count > 0);
      chi_square += (count - each) * (count - each) / double{each};
    }
    CHECK(chi_square < 1.5 * static_cast<double>(fields));
  }
}

TEST_CASE("a small board is refused just when it has no such field") {
  for (const Size size : {Size{2, 5}, Size{3, 3}, Size{6, 1}}) {
    for (int mines = 0; mines <= size.area() - 4; ++mines) {
      for (const Logic logic : levels) {
        const auto found = try_no_guess_field({size, mines}, {}, {logic});
        CHECK(found.has_value() == !all_cleared({size, mines}, logic).empty());
      }
    }
  }
  CHECK(error_of([] {
          return no_guess_field({{2, 9}, 3}, {});
        }) ==
        "no field of 2x9 with 3 mines and a zero at row 0, column 0 can be cleared by full logic");
}

TEST_CASE("dense fields are repaired, and are not blocks") {
  double clustering = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const NoGuessField found = no_guess_field({{30, 16}, 240, seed}, {8, 15}).value();
    CHECK(found.origin == Origin::repaired);
    CHECK(measure(found.field).three_bv > 170);
    clustering += measure(found.field).clustering / 20;
  }
  CHECK(clustering < 0.15);
}

TEST_CASE("a seed gives the same field on every platform") {
  CHECK(write_field(no_guess_field({{8, 4}, 6, 1}, {1, 1}).value().field) ==
        "8x4x6\n.....**.\n........\n....*...\n*.*..*..\n");
  CHECK(write_field(no_guess_field({{12, 6}, 34, 1}, {1, 1}).value().field) ==
        "12x6x34\n...*..*.....\n....*.**..**\n....*...*..*\n***.*...****\n*..**.*.****\n*..*..*****"
        "*\n");
}

TEST_CASE("at a limit the generator gives no field, and it refuses a request that cannot be met") {
  CHECK_FALSE(no_guess_field({{30, 16}, 200}, {}, {.limits = {.work = 1000}}));
  CHECK_FALSE(no_guess_field({{2, 100}, 31}, {}, {.limits = {.work = 1'000'000}}));
  CHECK_FALSE(no_guess_field({{30, 16}, 200}, {},
                             {.origin = Origin::uniform, .limits = {.work = 5'000'000}}));
  CHECK(no_guess_field({{30, 16}, 20}, {}, {.origin = Origin::repaired})->origin ==
        Origin::repaired);
  CHECK(error_of([] {
          return no_guess_field({{5, 5}, 17}, {2, 2});
        }) == Containing{"from 0 to 16"});
  CHECK(error_of([] { return no_guess_field({{5, 5}, 1}, {-1, 2}); }) == Containing{"first cell"});
  CHECK(error_of([] { return no_guess_field({{0, 5}, 1}, {}); }) == Containing{"each side"});
}
