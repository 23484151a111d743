#include <algorithm>
#include <vector>

#include "samples.hpp"

using namespace seeded_test;

TEST_CASE("every kernel keeps and counts as a loop over the fields does") {
  Random random(2);
  for (const Size size : {Size{1, 9}, Size{2, 40}, Size{31, 5}, contest_size, Size{45, 23}}) {
    const int mines = size.area() / 3;
    std::vector<Candidates> by_kernel;
    std::vector<lcg::Seed> seeds;
    std::vector<Field> fields;
    for (lcg::Seed seed = 1; seed <= 600; ++seed) {
      fields.push_back(*naive::lay<CrazyRule>(lcg::minstd, seed, size, mines));
      seeds.push_back(seed);
    }
    for (const Kernel kernel : supported_kernels()) {
      by_kernel.emplace_back(seeded_fields(lcg::minstd, size, mines, kernel), seeds);
    }

    // Each cell in turn, from the whole list, so that every place in a word is met.
    for (const Cell cell : Cells(size)) {
      const Tile tile = fields[random.below(fields.size())].tile(cell);
      std::vector<lcg::Seed> expected = seeds;
      std::erase_if(expected, [&](lcg::Seed seed) { return fields[seed - 1].tile(cell) != tile; });
      const Cell other = size.cell_at(random.below(size.area()));
      const auto expected_mines = std::ranges::count_if(
          expected, [&](lcg::Seed seed) { return fields[seed - 1].has_mine(other); });
      for (Candidates candidates : by_kernel) {
        candidates.keep(cell, tile);
        REQUIRE(candidates.seeds() == expected);
        REQUIRE(candidates.mine_count(other) == expected_mines);
      }
    }

    Grid<int> expected(size);
    for (const Field& field : fields) {
      for (const Cell cell : Cells(size)) {
        expected[cell] += static_cast<int>(field.has_mine(cell));
      }
    }
    for (const Candidates& candidates : by_kernel) {
      CHECK(candidates.mine_counts() == expected);
    }
  }
}

TEST_CASE("counts do not overflow when every field has the same mines") {
  const std::vector<lcg::Seed> seeds(1000, 5);
  for (const Kernel kernel : supported_kernels()) {
    const Candidates candidates(seeded_fields(lcg::minstd, {4, 4}, 16, kernel), seeds);
    CHECK(candidates.mine_counts() == Grid<int>({4, 4}, 1000));
  }
}

TEST_CASE("a position narrows the contest's seeds to one, and a flag counts as a mine") {
  const SeededFields fields = seeded_fields(lcg::minstd, contest_size, 137);
  Random random(3);
  View view = naive::random_view(fields.field(5253), {.open = 12}, random);
  Candidates candidates(fields, contest_seeds);
  CHECK(candidates.count() == 9901);
  candidates.keep(view);
  CHECK(candidates.seeds() == std::vector<lcg::Seed>{5253});

  candidates.keep({0, 0}, Tile::flag);
  CHECK(candidates.count() == 1);
  candidates.keep({0, 1}, Tile::flag);
  CHECK(candidates.empty());
  CHECK_THROWS_AS(candidates.keep(View({16, 30})), InputError);
}

TEST_CASE("seeds that lay no field are left out, and too many seeds are refused") {
  CHECK(Candidates(seeded_fields(lcg::randu, contest_size, 150), lcg::SeedRange{1, 3}).empty());
  CHECK_THROWS_AS(Candidates(seeded_fields(lcg::minstd, contest_size, 150), all_seeds), InputError);
}
