#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <gridwit/connect4/notation.hpp>
#include <typeindex>

#include "connect4/searches.hpp"
#include "reference/connect4.hpp"

namespace {

using namespace gridwit;
using namespace gridwit::connect4;

using AnySize = DynamicGeometry<>;

/// A size for each version of the search, and the two that lie next to the limit of one word.
constexpr std::array sizes{Size{7, 6}, Size{9, 7}, Size{9, 8}, Size{5, 4}, Size{8, 7}, Size{13, 4}};

template <int Line = 4>
std::type_index fastest_geometry(Size size) {
  return connect4::detail::with_fastest_geometry(
      DynamicGeometry<128, Line>(size),
      [](const auto& geometry) { return std::type_index(typeid(geometry)); });
}

/// What an engine that looks one ply ahead must make of the empty board.
template <Geometry G, class E>
int best_first_estimate(const G& geometry, E evaluation) {
  const BasicPosition<G> empty(geometry);
  int best = -max_estimate;
  for (const Column column : empty.legal_moves()) {
    best = std::max(best, -evaluation(Situation<G>::of(empty.after(column))));
  }
  return best;
}

TEST_CASE("each size gets the fastest geometry that holds it") {
  CHECK(fastest_geometry({7, 6}) == typeid(FixedGeometry<7, 6>));
  CHECK(fastest_geometry({9, 7}) == typeid(FixedGeometry<9, 7>));
  CHECK(fastest_geometry({9, 8}) == typeid(FixedGeometry<9, 8>));
  CHECK(fastest_geometry({6, 7}) == typeid(DynamicGeometry<64>));
  CHECK(fastest_geometry({8, 7}) == typeid(DynamicGeometry<64>));    // 64 bits
  CHECK(fastest_geometry({13, 4}) == typeid(DynamicGeometry<128>));  // 65 bits
  CHECK(fastest_geometry<5>({7, 6}) == typeid(DynamicGeometry<64, 5>));
  CHECK(fastest_geometry<5>({9, 8}) == typeid(DynamicGeometry<128, 5>));
}

TEST_CASE("on every size, each call gives the naive solver's score") {
  Random random(1);
  for (const Size size : sizes) {
    const AnySize geometry(size);
    AnySolver solver({.table_mib = 1}, geometry);
    AnyEngine engine({.table_mib = 1}, geometry);
    reference::Connect4::Memory memory;
    for (int round = 0; round < 8; ++round) {
      const auto position = reference::quiet_position(geometry, 3 + round, random);
      INFO(to_string(size), " ", to_state(position));
      const int score = reference::Connect4(position).score(memory);
      CHECK(solver.solve(position) == score);
      CHECK(solver.solve(position, {}, Precision::weak).bounds.lower == std::clamp(score, -1, 1));
      CHECK(solver.solve(position, {}, Bounds{2, 3}).bounds.lower == std::clamp(score, 2, 3));
      CHECK(std::ssize(solver.best_line(position).moves) == plies_to_end(position, score));
      CHECK(solver.best_line(position, {}, 1).moves.size() == 1);

      const Reply reply = engine.search(position);
      CHECK(reply.proven);
      CHECK(reply.score == score);
      const auto chosen = static_cast<std::size_t>(reply.column.index);
      CHECK(solver.analyse(position).columns.at(chosen) == Bounds{score, score});
    }
  }
}

TEST_CASE("on 7x6 it searches the same tree as the fixed solver that the network guides") {
  Solver<7, 6> fixed({.table_mib = 1});
  fixed.set_guide(Network<FixedGeometry<7, 6>>{});
  const std::uint64_t nodes = fixed.solve(from_moves<7, 6>("444444326335"), {}).nodes;

  const AnySize geometry({7, 6});
  const auto position = from_moves(geometry, "444444326335");
  AnySolver solver({.table_mib = 1}, geometry);
  CHECK(solver.solve(position, {}).nodes == nodes);
  CHECK(solver.solve(position, {}).nodes < nodes);
  solver.clear();
  CHECK(solver.solve(position, {}).nodes == nodes);
}

TEST_CASE("the engine evaluates by the network where there is one, and by threats elsewhere") {
  const auto estimate = [](Size size) {
    const AnySize geometry(size);
    AnyEngine engine({.table_mib = 1, .depth = 1, .techniques = Techniques::none()}, geometry);
    return engine.search(BasicPosition(geometry)).score;
  };
  const auto learned = []<class G>(G geometry) {
    return best_first_estimate(geometry, Network<G>{});
  };
  CHECK(estimate({7, 6}) == learned(FixedGeometry<7, 6>{}));
  CHECK(estimate({9, 7}) == learned(FixedGeometry<9, 7>{}));
  CHECK(estimate({9, 8}) == learned(FixedGeometry<9, 8>{}));
  for (const AnySize geometry : {AnySize({8, 7}), AnySize({13, 4})}) {
    CHECK(estimate(size_of(geometry)) == best_first_estimate(geometry, ThreatEvaluation(geometry)));
  }
}

TEST_CASE("limits reach the search, and a cleared engine starts afresh") {
  const AnySize geometry({9, 8});
  const BasicPosition empty(geometry);
  AnySolver solver({.table_mib = 1}, geometry);
  CHECK_FALSE(solver.solve(empty, {.work = 1000}).bounds.exact());
  CHECK_FALSE(solver.analyse(empty, {.work = 1000}).exact());
  CHECK(solver.best_line(empty, {.work = 1000}).moves.empty());

  AnyEngine engine({.table_mib = 1, .depth = 6, .techniques = Techniques::none()}, geometry);
  CHECK(engine.search(empty, {.work = 50}).depth < 6);
  engine.clear();
  const std::uint64_t nodes = engine.search(empty).nodes;
  CHECK(engine.search(empty).nodes < nodes);
  engine.clear();
  CHECK(engine.search(empty).nodes == nodes);
}

TEST_CASE("a position of another size and a bad option are refused") {
  const AnySize geometry({7, 6});
  const BasicPosition other(AnySize({9, 8}));
  AnySolver solver({.table_mib = 1}, geometry);
  AnyEngine engine({.table_mib = 1}, geometry);
  CHECK_THROWS_WITH_AS((void)solver.solve(other), "the position is 9x8, not 7x6", InputError);
  CHECK_THROWS_WITH_AS((void)engine.search(other), "the position is 9x8, not 7x6", InputError);
  CHECK_THROWS_AS(AnySolver({.threads = 0}, geometry), InputError);
  CHECK_THROWS_AS(AnyEngine({.depth = 0}, geometry), InputError);
}

}  // namespace
