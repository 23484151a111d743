#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <gridwit/connect4/engine.hpp>
#include <gridwit/connect4/notation.hpp>

#include "reference/connect4.hpp"

namespace engine_test {

using namespace gridwit;
using namespace gridwit::connect4;
using namespace std::chrono_literals;
using gridwit::Random;

using AnySize = DynamicGeometry<>;
using AnyEngine = BasicEngine<AnySize>;
using AnyPosition = BasicPosition<AnySize>;

AnyPosition position_of(Size size, std::string_view moves) {
  return after_moves(AnyPosition(AnySize(size)), moves);
}

/// A user's evaluation, and the worst there is: it says anything, however large.
struct Nonsense {
  int operator()(const Situation<AnySize>& node) const {
    const std::uint64_t noise =
        gridwit::detail::scramble(node.mover.words()[0] * 3 + node.opponent.words()[0]);
    return static_cast<int>(noise) >> (noise >> 59U);
  }
};

int exact_score(const AnyPosition& position, reference::Connect4::Memory& memory) {
  return position.is_over() ? final_score(position) : reference::Connect4(position).score(memory);
}

/// Holds all that a reply claims to the truth.
void check_claims(AnyPosition position, const Reply& reply, reference::Connect4::Memory& memory) {
  INFO(to_state(position));
  const int score = exact_score(position, memory);
  CHECK(reply.bounds.lower <= score);
  CHECK(reply.bounds.upper >= score);
  CHECK(reply.proven == reply.bounds.exact());
  REQUIRE(position.can_play(reply.column));
  CHECK(-exact_score(position.after(reply.column), memory) >= reply.bounds.lower);
  if (reply.proven) {
    CHECK(reply.score == score);
  }
  CHECK(reply.line.at(0) == reply.column);
  for (const Column column : reply.line) {
    REQUIRE((!position.is_over() && position.can_play(column)));
    position.play(column);
  }
  if (reply.proven && position.is_over()) {
    CHECK(final_score(position) == (reply.line.size() % 2 == 0 ? score : -score));
  }
}

TEST_CASE("with no limit it plays the fastest win or the slowest loss, and proves it") {
  Random random(1);
  for (const Size size : {Size{4, 4}, Size{5, 5}, Size{7, 6}, Size{9, 8}}) {
    AnyEngine engine({.table_mib = 1}, AnySize(size));
    reference::Connect4::Memory memory;
    for (int trial = 0; trial < 30; ++trial) {
      const auto position = reference::quiet_position(AnySize(size), 1 + trial % 10, random);
      const Reply reply = engine.search(position);
      CHECK(reply.proven);
      check_claims(position, reply, memory);
    }
  }
}

TEST_CASE("whatever the evaluation, the reductions and the limit, it claims nothing false") {
  const AnySize geometry({5, 4});
  reference::Connect4::Memory memory;
  Random random(2);
  int decided = 0;
  for (const bool solver : {false, true}) {
    BasicEngine<AnySize, Nonsense> engine({.table_mib = 1, .techniques = {.solver = solver}},
                                          geometry);
    for (int trial = 0; trial < 300; ++trial) {
      const auto position = reference::quiet_position(geometry, 6 + random.below(6), random);
      const Reply reply = engine.search(position, {.work = 1 + random.below(3000U)});
      check_claims(position, reply, memory);
      decided += int{!solver && (reply.bounds.lower > 0 || reply.bounds.upper < 0)};
    }
  }
  CHECK(decided > 50);
}

TEST_CASE("a search that is cut short claims no loss before it has tried every move") {
  const AnySize geometry({7, 6});
  BasicSolver<AnySize> solver({.table_mib = 4}, geometry);
  BasicEngine<AnySize, Nonsense> engine({.table_mib = 1, .techniques = {.solver = false}},
                                        geometry);
  Random random(4);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto position = reference::quiet_position(geometry, 24, random);
    const Reply reply = engine.search(position, {.work = 1 + random.below(2000U)});
    if (reply.bounds.upper < 0) {
      CHECK_MESSAGE(solver.solve(position) <= reply.bounds.upper, to_state(position));
    }
  }
}

TEST_CASE("wins and losses found early in a game have the solver's exact score") {
  const AnySize geometry({7, 6});
  BasicSolver<AnySize> solver({.table_mib = 4}, geometry);
  AnyEngine engine({.table_mib = 1}, geometry);
  Random random(5);
  int proven = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const auto position = reference::quiet_position(geometry, 26, random);
    if (const Reply reply = engine.search(position, {.work = 10'000}); reply.proven) {
      ++proven;
      CHECK(reply.score == solver.solve(position));
      CHECK(reply.score == -solver.solve(position.after(reply.column)));
    }
  }
  CHECK(proven > 20);
}

TEST_CASE("without the solver, reductions throw away no result that it has time to see") {
  reference::Connect4::Memory memory;
  for (const auto* moves : {"5447753367121435574256647622", "2317725744271131747645145663351"}) {
    const AnyPosition position = position_of({7, 6}, moves);
    AnyEngine engine({.table_mib = 1, .techniques = {.solver = false}}, position.geometry());
    const int best = exact_score(position, memory);
    const int played = -exact_score(position.after(engine.search(position).column), memory);
    CHECK_MESSAGE(std::clamp(played, -1, 1) == std::clamp(best, -1, 1), moves);
  }
}

TEST_CASE("the line of a proven reply does not end with another score") {
  const AnyPosition position = position_of({7, 6}, "44465651745532553");
  const Reply reply = AnyEngine({.table_mib = 1}, position.geometry()).search(position);
  REQUIRE(reply.proven);
  CHECK(reply.score == 10);
  const AnyPosition end = after_moves(position, to_moves(reply.line));
  CHECK((!end.is_over() || final_score(end) == -10));
}

TEST_CASE("it takes a win, blocks a threat, and blocks one of two") {
  AnyEngine engine({.table_mib = 1, .depth = 2}, AnySize({7, 6}));
  const Reply win = engine.search(position_of({7, 6}, "121212"));
  CHECK(win.column == Column{0});
  CHECK(win.score == 18);
  CHECK(engine.search(position_of({7, 6}, "12121")).column == Column{0});
  const Reply loss = engine.search(position_of({7, 6}, "22334"));
  CHECK((loss.column == Column{0} || loss.column == Column{4}));
  CHECK(loss.score == -18);
  CHECK((win.proven && loss.proven));
}

TEST_CASE("a short win on a large board is proven without using the time") {
  AnyEngine engine({.table_mib = 1}, AnySize({9, 8}));
  const Reply reply = engine.search(position_of({9, 8}, "4455"), {.time = 1h});
  CHECK(reply.proven);
  CHECK(reply.score == 33);
  CHECK(reply.line.size() == 3);
}

TEST_CASE("it keeps to each kind of limit, and always has a legal move") {
  const AnyPosition position = position_of({9, 8}, "5555555");
  AnyEngine engine({.table_mib = 1}, position.geometry());

  const Reply counted = engine.search(position, {.work = 20'000});
  CHECK(counted.nodes >= 20'000);
  CHECK(counted.nodes < 21'000);
  CHECK_FALSE(counted.proven);

  StopSource source;
  source.request_stop();
  for (const Limits& limits : {Limits{.time = 0s}, {.time = -1s}, {.stop = source.get_token()}}) {
    const Reply reply = engine.search(position, limits);
    CHECK(position.can_play(reply.column));
    CHECK(reply.nodes < 1000);
  }
  CHECK(AnyEngine({.table_mib = 1, .depth = 5}, position.geometry()).search(position).depth == 5);
}

TEST_CASE("time is read from the caller's clock") {
  int readings = 0;
  AnyEngine engine({.table_mib = 1, .clock = [&] { return Seconds(readings++); }}, AnySize({9, 8}));
  CHECK(engine.search(position_of({9, 8}, "-"), {.time = 50s}).depth > 3);
  CHECK(readings >= 51);
  CHECK(readings <= 55);
}

TEST_CASE("the baseline searches the same tree as ever, with every kernel") {
  const AnyPosition position = position_of({9, 8}, "46");
  for (const Kernel kernel : supported_kernels()) {
    AnyEngine baseline(
        {.table_mib = 1, .kernel = kernel, .depth = 9, .techniques = Techniques::none()},
        position.geometry());
    const Reply reply = baseline.search(position);
    CHECK(reply.nodes == 164'345);
    CHECK(reply.score == 39);
    baseline.clear();
    CHECK(baseline.search(position).nodes == reply.nodes);
  }
}

TEST_CASE("the threat evaluation prefers a threat on its owner's rows") {
  const FixedGeometry<7, 6> geometry;
  const ThreatEvaluation evaluation(geometry);
  const auto with_threat_on = [&](int row) {
    Situation<FixedGeometry<7, 6>> node{};
    node.empty = 42;
    node.mover_threats.set(bit_of(geometry, {row, 3}));
    return node;
  };
  CHECK(evaluation(with_threat_on(2)) == ThreatWeights{}.own_row);
  CHECK(evaluation(with_threat_on(3)) == ThreatWeights{}.other_row);
  // Seven lines pass through the bottom centre, and three through a corner.
  CHECK(evaluation(Situation<FixedGeometry<7, 6>>::of(from_moves<7, 6>("41"))) ==
        (7 - 3) * ThreatWeights{}.line);
}

TEST_CASE("bad options and positions get an error that names the cause") {
  const AnySize geometry({7, 6});
  CHECK_THROWS_WITH_AS(AnyEngine({.threads = 0}, geometry), doctest::Contains("threads"),
                       InputError);
  CHECK_THROWS_WITH_AS(AnyEngine({.table_mib = 0}, geometry), doctest::Contains("table"),
                       InputError);
  CHECK_THROWS_WITH_AS(AnyEngine({.depth = 0}, geometry), doctest::Contains("depth"), InputError);
  AnyEngine engine({.table_mib = 1}, geometry);
  CHECK_THROWS_WITH_AS((void)engine.search(position_of({7, 6}, "1212121")),
                       doctest::Contains("game is over"), InputError);
  CHECK_THROWS_WITH_AS((void)engine.search(position_of({6, 6}, "1")),
                       "the position is 6x6, but the engine plays on 7x6", InputError);
}

TEST_CASE("threads prove the same scores, and stop together" * doctest::test_suite("threads")) {
  const AnySize geometry({6, 5});
  AnyEngine engine({.table_mib = 1, .threads = 3}, geometry);
  reference::Connect4::Memory memory;
  Random random(3);
  for (int trial = 0; trial < 10; ++trial) {
    const auto position = reference::quiet_position(geometry, 12, random);
    const Reply reply = engine.search(position);
    CHECK(reply.proven);
    check_claims(position, reply, memory);
  }
  CHECK(engine.search(AnyPosition(geometry), {.work = 50'000}).nodes < 60'000);
}

TEST_CASE("a long search reports its progress") {
  StopSource source;
  std::uint64_t reported = 0;
  Engine<9, 8> engine({.table_mib = 2, .on_progress = [&](const Progress& progress) {
                         reported = progress.done;
                         source.request_stop();
                       }});
  const Reply reply = engine.search({}, {.time = Seconds{60}, .stop = source.get_token()});
  CHECK(reported > 0);
  CHECK(reported <= reply.nodes);
}

}  // namespace engine_test
