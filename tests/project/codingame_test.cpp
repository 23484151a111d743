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
