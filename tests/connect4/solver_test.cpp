#include <doctest/doctest.h>

#include <fstream>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/solver.hpp>
#include <gridwit/connect4/weights/7x6.hpp>
#include <unordered_set>

#include "reference/connect4.hpp"
#include "support/environment.hpp"

namespace solver_test {

using namespace gridwit;
using namespace gridwit::connect4;

template <Geometry G>
std::vector<BasicSolver<G>> solver_for_each_kernel(const G& geometry) {
  std::vector<BasicSolver<G>> solvers;
  for (const Kernel kernel : supported_kernels()) {
    solvers.emplace_back(SolverOptions{.table_mib = 1, .kernel = kernel}, geometry);
  }
  return solvers;
}

// Checks every position that play reaches from `start`. The solvers keep their tables, so each
// proof is offered to all the similar positions after it: one that claims too much shows up here.
template <Geometry G>
void check_all_from(const BasicPosition<G>& start, std::vector<BasicSolver<G>>& solvers) {
  reference::Connect4::Memory memory;
  std::unordered_set<std::string> seen;
  std::vector<BasicPosition<G>> waiting{start};
  while (!waiting.empty()) {
    const BasicPosition<G> position = waiting.back();
    waiting.pop_back();
    const reference::Connect4 plain(position);
    if (position.is_over() || !seen.insert(plain.grid()).second) {
      continue;
    }
    if (solvers[seen.size() % solvers.size()].solve(position) != plain.score(memory)) {
      FAIL("wrong score for ", to_string(position.size()), " ", to_state(position));
    }
    for (const Column column : position.legal_moves()) {
      waiting.push_back(position.after(column));
    }
  }
  CHECK_FALSE(seen.empty());
}

template <Geometry G>
void check_endings(const G& geometry, int empty, int count) {
  auto solvers = solver_for_each_kernel(geometry);
  Random random(7);
  for (int round = 0; round < count; ++round) {
    check_all_from(reference::quiet_position(geometry, empty, random), solvers);
  }
}

TEST_CASE("Every position of the 4x4 board gets the naive solver's score") {
  check_endings(DynamicGeometry<>({4, 4}), 16, 1);
}

TEST_CASE("Endings of larger boards get the naive solver's score, odd heights included") {
  check_endings(FixedGeometry<7, 6>{}, 12, 12);
  check_endings(FixedGeometry<12, 10, 5>{}, 11, 10);
  for (const Size size : {Size{5, 4}, Size{4, 5}, Size{5, 5}, Size{6, 7}, Size{9, 5}, Size{9, 7},
                          Size{9, 8}, Size{4, 23}, Size{17, 4}}) {
    check_endings(DynamicGeometry<>(size), 11, 5);
  }
}

TEST_CASE("Empty boards have their published values") {
  const auto score = [](Size size) {
    const DynamicGeometry<> geometry(size);
    return BasicSolver({.table_mib = 4}, geometry).solve(BasicPosition(geometry));
  };
  CHECK(score({5, 4}) == 0);
  CHECK(score({4, 6}) == 0);
  CHECK(score({5, 5}) == 0);
  CHECK(score({6, 4}) == -1);  // the second player wins on move 24
}

template <Geometry G>
void check_set(BasicSolver<G>& solver, const G& geometry, const std::string& name,
               FirstColumn first, int count) {
  const auto path = test::data_path("connect4/" + name);
  if (!path) {
    return;
  }
  std::ifstream file(*path);
  std::string moves;
  for (int score = 0; count > 0 && file >> moves >> score; --count) {
    CAPTURE(moves);
    CHECK(solver.solve(after_moves(BasicPosition(geometry), moves, first)) == score);
  }
  CHECK(count == 0);
}

TEST_CASE("Published test sets are matched") {
  LearnedSolver<7, 6> solver({.table_mib = 4});
  check_set(solver, {}, "7x6/end-easy.txt", FirstColumn::one, 1000);
  check_set(solver, {}, "7x6/middle-medium.txt", FirstColumn::one, 50);
  for (const Size size : {Size{9, 5}, Size{10, 6}}) {
    const DynamicGeometry<> geometry(size);
    BasicSolver wide({.table_mib = 4}, geometry);
    check_set(wide, geometry, to_string(size) + "/endgame_L1.txt", FirstColumn::zero, 200);
  }
}

TEST_CASE("Weak scores, windows, column scores and the best line all agree with the score") {
  Solver<7, 6> solver({.table_mib = 1});
  Random random(8);
  for (int round = 0; round < 30; ++round) {
    auto position = reference::quiet_position(FixedGeometry<7, 6>{}, 1 + round % 22, random);
    const int score = solver.solve(position);
    const int sign = std::clamp(score, -1, 1);
    CHECK(solver.solve(position, {}, Precision::weak).bounds == Bounds{sign, sign});
    CHECK(solver.solve(position, {}, Bounds{2, 3}).bounds.lower == std::clamp(score, 2, 3));

    const Analysis analysis = solver.analyse(position);
    REQUIRE(analysis.exact());
    int best = -99;
    for (Column column; const std::optional<Bounds>& bounds : analysis.columns) {
      REQUIRE(bounds.has_value() == position.can_play(column));
      best = bounds ? std::max(best, bounds->lower) : best;
      ++column.index;
    }
    CHECK(best == score);

    const BestLine line = solver.best_line(position);
    REQUIRE(std::ssize(line.moves) == plies_to_end(position, score));
    for (int expected = score; const Column column : line.moves) {
      position.play(column);
      expected = -expected;
      CHECK(solver.solve(position) == expected);
    }
    CHECK(position.is_over());
  }
}

TEST_CASE("A finished game gets its result") {
  Solver<7, 6> solver({.table_mib = 1});
  const auto lost = from_moves<7, 6>("1212121");
  CHECK(solver.solve(lost) == -18);
  CHECK(solver.best_line(lost).moves.empty());
  CHECK_FALSE(solver.analyse(lost).columns.at(2).has_value());
}

TEST_CASE("A stopped solve gives true bounds, and the next call carries on") {
  const auto position = from_moves<7, 6>("444444326335");
  const int score = Solver<7, 6>({.table_mib = 4}).solve(position);
  Solver<7, 6> solver({.table_mib = 4});
  Solution solution;
  int calls = 0;
  do {
    solution = solver.solve(position, {.work = 1000});
    REQUIRE(solution.bounds.lower <= score);
    REQUIRE(solution.bounds.upper >= score);
    REQUIRE(solution.nodes < 1200);
  } while (!solution.bounds.exact() && ++calls < 2000);
  CHECK(solution.bounds.exact());
  CHECK(calls > 0);
}

TEST_CASE("Each column gets its own score, with a limit or without") {
  Solver<7, 6> solver({.table_mib = 1});
  Random random(5);
  for (int round = 0; round < 20; ++round) {
    const auto position = reference::quiet_position(FixedGeometry<7, 6>{}, 22, random);
    const Precision precision = round % 4 == 0 ? Precision::weak : Precision::strong;
    const Analysis cut = solver.analyse(position, {.work = random.below(2000)}, precision);
    const Analysis ample = solver.analyse(position, {.work = 10'000'000}, precision);
    CHECK(ample.columns == solver.analyse(position, {}, precision).columns);
    for (const Column column : position.legal_moves()) {
      const Bounds score = -solver.solve(position.after(column), {}, precision).bounds;
      const auto index = static_cast<std::size_t>(column.index);
      CHECK(ample.columns[index] == score);
      CHECK(cut.columns[index]->lower <= score.lower);
      CHECK(cut.columns[index]->upper >= score.upper);
    }
  }
}

TEST_CASE("Only half of a symmetric position is analysed") {
  const auto position = from_moves<7, 6>("44444411771177");
  REQUIRE(position == position.mirrored());
  const Analysis analysis = Solver<7, 6>({.table_mib = 1}).analyse(position);
  Solver<7, 6> solver({.table_mib = 1});
  std::uint64_t left_nodes = 0;
  for (int column = 0; column < 3; ++column) {
    const Solution left = solver.solve(position.after(Column{column}), {});
    left_nodes += left.nodes;
    CHECK(analysis.columns[static_cast<std::size_t>(6 - column)] == -left.bounds);
  }
  CHECK(analysis.nodes > 0);
  CHECK(analysis.nodes <= left_nodes);
}

TEST_CASE("A limit on an analysis is shared among the columns") {
  const Analysis analysis = Solver<7, 6>({.table_mib = 4}).analyse({}, {.work = 100'000});
  CHECK(analysis.nodes < 101'000);
  for (const std::optional<Bounds>& bounds : analysis.columns) {
    CHECK(bounds->lower >= -14);
    CHECK(bounds->upper <= 14);
    CHECK_FALSE(bounds->exact());
  }
}

TEST_CASE("A long solve reports progress, and can be cancelled") {
  StopSource source;
  Solver<7, 6> solver({.table_mib = 1, .on_progress = [&](const Progress& progress) {
                         CHECK(progress.done > 0);
                         source.request_stop();
                       }});
  CHECK_FALSE(solver.solve({}, {.stop = source.get_token()}).bounds.exact());
  CHECK(solver.best_line({}, {.time = Seconds{0}}).moves.empty());
}

TEST_CASE("Bad advice changes no score, and the learned network's costs fewer nodes") {
  Solver<7, 6> plain({.table_mib = 1});
  Solver<7, 6> misled({.table_mib = 1});
  Solver<7, 6> guided({.table_mib = 1});
  Random random(9);
  misled.set_guide([&](const auto& /*position*/) { return static_cast<int>(random()); });
  guided.set_guide(Network<FixedGeometry<7, 6>>{});
  std::uint64_t misled_nodes = 0;
  std::uint64_t guided_nodes = 0;
  for (int round = 0; round < 12; ++round) {
    const auto position = reference::quiet_position(FixedGeometry<7, 6>{}, 29, random);
    const Solution expected = plain.solve(position, {});
    const Solution found = guided.solve(position, {});
    CHECK(found.bounds == expected.bounds);
    const Solution astray = misled.solve(position, {});
    CHECK(astray.bounds == expected.bounds);
    misled_nodes += astray.nodes;
    guided_nodes += found.nodes;
  }
  CHECK(guided_nodes < misled_nodes);
}

// A broken rule, table, move order or guide still gives the right score, and shows only in the
// nodes. Wider vectors see more moves at once, so the count varies a little with the kernel.
TEST_CASE("The search is as small as ever, with every kernel") {
  for (auto& solver : solver_for_each_kernel(FixedGeometry<7, 6>{})) {
    const auto position = from_moves<7, 6>("444444326335");
    CHECK(solver.solve(position, {}).nodes == doctest::Approx(4860).epsilon(0.01));
    solver.clear();
    solver.set_guide(Network<FixedGeometry<7, 6>>{});
    CHECK(solver.solve(position, {}).nodes == doctest::Approx(4981).epsilon(0.01));
  }
}

TEST_CASE("Options that cannot be met are refused") {
  using Standard = Solver<7, 6>;
  CHECK_THROWS_WITH_AS(Standard({.table_mib = SIZE_MAX}), doctest::Contains("too large"),
                       InputError);
  CHECK_THROWS_AS(Standard({.threads = 0}), InputError);
}

}  // namespace solver_test
