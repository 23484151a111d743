// Each line of an input is a word of a command line.
#include "common/options.hpp"

#include "fuzz/fuzz.hpp"

namespace fuzz {

void options(std::string_view bytes) {
  static const cli::Command program{
      .name = "program",
      .options = {{"--size", "WxH", ""}, {"--threads", "N", ""}, {"--weak", "", ""}},
      .commands = {{.name = "list"},
                   {.name = "solve",
                    .operands = "FILE",
                    .options = {{"--time", "T", ""}, {"--rate", "R", ""}, {"--rule", "R", ""}}}}};
  std::vector<std::string> words;
  while (!bytes.empty()) words.emplace_back(take_line(bytes));

  const cli::Arguments arguments(program, words);
  require(!arguments.help().empty(), "there is help");
  const auto size = arguments.parse("--size", gridwit::parse_size);
  require(!size || size->area() > 0, "a size has cells");
  const int threads = arguments.integer("--threads", 1, 8).value_or(1);
  require(threads >= 1 && threads <= 8, "an integer is in its range");
  const auto time = arguments.seconds("--time");
  require(!time || time->count() > 0, "a time is above zero");
  const double rate = arguments.real("--rate", 0, 1).value_or(0);
  require(rate >= 0 && rate <= 1, "a real is in its range");
  const auto rule = arguments.choice("--rule", {"classic", "modern"});
  require(!rule || rule == "classic" || rule == "modern", "a choice is spelled as offered");
}

}  // namespace fuzz
