#include <doctest/doctest.h>

#include <gridwit/connect4/notation.hpp>
#include <set>
#include <sstream>

#include "../../../benchmarks/connect4_arena/openings.hpp"
#include "../../../benchmarks/connect4_arena/record.hpp"
#include "programs.hpp"

using namespace arena;

namespace {

cli::Ending run_arena(std::vector<std::string> words, std::string_view input = {}) {
  words.insert(words.begin(), "connect4_arena");
  return test::run_benchmark(words, input);
}

}  // namespace

TEST_CASE("pairs start from each of the 90 CodeAbbey openings in turn") {
  std::set<std::string> states;
  for (int pair = 0; pair < 90; ++pair) {
    CHECK(Openings{}[pair].ply() == 2);
    CHECK(Openings{}[pair + 90] == Openings{}[pair]);
    CHECK(Openings{.random_moves = 4}[pair].ply() == 6);
    states.insert(to_state(Openings{}[pair]));
  }
  CHECK(states.size() == 90);
  CHECK(states.contains("12 0 0 0 0 0 0 0 0"));
  CHECK(states.contains("21 0 0 0 0 0 0 0 0"));
}

TEST_CASE("a record reads back, but not into another match") {
  Record record("a against b");
  record.add(Outcome::win, Outcome::draw);
  std::istringstream saved("a against b\r\nwd\r\n\r\n");
  Record resumed("a against b");
  resumed.resume(saved);
  CHECK(resumed.text() == record.text());
  std::istringstream other("a against c\n");
  CHECK_THROWS_AS(resumed.resume(other), InputError);
  std::istringstream damaged("a against b\nWX\n");
  CHECK_THROWS_WITH(resumed.resume(damaged), doctest::Contains("line 2"));
}

TEST_CASE("the learned engine beats the baseline at equal nodes, also in a continued match") {
  if (!test::has_benchmark("connect4_arena")) return;
  const test::ScratchFolder folder;
  const std::vector<std::string> match{"match", "learned,nodes=2000,table=1",
                                       "baseline,nodes=2000,table=1"};
  const auto play = [&](const std::vector<std::string>& more) {
    std::vector<std::string> words = match;
    words.insert(words.end(), more.begin(), more.end());
    return run_arena(words);
  };
  CHECK(play({"--test", "100"}).out == test::Containing{"accepted"});
  CHECK(play({"--games", "4", "--record", folder / "record"}).code == 0);
  CHECK(play({"--games", "10", "--record", folder / "record"}).out == play({"--games", "10"}).out);
  CHECK(play({"--games", "10", "--threads", "2"}).out == play({"--games", "10"}).out);
}

TEST_CASE("the arena plays outside engines and Monte Carlo search, and names a bad player") {
  if (!test::has_benchmark("connect4_arena")) return;
  const std::string outside =
      "command=" + test::program_path("connect4") + " move --size 9x8 --time 0.002";
  CHECK(run_arena({"match", outside, "random", "--games", "2"}).out == test::Containing{"2 won"});
  CHECK(run_arena({"match", outside, "random", "--games", "2", "--random-moves", "2"}).out ==
        test::Containing{"2 won"});
  CHECK(run_arena({"match", "mcts,nodes=200", "random", "--games", "4"}).out ==
        test::Containing{"4 won"});
  for (const char* bad : {"wizard", "learned,time=soon", "learned,no-sense", "command=true"}) {
    CHECK(run_arena({"match", bad, "random"}).code == 2);
  }
}

TEST_CASE("accuracy counts a move that cannot keep the stated outcome") {
  if (!test::has_benchmark("connect4_arena")) return;
  // A win, a loss, and that loss falsely called a win.
  CHECK(run_arena({"accuracy", "-"}, "121212 18\n22334 -18\n\n22334 1\n").out ==
        "kept the outcome in 2 of 3 positions; 1 were lost already\n");
}
