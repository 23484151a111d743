#include <doctest/doctest.h>

#include <gridwit/connect4/detail/book/archive.hpp>
#include <gridwit/connect4/solver.hpp>

#include "reference/connect4.hpp"

namespace {

using namespace gridwit;
using namespace gridwit::connect4;

// The smallest table makes the threads meet in the same buckets, where a torn entry would show.
TEST_CASE("Threads give the scores that one thread does" * doctest::test_suite("threads")) {
  Solver<7, 6> alone({.table_mib = 4});
  Solver<7, 6> together({.table_mib = 1, .threads = 3});
  together.set_guide([calls = 0](const auto& /*position*/) mutable { return ++calls % 7; });
  gridwit::Random random(10);
  std::uint64_t nodes = 0;
  for (int round = 0; round < 12; ++round) {
    const auto position = reference::quiet_position(FixedGeometry<7, 6>{}, 27, random);
    const Solution solution = together.solve(position, {});
    REQUIRE(solution.bounds.exact());
    CHECK(solution.bounds.lower == alone.solve(position));
    nodes += solution.nodes;
  }
  CHECK(nodes > 50'000);  // enough that the other threads were started
  CHECK_FALSE(together.solve({}, {.work = 20'000}).bounds.exact());
}

TEST_CASE("Threads share an archive, which knows mirror images and changes no score" *
          doctest::test_suite("threads")) {
  Solver<7, 6> alone({.table_mib = 1});
  Solver<7, 6> archiving({.table_mib = 1, .threads = 2});
  connect4::detail::Archives::attach(archiving, 1);
  gridwit::Random random(11);
  std::uint64_t first_nodes = 0;
  std::uint64_t second_nodes = 0;
  for (int round = 0; round < 8; ++round) {
    const auto position = reference::quiet_position(FixedGeometry<7, 6>{}, 28, random);
    const Solution first = archiving.solve(position, {});
    archiving.clear();
    const Solution second = archiving.solve(position.mirrored(), {});
    CHECK(first.bounds.lower == alone.solve(position));
    CHECK(second.bounds == first.bounds);
    first_nodes += first.nodes;
    second_nodes += second.nodes;
  }
  CHECK(second_nodes < first_nodes / 2);
}

}  // namespace
