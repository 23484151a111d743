#include <doctest/doctest.h>

#include "examples/codingame-connect4/judge.hpp"
#include "project/tools.hpp"

TEST_CASE("the CodinGame bundle leaves room, compiles without optimisation, and wins") {
  const std::string bundle = BINARY_DIR "/submissions/codingame-connect4.cpp";
  CHECK(test::contents_of(bundle).size() <= 90'000);  // The judge takes 100,000.
  const test::ScratchFolder folder;
  test::compile_as_judge(bundle, folder / "bot", "-O0");
  CHECK(test::codingame::beats_random_play(folder / "bot", 1));
}

TEST_CASE("the Othello bundle compiles without optimisation, and finds the move that wins") {
  const test::ScratchFolder folder;
  test::compile_as_judge(BINARY_DIR "/submissions/codingame-othello.cpp", folder / "bot", "-O0");
  const cli::Ending ending = cli::run_process(
      {folder / "bot"},
      "0\n8\n..0000.0\n0.110.00\n01110000\n01001010\n01110110\n01011111\n01111111\n0110000.\n"
      "2\nb2\nh8\n");
  CHECK(ending.code == 0);
  CHECK(ending.out == "h8\n");
}

TEST_CASE("the ultimate tic-tac-toe bundle compiles without optimisation, and answers a turn") {
  const test::ScratchFolder folder;
  test::compile_as_judge(BINARY_DIR "/submissions/codingame-ultimate-tic-tac-toe.cpp",
                         folder / "bot", "-O0");
  const std::string actions = "\n0 6\n0 7\n0 8\n1 6\n1 7\n1 8\n2 6\n2 7\n2 8\n";
  const cli::Ending ending = cli::run_process({folder / "bot"}, "3 5\n9" + actions);
  CHECK(ending.code == 0);
  CHECK(ending.out.size() == 4);
  CHECK(actions.find('\n' + ending.out) != std::string::npos);
}
