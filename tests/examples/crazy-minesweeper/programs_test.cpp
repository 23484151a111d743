#include "support/programs.hpp"

#include <doctest/doctest.h>

#include <gridwit/mines/game.hpp>
#include <string>

#include "crazy-minesweeper/protocol.hpp"

using namespace gridwit;
using test::Containing;

namespace {

cli::Ending judge_player(const std::string& mines, const std::string& seed) {
  return test::run({"crazy-minesweeper-judge", "--mines", mines, "--seed", seed, "--show", "--",
                    test::program_path("crazy-minesweeper")});
}

/// On the sample field, where row 0 starts with a mine and then a 2.
cli::Ending judge_script(const std::string& script, const std::string& time = "30") {
  return test::run({"crazy-minesweeper-judge", "--mines", "137", "--seed", "5253", "--time", time,
                    "--", "sh", "-c", script});
}

}  // namespace

TEST_CASE("the player wins the sample game, and the judge draws it") {
  const cli::Ending ending = judge_player("137", "5253");
  CHECK(ending.code == 0);
  CHECK(ending.out.starts_with("Win: "));
  CHECK(ending.out == Containing{"(--mines 137 --seed 5253)"});
  CHECK(ending.err == Containing{"15  0 0 0 1 "});
}

TEST_CASE("the player wins from a seed outside the contest's range") {
  CHECK(judge_player("50", "123456789").out.starts_with("Win: "));
}

TEST_CASE("the player wins on a board of another size") {
  mines::Game game(mines::random_field({{12, 20}, 25, 1}), {.lives = 6});
  cli::Process player({test::program_path("crazy-minesweeper")});
  player.write("20 12 25\n");
  while (game.status() == mines::Status::playing) {
    const mines::Tile tile = game.open(crazy::read_query(player.read_line().value(), {12, 20}));
    player.write(crazy::write_reply({game.status(), tile}) + '\n');
  }
  CHECK(game.status() == mines::Status::won);
  const cli::Ending ending = player.finish();
  CHECK(ending.code == 0);
  CHECK(ending.out.empty());
}

TEST_CASE("the player stops with a clear error at input that it cannot play") {
  const auto error_at = [](const std::string& input) {
    const cli::Ending ending = test::run({"crazy-minesweeper"}, input);
    CHECK(ending.code == 2);
    return ending.err;
  };
  CHECK(error_at("") == Containing{"the input ended before the game's first line"});
  CHECK(error_at("16 30 137\n") == Containing{"the input ended with no reply"});
  CHECK(error_at("16 30 137\nMaybe\n") == Containing{"line 2: the reply must be"});
  CHECK(error_at("16 30 500\n") == Containing{"line 1: the number of mines must be"});
  CHECK(error_at("16 30 1\nEmpty 2\nEmpty 0\n") == Containing{"line 2: "});
  CHECK(error_at("1 2 1\nEmpty 1\nBoom\n") == Containing{"line 2: no cell is left"});

  std::string zeros = "16 30 137\n";
  for (int reply = 0; reply < 480; ++reply) {
    zeros += "Empty 0\n";
  }
  CHECK(error_at(zeros).starts_with("crazy-minesweeper: line "));
}

TEST_CASE("the player exits with 1 when it loses") {
  CHECK(test::run({"crazy-minesweeper"}, "16 30 137\nLose\n").code == 1);
}

TEST_CASE("the judge forgives six mines") {
  const cli::Ending ending = judge_script(
      "read opening; echo $opening >&2; echo 0 1; read reply; echo $reply >&2;"
      "for i in 1 2 3 4 5 6 7; do echo 0 0; read reply; echo $reply >&2; done");
  CHECK(ending.code == 1);
  CHECK(ending.out.starts_with("Lose: 8 queries, 7 mines hit"));
  CHECK(ending.err == "16 30 137\nEmpty 2\nBoom\nBoom\nBoom\nBoom\nBoom\nBoom\nLose\n");
}

TEST_CASE("the judge names each fault of a player") {
  const auto check = [](const cli::Ending& ending, const char* verdict, const char* cause) {
    CHECK(ending.code == 1);
    CHECK(ending.out == Containing{verdict});
    CHECK(ending.err == Containing{cause});
  };
  const std::string player = "'" + test::program_path("crazy-minesweeper") + "'";
  check(judge_script("echo 16 0"), "Wrong answer", "query 1: the row must be from 0 to 15");
  check(judge_script("echo 0 1"), "Wrong answer", "stopped before the end");
  check(judge_script("while read reply; do echo 0 1; done"), "Wrong answer: 960", "at most 960");
  check(judge_script(player + "; echo bye"), "Wrong answer", "wrote 'bye' after the game");
  check(judge_script("exit 5"), "Runtime error", "exited with code 5");
  check(judge_script("exec sleep 60", "0.05"), "Time limit exceeded", "flushed");
}

TEST_CASE("the judge refuses bad usage") {
  CHECK(test::run({"crazy-minesweeper-judge"}).code == 2);
  CHECK(test::run({"crazy-minesweeper-judge", "--mines", "480", "--", "true"}).code == 2);
  const cli::Ending ending = test::run({"crazy-minesweeper-judge", "--", "./no-such-player"});
  CHECK(ending.code == 2);
  CHECK(ending.err == Containing{"no-such-player"});
}

TEST_CASE("a player that runs out of time is ended with all that it started") {
  // A sleep that survived would hold stderr open, and the run would not end.
  const cli::Ending ending =
      test::run({"crazy-minesweeper-judge", "--time", "0.2", "--", "sh", "-c", "sleep 100 & wait"});
  CHECK(ending.out.starts_with("Time limit exceeded"));
}
