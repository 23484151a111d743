#include <doctest/doctest.h>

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

}  // namespace
