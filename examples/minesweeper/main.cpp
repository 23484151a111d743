// minesweeper: exact odds for a position, and a player to measure or to pit against a judge.
#include "common/program.hpp"
#include "minesweeper/commands.hpp"
#include "minesweeper/seeded.hpp"

int main(int argc, char** argv) {
  using namespace minesweeper;
  return cli::run_program(
      argc, argv,
      {.name = "minesweeper",
       .summary = "Analyses minesweeper positions, makes fields and plays games.",
       .example = "minesweeper analyse position.mine --svg odds.svg",
       .commands = {analyse_command(), simulate_command(), bot_command(), seed_command(),
                    generate_command(), measure_command(), deal_command(), play_command()}});
}
