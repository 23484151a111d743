#include <doctest/doctest.h>

#include <fstream>
#include <gridwit/mines/game.hpp>
#include <sstream>

#include "crazy-minesweeper/protocol.hpp"
#include "support/programs.hpp"

using test::Containing;
using test::contents_of;

namespace {

cli::Ending minesweeper_with(std::vector<std::string> arguments, std::string_view input = {}) {
  arguments.insert(arguments.begin(), "minesweeper");
  return test::run(arguments, input);
}

void check_refused(const cli::Ending& ending, const std::string& cause) {
  CHECK(ending.code == 2);
  CHECK(ending.out.empty());
  CHECK(ending.err == Containing{cause});
}

gridwit::mines::Status referee_game(cli::Process& bot, gridwit::mines::Game game) {
  namespace crazy = gridwit::crazy;
  const gridwit::Size size = game.view().size();
  bot.write(crazy::write_opening({size, game.view().mines().value()}) + '\n');
  while (game.status() == gridwit::mines::Status::playing) {
    const auto tile = game.open(crazy::read_query(bot.read_line().value(), size));
    bot.write(crazy::write_reply({game.status(), tile}) + '\n');
  }
  return game.status();
}

}  // namespace

TEST_CASE("analyse --json gives the whole answer") {
  const auto ending = minesweeper_with({"analyse", "-", "--json"}, "4x2x2\n1HHH\nHH1X\n");
  CHECK(ending.code == 0);
  CHECK(ending.out == Containing{R"("width": 4,
  "height": 2,
  "mines": 2,
  "exact": true,
  "probability": [
    [0, 0, 0, 0],
    [1, 0, 0, 1]
  ],
  "safe": [[0, 1], [0, 2], [0, 3], [1, 1]],
  "certain_mines": [[1, 0]],
  "best": [0, 1],)"});
}

TEST_CASE("analyse draws a heat map without colour in a pipe, and an SVG if asked") {
  const test::ScratchFolder folder;
  const auto ending =
      minesweeper_with({"analyse", "-", "--mines", "1", "--svg", folder / "map.svg"}, "1.\n..");
  CHECK(ending.code == 0);
  CHECK(ending.out == Containing{" 33% 33%\n"});
  CHECK(ending.out == Containing{"with a risk of 33.33%; perfect play wins 33.33%"});
  CHECK(ending.out.find('\x1b') == std::string::npos);
  CHECK(contents_of(folder / "map.svg") == Containing{">33%</text>"});
  CHECK(contents_of(folder / "map.svg").ends_with("</svg>\n"));
}

TEST_CASE("analyse takes a density, and a finished game") {
  CHECK(minesweeper_with({"analyse", "-", "--density", "0.5", "--json"}, "HH").out ==
        Containing{"[0.5, 0.5]"});
  CHECK(minesweeper_with({"analyse", "-", "--json"}, "2x1x1\n1H").out ==
        Containing{"\"best\": null"});
}

TEST_CASE("an estimate is marked, and exits with 3") {
  std::string position = "61x61x1400\n";
  for (int cell = 0; cell < 61 * 61; ++cell) {
    position += cell / 61 % 2 == 1 && cell % 61 % 2 == 1 ? "4" : cell % 61 == 60 ? "H\n" : "H";
  }
  const auto ending = minesweeper_with({"analyse", "-", "--json", "--time", "0.05"}, position);
  CHECK(ending.code == 3);
  CHECK(ending.out == Containing{"\"exact\": false"});
}

TEST_CASE("bad input to analyse and simulate is refused with its cause") {
  check_refused(minesweeper_with({"analyse", "-"}, "1H\nHH"), "--mines");
  check_refused(minesweeper_with({"analyse", "-"}, "2x2x1\n1H\nH"), "stdin: line 3: this row");
  check_refused(minesweeper_with({"analyse", "-"}, "2x2x1\n5H\nHH"), "row 0, column 0");
  check_refused(minesweeper_with({"analyse", "-", "--mines", "9"}, "1H\nHH"), "cannot fit");
  check_refused(minesweeper_with({"analyse", "no-such.mine"}), "no-such.mine");
  check_refused(minesweeper_with({"play", "-"}, "\x09\x09"), "too short");
  check_refused(minesweeper_with({"simulate", "--size", "3x3", "--mines", "9"}), "no room");
  check_refused(minesweeper_with({"simulate", "--size", "2000x3", "--mines", "9"}), "1000");
  check_refused(minesweeper_with({"simulate", "--rule", "lenient"}), "--rule");
}

TEST_CASE("simulate wins the same games on any number of threads") {
  const auto wins_on = [](const char* threads) {
    const auto ending = minesweeper_with({"simulate", "--size", "12x12", "--mines", "28", "--rule",
                                          "modern", "--games", "120", "--threads", threads});
    CHECK(ending.code == 0);
    return ending.out.substr(0, ending.out.rfind(','));
  };
  const std::string alone = wins_on("1");
  CHECK(alone.starts_with("won "));
  CHECK(alone == Containing{" of 120 ("});
  CHECK(wins_on("3") == alone);
}

TEST_CASE("simulate keeps its finished games when it is stopped") {
  const auto ending = minesweeper_with({"simulate", "--games", "100000000", "--time", "0.05"});
  CHECK(ending.code == 3);
  CHECK(ending.out.starts_with("won "));
}

TEST_CASE("a dealt field plays out as that game of simulate does") {
  const test::ScratchFolder folder;
  int wins = 0;
  for (const char* game : {"0", "1", "2", "3", "4", "5"}) {
    minesweeper_with({"deal", "--size", "8x8", "--mines", "13", "--game", game, folder / "f.mbf"});
    const auto ending = minesweeper_with({"play", folder / "f.mbf"});
    CHECK(ending.out.starts_with("8x8x13\n"));
    CHECK(ending.code == (ending.out.find('X') == std::string::npos ? 0 : 1));
    wins += ending.code == 0 ? 1 : 0;
  }
  CHECK(minesweeper_with({"simulate", "--size", "8x8", "--mines", "13", "--games", "6"}).out ==
        Containing{"won " + std::to_string(wins) + " of 6"});
}

TEST_CASE("the bot plays game after game, of any size, until its input ends") {
  using namespace gridwit::mines;
  cli::Process bot({test::program_path("minesweeper"), "bot", "--lives", "30"});
  CHECK(referee_game(bot, Game({{12, 7}, 20, 1}, {.lives = 30})) == Status::won);
  CHECK(referee_game(bot, Game({{5, 5}, 22, 2}, {.lives = 0})) == Status::lost);
  CHECK(referee_game(bot, Game({{7, 12}, 20, 3}, {.lives = 30})) == Status::won);
  CHECK(bot.finish().code == 0);
}

TEST_CASE("the bot stops at a reply that cannot be true") {
  const auto ending = minesweeper_with({"bot"}, "4 4 3\nEmpty 7\n");
  CHECK(ending.code == 2);
  CHECK(ending.err == Containing{"line 2: the clues contradict each other at row 0, column 0"});
}

TEST_CASE("a picture never replaces the position that it is of") {
  const test::ScratchFolder folder;
  std::ofstream(folder / "position") << "2x2x1\n1H\nHH\n";
  check_refused(minesweeper_with({"analyse", folder / "position", "--svg", folder / "./position"}),
                "own file");
  CHECK(contents_of(folder / "position") == "2x2x1\n1H\nHH\n");
}

TEST_CASE("analyse --explain draws the easiest reason, and lists them all") {
  const std::string position = "4x2x1\nHHHH\n11HH\n";
  const auto ending = minesweeper_with({"analyse", "-", "--explain"}, position);
  CHECK(ending.out == Containing{"  1: [1] [1]   S   S\n"});
  CHECK(ending.out == Containing{">S!"});
  CHECK(ending.out ==
        Containing{"so the cell at row 0, column 2 is safe.\n0,2 is safe by clues (2): 1,0 1,1\n"});
  CHECK(minesweeper_with({"analyse", "-", "--explain", "--json"}, position).out ==
        Containing{R"({"cell": [1, 3], "mine": false, "clues": [[1, )"});
  const std::string svg =
      minesweeper_with({"analyse", "-", "--explain", "--svg", "-"}, position).out;
  CHECK(svg == Containing{"stroke-dasharray"});
  CHECK(svg == Containing{"safe.</text>"});
  CHECK(minesweeper_with({"analyse", "-", "--explain", "--json"}, "2x1x1\nHH").out ==
        Containing{"\"reasons\": [],\n  \"hint\": null"});
}

TEST_CASE("analyse warns of flags that it trusts, and can name the wrong ones") {
  const std::string position = "3x2x1\nHHF\n1HH\n";
  CHECK(minesweeper_with({"analyse", "-", "--ignore-flags", "--json"}, position).out ==
        Containing{R"("wrong_flags": [[0, 2]])"});
  CHECK(minesweeper_with({"analyse", "-"}, "2x2x1\n1F\nHH").err == Containing{"--ignore-flags"});
  CHECK(minesweeper_with({"analyse", "-"}, "3x1x1\n1FH").err.empty());
}

TEST_CASE("analyse names the flag that settles a clash of alphabets") {
  const std::string position = "..1x\n..2x\n..2x\n..1x\n";
  check_refused(minesweeper_with({"analyse", "-", "--mines", "2"}, position),
                "--format minesweepr");
  CHECK(
      minesweeper_with({"analyse", "-", "--mines", "2", "--format", "minesweepr"}, position).out ==
      Containing{"certain mines (2): 1,3 2,3"});
}

TEST_CASE("a generated field is won from its first cell") {
  const auto made = minesweeper_with({"generate", "--mines", "170", "--first", "8,15"});
  CHECK(minesweeper_with({"play", "-", "--first", "8,15"}, made.out).err == Containing{"won"});
  CHECK(minesweeper_with({"play", "-", "--first", "99,0"}, made.out).code == 2);
}

TEST_CASE("a generated field is read by every command that takes one") {
  const test::ScratchFolder folder;
  std::vector<std::string> command{"generate", "--size", "9x9", "--mines", "20", "--first", "0,0"};
  const auto made = minesweeper_with(command);
  CHECK(made.out.starts_with("9x9x20\n.."));
  CHECK(made.err == Containing{"fields drawn uniformly: 1; repaired: 0"});
  CHECK(minesweeper_with({"play", "-"}, made.out).code == 0);
  CHECK(
      minesweeper_with({"measure", "-"}, "*...\n..*.\n....").out.starts_with("3bv=7 openings=1 "));

  command.insert(command.end(), {"--mbf", folder / "field.mbf"});
  CHECK(minesweeper_with(command).out.empty());
  for (const char* reader : {"measure", "analyse"}) {
    CHECK(minesweeper_with({reader, folder / "field.mbf"}).out ==
          minesweeper_with({reader, "-"}, made.out).out);
  }
  command.end()[-2] = "--count";
  command.back() = "2";
  CHECK(minesweeper_with(command).out.starts_with(made.out + "\n9x9x20\n"));
  CHECK(minesweeper_with({"play", "-", "--jsminesweeper"}, "*.\n..").out == "2x2x1\nFH\nHH\n");
}

TEST_CASE("each request that generate cannot meet has its own message") {
  const auto generate = [](const char* size, const char* mines, const char* first,
                           std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"generate", "--size", size, "--mines", mines, "--first", first});
    return minesweeper_with(more);
  };
  check_refused(generate("4x4", "8", "1,1"), "no room for 8 mines");
  check_refused(generate("4x4", "2", "4,0"), "the first cell, row 4, column 0, is off");
  check_refused(generate("4x4", "2", "4"), "ROW,COLUMN");
  check_refused(generate("4x4", "0", "0,0", {"--logic", "pairs", "--needed"}), "both needs and");
  const auto stopped = generate("2x100", "31", "0,0", {"--time", "0.05"});
  CHECK(stopped.code == 3);
  CHECK(stopped.out.empty());
  CHECK(stopped.err == Containing{"stopped at the limit on time"});
}
