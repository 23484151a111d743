#include <doctest/doctest.h>

#include "project/tools.hpp"

TEST_CASE("the minesweeper bundle, compiled as the judge does, plays as the program does") {
  const test::ScratchFolder folder;
  test::compile_as_judge(BINARY_DIR "/submissions/crazy-minesweeper.cpp", folder / "player");

  // The problem's sample, and the corners of its ranges.
  for (const auto& game : {std::pair{"137", "5253"},
                           {"100", "100"},
                           {"100", "10000"},
                           {"200", "100"},
                           {"200", "10000"}}) {
    const auto judge = [&](const std::string& player) {
      return test::run(
          {"crazy-minesweeper-judge", "--mines", game.first, "--seed", game.second, "--", player});
    };
    const cli::Ending bundled = judge(folder / "player");
    CHECK_MESSAGE(bundled.code == 0, bundled.out, bundled.err);
    CHECK(bundled.out == judge(test::program_path("crazy-minesweeper")).out);
  }

  // Outside the contest it plays on, though not with the program's moves.
  const cli::Ending outside = test::run(
      {"crazy-minesweeper-judge", "--mines", "50", "--seed", "123456789", "--", folder / "player"});
  CHECK_MESSAGE(outside.out.starts_with("Win: "), outside.out, outside.err);
}
