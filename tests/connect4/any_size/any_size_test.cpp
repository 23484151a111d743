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

using AnySize = DynamicGeometry<128, any_line>;

/// A size for each version of the search, and the two that lie next to the limit of one word.
constexpr std::array sizes{Size{7, 6}, Size{9, 7}, Size{9, 8}, Size{5, 4}, Size{8, 7}, Size{13, 4}};

template <int Line = 4>
std::type_index fastest_geometry(Size size, auto... line) {
  return connect4::detail::with_fastest_geometry(
      DynamicGeometry<128, Line>(size, line...),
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
  CHECK(fastest_geometry<any_line>({7, 6}, 4) == typeid(FixedGeometry<7, 6>));
  CHECK(fastest_geometry<any_line>({6, 7}, 4) == typeid(DynamicGeometry<64>));
  CHECK(fastest_geometry<any_line>({7, 6}, 5) == typeid(AnySize));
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

/// A position from random play that takes no win, with `empty` cells left or as few as it reached.
BasicPosition<AnySize> unfinished_position(const AnySize& geometry, int empty, Random& random) {
  BasicPosition position(geometry);
  for (int tries = 0; tries < 2000 && position.empty_count() > empty; ++tries) {
    const Column column{random.below(geometry.width())};
    if (position.can_play(column) && !position.wins_with(column)) {
      const auto next = position.after(column);
      // Mostly shun the moves that lose at once, or short lines would leave nothing to search.
      if ((next.mover_threats() & next.playable()).none() || random.below(16) == 0) position = next;
    }
  }
  return position;
}

TEST_CASE("a line chosen at run time has the lines and threats of one that is compiled in") {
  Random random(2);
  const auto compare = [&]<int Line>(DynamicGeometry<128, Line> compiled) {
    const AnySize chosen(size_of(compiled), Line);
    const auto cells = [&] { return AnySize::Board({random(), random()}) & compiled.cells(); };
    for (int round = 0; round < 200; ++round) {
      auto discs = cells();
      for (int denser = 0; denser < round % 5; ++denser) discs |= cells();
      const auto occupied = round % 2 == 0 ? discs : cells();
      CHECK(line_starts(chosen, discs) == line_starts(compiled, discs));
      CHECK(line_cells(chosen, discs) == line_cells(compiled, discs));
      CHECK(threats(chosen, discs, occupied) == threats(compiled, discs, occupied));
    }
  };
  compare(DynamicGeometry<128, 2>({4, 31}));
  compare(DynamicGeometry<128, 5>({9, 8}));
  compare(DynamicGeometry<128, 16>({25, 4}));
}

TEST_CASE("for every length of line, the solver and the engine give the naive solver's score") {
  Random random(3);
  for (const Size size : {Size{4, 4}, Size{5, 4}, Size{4, 5}, Size{6, 5}, Size{7, 6}, Size{9, 8},
                          Size{16, 4}, Size{4, 17}}) {
    for (int line = 2; line <= std::min(16, std::max(size.width, size.height)); ++line) {
      const AnySize geometry(size, line);
      AnySolver solver({.table_mib = 1}, geometry);
      AnyEngine engine({.table_mib = 1}, geometry);
      reference::Connect4::Memory memory;
      for (int round = 0; round < 8; ++round) {
        const auto position = unfinished_position(geometry, 3 + round, random);
        INFO(to_string(size), " connect ", line, ": ", to_state(position));
        const int score = reference::Connect4(position).score(memory);
        CHECK(solver.solve(position) == score);
        CHECK(engine.search(position).score == score);
      }
    }
  }
}

TEST_CASE("a line that is too short or too long, or is not the solver's, is refused") {
  CHECK_THROWS_WITH_AS(AnySize({7, 6}, 1), "a winning line on 7x6 has from 2 to 7 discs, not 1",
                       InputError);
  CHECK_THROWS_WITH(AnySize({7, 6}, 8), "a winning line on 7x6 has from 2 to 7 discs, not 8");
  CHECK_THROWS_WITH(AnySize({4, 31}, 17), "a winning line on 4x31 has from 2 to 16 discs, not 17");
  const BasicPosition five(AnySize({7, 6}, 5));
  CHECK_THROWS_WITH((void)AnySolver({.table_mib = 1}, AnySize({7, 6})).solve(five),
                    "the position is for lines of 5, not 4");
}

TEST_CASE("on 7x6 it searches the same tree as the fixed solver that the network guides") {
  LearnedSolver<7, 6> fixed({.table_mib = 1});
  const std::uint64_t nodes = fixed.solve(from_moves<7, 6>("444444326335"), {}).nodes;

  const AnySize geometry({7, 6});
  const auto position = from_moves(geometry, "444444326335");
  AnySolver solver({.table_mib = 1}, geometry);
  CHECK(solver.solve(position, {}).nodes == nodes);
  CHECK(solver.solve(position, {}).nodes < nodes);
  solver.clear();
  fixed.clear();
  CHECK(solver.solve(position, {}).nodes ==
        fixed.solve(from_moves<7, 6>("444444326335"), {}).nodes);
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
  using Large = Network<FixedGeometry<9, 8>, NetworkSize::large>;
  CHECK(estimate({9, 8}) == best_first_estimate(FixedGeometry<9, 8>{}, Large{}));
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
