#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "support/programs.hpp"

namespace {

/// The top of the field that minstd lays from seed 5253, with 137 mines.
std::string sample_position(const std::string& header = "30x16x137\n") {
  std::string text = header + "X2223X20013X310011100123211XXX\n24FF3.2001...2122.2111...22343\n";
  for (int row = 2; row < 16; ++row) {
    text += std::string(30, 'H') + '\n';
  }
  return text;
}

cli::Ending seed_of(const std::string& position, const std::vector<std::string>& options) {
  std::vector<std::string> command{"minesweeper", "seed", "-"};
  command.insert(command.end(), options.begin(), options.end());
  return test::run(command, position);
}

}  // namespace

TEST_CASE("seed prints each seed that fits, and on request its field") {
  const cli::Ending ending =
      seed_of(sample_position(), {"--generator", "minstd", "--seeds", "100..10000", "--show"});
  CHECK(ending.code == 0);
  CHECK(ending.out.starts_with("state=5253 seed=5253 next="));
  CHECK(ending.out == test::Containing{"\n0001XX3X21001X101110112122X100\n"});
  CHECK(ending.err == test::Containing{"1 seed fits (complete)"});
}

TEST_CASE("seed takes the total as an option, and Windows XP's rule, and a whole field") {
  CHECK(seed_of(sample_position(""), {"--generator", "minstd", "--seeds", "5000..6000", "--mines",
                                      "137", "--predict", "0"})
            .out == "state=5253 seed=5253\n");

  // From seed 1, Microsoft's rand() gives 41, 18467, 6334, 26500 and 19169.
  const test::ScratchFolder folder;
  std::ofstream(folder / "field.mbf")
      << std::string{30, 16, 0, 2, 41 % 30, 18467 % 16, 6334 % 30, 26500 % 16};
  CHECK(test::run({"minesweeper", "seed", folder / "field.mbf", "--generator", "msvc",
                   "--placement", "xp", "--seeds", "0..99", "--predict", "1"})
            .out == "state=1 seed=1 next=19169\n");
}

TEST_CASE("seed tells no seed from stopping early") {
  const cli::Ending none =
      seed_of(sample_position(), {"--generator", "minstd", "--seeds", "1..5252"});
  CHECK(none.code == 1);
  CHECK(none.out.empty());

  const cli::Ending timed = seed_of(sample_position(), {"--generator", "java", "--time", "0.02"});
  CHECK(timed.code == 3);
  CHECK(timed.err == test::Containing{"stopped early"});

  const cli::Ending many = seed_of("2x2x1\nHH\nHH\n", {"--generator", "minstd", "--max", "5"});
  CHECK(many.code == 3);
  CHECK(std::ranges::count(many.out, '\n') == 5);
}

TEST_CASE("seed refuses what it cannot search, with the cause") {
  const auto check = [](const cli::Ending& ending, const char* cause) {
    CHECK(ending.code == 2);
    CHECK(ending.err == test::Containing{cause});
  };
  check(seed_of(sample_position(), {}), "--generator");
  check(seed_of(sample_position(), {"--generator", "mt19937"}), "minstd");
  check(seed_of(sample_position(""), {"--generator", "minstd"}), "--mines");
  check(seed_of(sample_position(), {"--generator", "mmix"}), "narrow it with --seeds");
  check(seed_of("2x2x1\n0H\nH1\n", {"--generator", "minstd"}), "row ");
  check(test::run({"minesweeper", "bot", "--seeds", "1..9"}), "--generator");
}

TEST_CASE("a bot that knows the generator wins where the mines are too dense for probabilities") {
  const cli::Ending ending =
      test::run({"crazy-minesweeper-judge", "--mines", "200", "--seed", "1700001234", "--time",
                 "60", "--", test::program_path("minesweeper"), "bot", "--lives", "6",
                 "--generator", "minstd", "--seeds", "1700000000..1700003000"});
  CHECK(ending.out.starts_with("Win: "));
}
