#include <doctest/doctest.h>

#include "../../../benchmarks/codingame_judge/othello.hpp"
#include "benchmarks/connect4/programs.hpp"

namespace {

using test::Containing;

/// Judges one game of a bot that reads each turn of Othello, and then runs `reply` in a shell.
cli::Ending judged(const std::string& reply) {
  const std::string bot =
      "read id; read size; turn=0; while read row; do turn=$((turn + 1));"
      " for i in 2 3 4 5 6 7 8; do read row; done; read left;"
      " while [ $left -gt 0 ]; do read action; left=$((left - 1)); done; " +
      reply + "; done";
  return test::run_benchmark({"codingame_judge", "othello", "--turns", "1", "--", "sh", "-c", bot});
}

}  // namespace

TEST_CASE("the judge writes the first turn of Othello as CodinGame does") {
  gridwit::Random random(1);
  const judge::OthelloReferee referee(reference::Othello{});
  CHECK(referee.greeting(0) + referee.turn_text(random) ==
        "0\n8\n........\n........\n........\n...10...\n...01...\n........\n........\n........\n"
        "4\nd3\nc4\nf5\ne6\n");
}

TEST_CASE("a bot that takes the last action loses, and its late turn is counted") {
  if (!test::has_benchmark("codingame_judge")) return;
  const cli::Ending ending = judged("[ $turn != 2 ] || sleep 0.2; echo $action");
  CHECK(ending.code == 1);
  CHECK(ending.out == Containing{"won 0, drew 0 and lost 1 of 1 games\n"});
  CHECK(ending.out == Containing{" late\n"});
  CHECK_FALSE(ending.out == Containing{", 0 late\n"});
}

TEST_CASE("an answer that is not legal, or none, is an error that shows the turn") {
  if (!test::has_benchmark("codingame_judge")) return;
  const cli::Ending illegal = judged("echo d4");
  CHECK(illegal.code == 2);
  CHECK(illegal.err == Containing{"the bot's answer 'd4' is not legal in this turn:\n........\n"});
  const cli::Ending silent = judged("exit");
  CHECK(silent.code == 2);
  CHECK(silent.err == Containing{"the bot ended without answering"});
}
