// The solver's small mechanisms, each against a plain version.
#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <vector>

#include "positions.hpp"

using namespace gridwit::mines;
using positions::Random;

TEST_CASE("a PodVector does what a std::vector does") {
  Random random(31);
  detail::PodVector<int> ours;
  std::vector<int> theirs;
  for (int step = 0; step < 3000; ++step) {
    const int item = random.below(10);
    const int count = random.below(70);
    switch (random.below(theirs.empty() ? 6 : 7)) {
      case 0:
        ours.resize(count, item);
        theirs.resize(static_cast<std::size_t>(count), item);
        break;
      case 1:
        ours.assign(count, item);
        theirs.assign(static_cast<std::size_t>(count), item);
        break;
      case 2:
        ours.erase(item);
        std::erase(theirs, item);
        break;
      case 3: ours = detail::PodVector<int>(ours); break;
      case 6:
        REQUIRE(ours.pop_back() == theirs.back());
        theirs.pop_back();
        break;
      default: theirs.push_back(ours.push_back(item));
    }
    REQUIRE(std::ranges::equal(ours, theirs));
  }
}

TEST_CASE("packed bounds allow just the counts that each clue allows") {
  Random random(32);
  int allowed = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    detail::ClueBounds bounds;
    detail::Nibbles all_mines = 0;
    detail::Nibbles all_covered = 0;
    detail::Nibbles completed = 0;
    bool fits = true;
    for (const int shift : {0, 4, 60}) {
      const int cells = 2 + random.below(7);
      const int need = 1 + random.below(cells - 1);
      const int covered = random.below(cells + 1);
      const int mines = random.below(covered + 1);
      bounds.add(
          {.cell_count = static_cast<std::uint8_t>(cells), .need = static_cast<std::int16_t>(need)},
          shift);
      all_mines |= detail::in_slot(mines, shift);
      all_covered |= detail::in_slot(covered, shift);
      completed |= covered == cells ? detail::slot_mask(shift) : 0;
      fits = fits && mines <= need && covered - mines <= cells - need;
    }
    REQUIRE(bounds.allows(all_mines, all_covered) == fits);
    REQUIRE(bounds.completed_by(all_covered) == completed);
    allowed += fits ? 1 : 0;
  }
  CHECK(allowed > 1000);
}

TEST_CASE("a BigFloat rounds as a double does, on both sides of each change of exponent") {
  Random random(33);
  for (int trial = 0; trial < 5000; ++trial) {
    const int exponent = 256 * (random.below(3) - 1);
    const double a = std::ldexp(random.unit(), exponent + random.below(80) - 40);
    const double b = std::ldexp(random.unit(), exponent + random.below(80) - 40);
    const detail::BigFloat big_a(a);
    const detail::BigFloat big_b(b);
    REQUIRE(static_cast<double>(big_a + big_b) == a + b);
    REQUIRE(static_cast<double>(big_a * big_b) == a * b);
    REQUIRE(static_cast<double>(big_a / big_b) == a / b);
  }
}

TEST_CASE("the pair rule settles what single clues cannot") {
  detail::Board board(read_view("4x2x2\nHHHH\nX23X"));
  board.apply_single_clues();
  CHECK(board.unknowns() == 4);
  board.apply_rules();
  CHECK(board[board.id_of({0, 0})].kind == detail::Kind::safe);
  CHECK(board[board.id_of({0, 3})].kind == detail::Kind::mine);
  CHECK(board.unknowns() == 2);
}

TEST_CASE("a call may use all its work, and not a step more") {
  Random random(34);
  const View view = positions::lattice(positions::tangled_field({11, 11}, random));
  detail::Budget budget;
  detail::Meter meter(budget);
  detail::Board board(view);
  board.apply_rules();
  detail::FieldCounter counter;
  REQUIRE(counter.run(board, meter) == detail::Count::exact);
  const std::uint64_t steps = meter.spent();
  CHECK(probabilities(view, {.limits = {.work = steps}}).exact);
  CHECK_FALSE(probabilities(view, {.limits = {.work = steps - 1}}).exact);
  CHECK(probabilities(view, {.limits = {.work = UINT64_MAX}}).exact);
  // Components that are still compiled cost the same again.
  counter.run(board, meter);
  CHECK(meter.spent() == 2 * steps);
}

TEST_CASE("a counter that has met one board is right about another with the same ids") {
  detail::Budget budget;
  detail::Meter meter(budget);
  detail::FieldCounter counter;
  for (const char* text : {"5x2x3\nHHH1H\nHHHHH", "6x2x3\nH1HHHH\nHHHHHH"}) {
    const View view = read_view(text);
    detail::Board board(view);
    board.apply_rules();
    REQUIRE(counter.run(board, meter) == detail::Count::exact);
    const Odds odds = probabilities(view);
    for (int column = 0; column < view.size().width; ++column) {
      CHECK(counter.chance(board.id_of({1, column})) == odds[{1, column}]);
    }
  }
}

TEST_CASE("the chance that just one of two cells of a group is a mine equals brute force") {
  Random random(35);
  int pairs = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const View view = positions::small_position(random, 12);
    const std::vector<Field> fields = reference::fields_that_fit(view);
    detail::Analysis analysis;
    REQUIRE_FALSE(analysis.run(view, {}));
    for (const detail::Component* component : analysis.counter.frontier().components) {
      for (const detail::Group& group : component->groups) {
        if (group.cells.size() < 2) continue;
        const Cell one = analysis.board.cell_of(group.cells.begin()[0]);
        const Cell other = analysis.board.cell_of(group.cells.begin()[1]);
        const auto count = std::ranges::count_if(fields, [&](const Field& field) {
          return field.has_mine(one) != field.has_mine(other);
        });
        CHECK(group.one_of_two * static_cast<double>(fields.size()) ==
              doctest::Approx(static_cast<double>(count)));
        ++pairs;
      }
    }
  }
  CHECK(pairs > 30);
}

TEST_CASE("min-fill eliminates a chain of clues from its ends, which adds no edge") {
  constexpr int length = 30;
  detail::Component chain;
  chain.clues.resize(length);
  for (int clue = 1; clue < length; ++clue) {
    detail::Group& group = chain.groups.push_back({});
    group.clues.push_back(clue - 1);
    group.clues.push_back(clue);
  }
  Random random(36);
  detail::Budget budget;
  detail::Meter meter(budget);
  detail::PodVector<int> ranks;
  REQUIRE(detail::MinFill(chain, random).rank(ranks, meter));
  for (int clue = 1; clue + 1 < length; ++clue) {
    CHECK((ranks[clue] < ranks[clue - 1] || ranks[clue] < ranks[clue + 1]));
  }
}
