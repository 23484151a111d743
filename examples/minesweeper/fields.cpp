// minesweeper generate and measure: fields for those who make games.
#include <gridwit/mines/field_text.hpp>
#include <gridwit/mines/measures.hpp>
#include <gridwit/mines/no_guess.hpp>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "minesweeper/commands.hpp"
#include "minesweeper/deadline.hpp"
#include "minesweeper/inputs.hpp"

namespace minesweeper {

namespace {

namespace mines = gridwit::mines;

mines::NoGuessOptions options_of(const cli::Arguments& arguments) {
  const auto logic = arguments.choice("--logic", {"single", "pairs", "full"});
  mines::NoGuessOptions options{
      .logic = logic == "single"  ? mines::Logic::single
               : logic == "pairs" ? mines::Logic::pairs
                                  : mines::Logic::full,
      .needed = arguments.has("--needed"),
      .limits = {.time = arguments.seconds("--time"), .stop = cli::interrupt_token()}};
  if (const auto origin = arguments.choice("--origin", {"uniform", "repaired"})) {
    options.origin = origin == "uniform" ? mines::Origin::uniform : mines::Origin::repaired;
  }
  return options;
}

void report_limit(const mines::NoGuessOptions& options) {
  if (!cli::interrupted()) {
    std::ostringstream message;
    message << "stopped at the limit on " << (options.limits.time ? "time" : "work")
            << " with no field that "
            << (options.needed ? "needs just this logic" : "this logic clears")
            << ": there may be none, or a longer --time may find one";
    cli::report(message.view());
  }
}

cli::Exit generate(const cli::Arguments& arguments) {
  arguments.require({"--first"});
  const mines::Deal series = deal_of(arguments);
  const gridwit::Cell first = *arguments.parse("--first", parse_cell);
  const auto count = arguments.integer<std::uint64_t>("--count", 1).value_or(1);
  const auto mbf = arguments.text("--mbf");
  if (mbf && count > 1) {
    throw cli::UsageError("an .mbf file holds one field, so --mbf does not go with --count");
  }
  mines::NoGuessOptions options = options_of(arguments);
  const Deadline deadline(options.limits.time);
  std::uint64_t made = 0, uniform = 0;
  for (; made < count; ++made) {
    options.limits = deadline.rest();
    const auto found = made > 0 && deadline.has_passed()
                           ? std::nullopt
                           : no_guess_field(deal_of_game(series, made), first, options);
    if (!found) {
      report_limit(options);
      break;
    }
    uniform += found->origin == mines::Origin::uniform ? 1U : 0U;
    if (mbf) {
      cli::write_file(*mbf, write_mbf(found->field));
    } else {
      std::cout << (made > 0 ? "\n" : "") << write_field(found->field);
    }
  }
  cli::report("fields drawn uniformly: " + std::to_string(uniform) +
              "; repaired: " + std::to_string(made - uniform));
  return made == count ? cli::Exit::done : cli::Exit::stopped;
}

cli::Exit measure(const cli::Arguments& arguments) {
  const auto [three_bv, openings, clustering] =
      mines::measure(load_field(arguments.only_operand()));
  std::cout << "3bv=" << three_bv << " openings=" << openings << " clustering=" << std::fixed
            << std::setprecision(3) << clustering << '\n';
  return cli::Exit::done;
}

}  // namespace

cli::Command generate_command() {
  return {
      .name = "generate",
      .summary = "Makes fields that logic alone can clear, and prints them as text.",
      .options = {size_option,
                  mines_option,
                  {"--first", "ROW,COLUMN", "the first cell to be opened, which is a zero"},
                  {"--count", "N", "how many (1)"},
                  seed_option,
                  {"--logic", "single|pairs|full", "the most that a field may need (full)"},
                  {"--needed", "", "a field must need that much"},
                  {"--origin", "uniform|repaired", "how to find one (uniform where affordable)"},
                  {"--time", "T", "stop after this many seconds"},
                  {"--mbf", "OUT", "write the field to this .mbf file instead"}},
      .example = "minesweeper generate --size 30x16 --mines 99 --first 8,15",
      .run = generate};
}

cli::Command measure_command() {
  return {.name = "measure",
          .operands = "FILE",
          .summary = "Prints the 3BV, the openings and the clustering of a field.",
          .example = "minesweeper measure field.mbf",
          .run = measure};
}

}  // namespace minesweeper
