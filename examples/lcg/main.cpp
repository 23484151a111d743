// Runs linear congruential generators, and finds their state from what they drew.
#include "commands.hpp"
#include "common/program.hpp"

namespace {

constexpr cli::Option generator{"--generator", "G", "A preset from 'lcg list', or A,C,M"};
constexpr cli::Option draw{
    "--draw", "D",
    "raw (the default), mod:N, int:N, range:LO..HI, scaled:N, top:B, long, real, float "
    "or uniform; int:6+1 adds 1"};
constexpr cli::Option bits{"--bits", "HI..LO",
                           "The bits of the state that an A,C,M generator outputs"};
constexpr cli::Option hex{"--hex", "", "Values, states and seeds without 0x are hexadecimal"};
constexpr cli::Option seed{"--seed", "S", "What the platform's seeding call is given"};
constexpr cli::Option state{"--state", "X", "The state to start from, in place of a seed"};
constexpr cli::Option time_limit{"--time", "T", "Stop after T seconds"};
constexpr cli::Option shuffle{"--shuffle", "platform|mod",
                              "The values are the order that such a shuffle left"};
constexpr cli::Option threads{"--threads", "N", "Threads to search with (1)"};

cli::Command recover_command() {
  return {
      .name = "recover",
      .operands = "[VALUE...]",
      .summary =
          "Find every state that draws the values, given here or on stdin. A value is 17, a "
          "range 3..9, a choice '1|4', all but '!4', or unknown '?'. DRAW=VALUE is a value "
          "of another draw, skip:N or skip:LO..HI is unseen steps, and reseed:K or reseed:K^X says "
          "that the generator was seeded anew, with (seed + K) xor X.",
      .options = {generator,
                  bits,
                  draw,
                  shuffle,
                  hex,
                  {"--seeds", "LO..HI", "Only states that these seeds leave"},
                  {"--part", "I/N", "Only part I, from 1, of N equal parts of --seeds"},
                  {"--predict", "N", "Values to predict for each state (3)"},
                  {"--max", "N", "If more states fit, list the least N (100000)"},
                  {"--first", "", "Stop at the first state that is found"},
                  time_limit,
                  threads,
                  {"--method", "M",
                   "Use algebra, stepping, lifting, scan or lattice if it can be"}},
      .example = "lcg recover --generator java --draw int:100 30 63 48 84 70 25 5 18 19 93",
      .run = lcg_program::recover};
}

}  // namespace

int main(int argc, char** argv) {
  const cli::Command list{.name = "list",
                          .summary = "List the presets.",
                          .example = "lcg list",
                          .run = lcg_program::list};
  const cli::Command generate{
      .name = "generate",
      .summary = "Print a generator's values, one a line.",
      .options = {generator,
                  bits,
                  seed,
                  state,
                  hex,
                  draw,
                  {"--count", "N", "Values to print (10)"},
                  {"--skip", "N", "Steps to jump over first, or back if negative (0)"}},
      .example = "lcg generate --generator java --seed 42 --draw int:100 --count 10",
      .run = lcg_program::generate};
  const cli::Command recover = recover_command();
  const cli::Command when{.name = "when",
                          .operands = "[VALUE...]",
                          .summary = "Print how many steps it is until the values come next.",
                          .options = {generator,
                                      bits,
                                      seed,
                                      state,
                                      draw,
                                      shuffle,
                                      hex,
                                      {"--max", "N", "Places to find (1)"},
                                      time_limit,
                                      threads},
                          .example = "lcg when --generator java --seed 42 --draw int:6+1 6 6 6 6 6",
                          .run = lcg_program::when};
  const cli::Command identify{
      .name = "identify",
      .operands = "[VALUE...]",
      .summary =
          "Name the presets that could draw the values, and with no --draw how. If they are whole "
          "states or their top bits, work out the constants.",
      .options = {draw,
                  hex,
                  {"--modulus", "M", "The modulus, if it is known"},
                  {"--multiplier", "A", "The multiplier, if it is known"},
                  {"--increment", "C", "The increment, if it is known"},
                  {"--top", "B", "The values are the top B bits of each state"},
                  {"--predict", "N", "Values to predict on each line (0)"},
                  {"--time", "T", "Seconds for each preset (2), and for constants (10)"},
                  threads},
      .example = "lcg identify 41 18467 6334 26500 19169",
      .run = lcg_program::identify};
  const cli::Command distance{.name = "distance",
                              .operands = "FROM TO",
                              .summary = "Print the steps from one state to another.",
                              .options = {generator, hex},
                              .example = "lcg distance --generator minstd 1 399268537",
                              .run = lcg_program::distance};
  const cli::Command freecell{
      .name = "freecell",
      .operands = "[CARD...]",
      .summary = "Find a Microsoft FreeCell deal's number from its first cards, row by row.",
      .example = "lcg freecell 7D AD 5C 3S 5S 8C 2D AH",
      .run = lcg_program::freecell};

  return cli::run_program(
      argc, argv,
      {.name = "lcg",
       .summary = "Run linear congruential generators, and find their state from what they drew.",
       .example = recover.example,
       .commands = {list, generate, recover, when, identify, distance, freecell}});
}
