#include <fstream>
#include <random>
#include <string>

#include "samples.hpp"
#include "support/environment.hpp"

using namespace seeded_test;

static_assert(RemainderRule<CrazyRule> && RemainderRule<WindowsXpRule>);
static_assert(PlacementRule<DiagonalRule> && !RemainderRule<DiagonalRule>);
static_assert(!PlacementRule<int>);

namespace {

template <class Rule>
void check_fields_of(const lcg::Generator& generator, Random& random) {
  for (const Size size : {Size{1, 1}, Size{1, 7}, Size{9, 9}, contest_size, Size{67, 35}}) {
    const int mines = random.below(size.area() / 2 + 2);
    const lcg::Seed seed = random() >> random.below(64U);
    const auto expected = naive::lay<Rule>(generator, seed, size, mines);
    for (const Kernel kernel : supported_kernels()) {
      INFO(generator.name, " seed ", seed, " ", to_string(size), " ", name_of(kernel));
      const SeededFields fields = seeded_fields<Rule>(generator, size, mines, kernel);
      if (expected) {
        CHECK(fields.field(seed) == *expected);
      } else {
        CHECK_THROWS_AS((void)fields.field(seed), InputError);
      }
    }
  }
}

}  // namespace

TEST_CASE("every kernel lays the fields of the plain loop, for every preset and rule") {
  Random random(1);
  std::vector<lcg::Generator> generators(lcg::presets.begin(), lcg::presets.end());
  for (const std::uint64_t modulus : {233280ULL, 2147483647ULL, 2147483659ULL, 4294967291ULL}) {
    generators.push_back({.recurrence = {random(), random(), lcg::Modulus(modulus)}});
  }
  for (const lcg::Generator& generator : generators) {
    check_fields_of<CrazyRule>(generator, random);
    check_fields_of<WindowsXpRule>(generator, random);
    check_fields_of<DiagonalRule>(generator, random);
  }
}

TEST_CASE("the contest's fields follow its statement, with the standard's generator") {
  std::minstd_rand engine(777);  // NOLINT(bugprone-random-generator-seed)
  Field expected(contest_size);
  while (expected.mines() < 200) {
    const auto value = engine();
    expected.add_mine({static_cast<int>(value / 30 % 16), static_cast<int>(value % 30)});
  }
  const SeededFields fields = seeded_fields(lcg::minstd, contest_size, 200);
  CHECK(fields.field(777) == expected);
  CHECK(lcg::minstd.recurrence(fields.state_after(777)) == engine());
}

TEST_CASE("Windows XP draws the column and then the row") {
  // From seed 1, Microsoft's rand() gives 41, 18467, 6334 and 26500.
  const Field field = seeded_fields<WindowsXpRule>(lcg::msvc, contest_size, 2).field(1);
  CHECK(field.has_mine({18467 % 16, 41 % 30}));
  CHECK(field.has_mine({26500 % 16, 6334 % 30}));
}

TEST_CASE("seed 5253 lays the contest's sample field") {
  const auto path = test::data_path("crazy-minesweeper-sample.txt");
  if (!path) return;
  const Field field = seeded_fields(lcg::minstd, contest_size, 137).field(5253);
  std::ifstream sample(*path);
  for (const Cell cell : Cells(contest_size)) {
    char letter = 0;
    sample >> letter;
    REQUIRE(field.tile(cell) == (letter == 'X' ? Tile::mine : clue(letter - '0')));
  }
}

TEST_CASE("fields that cannot be laid are refused, not looped on") {
  CHECK_THROWS_AS((void)seeded_fields(lcg::minstd, {3, 3}, 10), InputError);
  CHECK_THROWS_AS((void)seeded_fields(lcg::minstd, {3, 3}, -1), InputError);
  CHECK_THROWS_AS((void)seeded_fields(lcg::minstd, {0, 3}, 0), InputError);
  CHECK_THROWS_WITH((void)seeded_fields(lcg::randu, contest_size, 150).field(1),
                    "from seed 1, randu never names 150 different cells of a 30x16 board");
}
