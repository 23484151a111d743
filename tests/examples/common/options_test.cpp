#include "common/options.hpp"

#include <doctest/doctest.h>

#include "support/programs.hpp"

namespace {

using test::Containing;
using Words = std::vector<std::string>;

const cli::Command tool{
    .name = "tool",
    .summary = "Does things.",
    .options = {{"--threads", "N", "How many"}},
    .example = "tool add 1 2",
    .commands = {{.name = "add",
                  .operands = "NUMBER...",
                  .summary = "Adds numbers.\nAt length.",
                  .options = {{"--weak", "", "A flag"}, {"--value", "V", "Any value"}}},
                 {.name = "list", .summary = "Lists."}}};

cli::Arguments parsed(const Words& words) { return {tool, words}; }
cli::Arguments with_value(const std::string& value) { return parsed({"add", "--value", value}); }

}  // namespace

TEST_CASE("options come before or after the command, with or without an equals sign") {
  const auto arguments = parsed({"--threads", "2", "add", "1", "--value=a=b", "--weak", "2"});
  CHECK(arguments.command().name == "add");
  CHECK(arguments.integer("--threads") == 2);
  CHECK(arguments.text("--value") == "a=b");
  CHECK(arguments.has("--weak"));
  CHECK(arguments.operands() == Words{"1", "2"});
}

TEST_CASE("an option that was not given has no value, and the last of several counts") {
  CHECK_FALSE(parsed({"add"}).integer("--threads"));
  CHECK(parsed({"add", "--threads=1", "--threads=3"}).integer("--threads") == 3);
}

TEST_CASE("a dash, negative numbers and all after two dashes are operands") {
  CHECK(parsed({"add", "-", "-5", "-.5", "--", "--weak", "--"}).operands() ==
        Words{"-", "-5", "-.5", "--weak", "--"});
  CHECK(with_value("-7").integer("--value") == -7);
}

TEST_CASE("a bad command line is refused with its cause") {
  CHECK_THROWS_WITH(parsed({}), "name a command: add or list");
  CHECK_THROWS_WITH(parsed({"sub"}), "unknown command 'sub'; use add or list");
  CHECK_THROWS_WITH(parsed({"list", "--weak"}), "unknown option '--weak'");
  CHECK_THROWS_WITH(parsed({"list", "1"}), "unexpected argument '1'");
  CHECK_THROWS_WITH(parsed({"add", "--weak=1"}), "--weak takes no value");
  CHECK_THROWS_WITH(parsed({"add", "--value"}), "--value needs a value: --value V");
  CHECK_THROWS_WITH(parsed({"add", "--value", "--weak"}), "--value needs a value: --value V");
  CHECK_THROWS_WITH(parsed({"add"}).require({"--value"}), "--value is required");
  CHECK_THROWS_WITH((void)parsed({"add"}).only_operand(), "missing NUMBER...");
}

TEST_CASE("typed values are checked, and the error names the option") {
  CHECK(with_value("0.05").seconds("--value")->count() == 0.05);
  for (const char* bad : {"0", "-1", "nan", "inf", "1e99", "0,05", "5s", ""}) {
    CAPTURE(bad);
    CHECK_THROWS_AS((void)with_value(bad).seconds("--value"), cli::UsageError);
  }
  CHECK(with_value("0.5").real("--value", 0, 1) == 0.5);
  CHECK_THROWS_WITH((void)with_value("nan").real("--value", 0, 1),
                    "--value must be a number from 0 to 1, not 'nan'");
  CHECK_THROWS_WITH((void)with_value("9").integer("--value", 1, 8),
                    "--value must be from 1 to 8, not '9'");
  CHECK(with_value("BEST").choice("--value", {"fast", "best"}) == "best");
  CHECK_THROWS_WITH((void)with_value("x").choice("--value", {"fast", "best"}),
                    "--value must be fast or best, not 'x'");
  CHECK(with_value("9x8").parse("--value", gridwit::parse_size) == gridwit::Size{9, 8});
  CHECK_THROWS_WITH((void)with_value("9").parse("--value", gridwit::parse_size),
                    "--value: a size is written WxH, such as 7x6, not '9'");
}

TEST_CASE("--threads is 1 unless it is given, and keeps to the library's range") {
  CHECK(parsed({"add"}).threads() == 1);
  CHECK(parsed({"add", "--threads=256"}).threads() == 256);
  CHECK_THROWS_WITH((void)parsed({"add", "--threads=0"}).threads(),
                    "--threads must be from 1 to 256, not '0'");
  CHECK_THROWS_AS((void)parsed({"add", "--threads=257"}).threads(), cli::UsageError);
}

TEST_CASE("help lists the commands, or one command's options, and an example") {
  const std::string top = parsed({"--help", "nonsense"}).help();
  CHECK(top == Containing{"Usage: tool COMMAND [OPTION...]\n"});
  CHECK(top == Containing{"  add   Adds numbers.\n  list  Lists.\n"});
  const std::string add = parsed({"add", "-h"}).help();
  CHECK(add == Containing{"Usage: tool add [OPTION...] NUMBER...\n"});
  CHECK(add == Containing{"  --value V    Any value\n  --threads N  How many\n"});
  CHECK(add == Containing{"Example:\n  tool add 1 2\n"});
}
