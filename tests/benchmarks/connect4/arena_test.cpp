#include <doctest/doctest.h>

#include <set>
#include <sstream>

#include "../../../benchmarks/connect4_arena/match.hpp"
#include "../../../benchmarks/connect4_arena/record.hpp"
#include "programs.hpp"

using namespace arena;

namespace {

/// Plays one column, and claims `bounds` every time.
struct Scripted : Player {
  int column;
  Bounds bounds;
  int moves = 0;

  explicit Scripted(int only, Bounds claim = {-1, 1}) : column(only), bounds(claim) {}
  void begin_game(std::uint64_t /*seed*/) override {}
  Reply choose(const Game& /*game*/) override {
    ++moves;
    return {.column = {column}, .bounds = bounds};
  }
};

cli::Ending run_arena(std::vector<std::string> words, std::string_view input = {}) {
  words.insert(words.begin(), "connect4_arena");
  return test::run_benchmark(words, input);
}

}  // namespace

TEST_CASE("three points in four are 191 Elo, with an interval that counts pairs") {
  Tally tally;
  for (int pair = 0; pair < 200; ++pair) {
    tally.add(Outcome::win, pair % 2 == 0 ? Outcome::win : Outcome::loss);
  }
  CHECK(elo_of(tally.score()) == doctest::Approx(190.85).epsilon(0.001));
  // A pair scores 0.75 give or take 0.25, so 200 of them give or take 1.96 * 0.25 / sqrt(200).
  CHECK(score_of(tally.interval().high) == doctest::Approx(0.7846).epsilon(0.001));
  CHECK(score_of(tally.interval().low) == doctest::Approx(0.7154).epsilon(0.001));
}

TEST_CASE("the sequential test is right about nineteen times in twenty") {
  gridwit::Random random(1);
  for (const double elo : {0, 50}) {
    int accepted = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const auto game = [&] {
        return random.unit() < score_of(elo) ? Outcome::win : Outcome::loss;
      };
      Tally tally;
      do {
        tally.add(game(), game());
      } while (tally.verdict_on(50) == Verdict::undecided);
      accepted += int{tally.verdict_on(50) == Verdict::accepted};
    }
    CHECK((elo == 0 ? accepted : 400 - accepted) < 35);
  }
}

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

TEST_CASE("a game ends early only when both sides have proved the same outcome") {
  Scripted boaster(0, {1, 5});
  Scripted silent(1);
  CHECK(play_game({}, silent, boaster, {}) == Outcome::win);
  CHECK(silent.moves == 4);
  Scripted resigner(1, {-5, -1});
  CHECK(play_game({}, resigner, boaster, {}) == Outcome::loss);
  CHECK(resigner.moves == 1);
  Scripted cheat(9);
  CHECK_THROWS_AS((void)play_game({}, cheat, silent, {}), InputError);
}

TEST_CASE("a record reads back, but not into another match") {
  Record record("a against b");
  record.add({Outcome::win, Outcome::draw});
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
}

TEST_CASE("the arena plays outside engines and Monte Carlo search, and names a bad player") {
  if (!test::has_benchmark("connect4_arena")) return;
  const std::string outside =
      "command=" + test::program_path("connect4") + " move --size 9x8 --time 0.002";
  CHECK(run_arena({"match", outside, "random", "--games", "2"}).out == test::Containing{"2 won"});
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
