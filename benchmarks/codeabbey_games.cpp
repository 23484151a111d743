// Plays whole games of CodeAbbey's connect four between the real client and the real referee.
#include <filesystem>
#include <iostream>

#include "common/process.hpp"
#include "common/program.hpp"
#include "common/terminal.hpp"

namespace {

cli::Exit run(const cli::Arguments& arguments) {
  const int games = arguments.integer("--games", 1).value_or(100);
  const std::string opponent = arguments.text("--opponent").value_or("random");
  const std::string move_time = arguments.text("--move-time").value_or("0.05");
  const std::string seed = arguments.text("--seed").value_or("1");
  const auto bin = std::filesystem::canonical("/proc/self/exe").parent_path() / "../bin";

  const std::stop_token stop = cli::interrupt_token();
  cli::Process referee({bin / "codeabbey-connect4-referee", "--seed", seed, "--opponent", opponent,
                        "--move-limit", arguments.text("--move-limit").value_or("5")});
  const auto url = referee.read_line();
  if (!url) return cli::Exit::bad_input;

  cli::ProgressBar bar("playing");
  int played = 0;
  int won = 0;
  try {
    for (; played < games; ++played) {
      const cli::Ending ending =
          cli::run_process({bin / "codeabbey-connect4", "--url", *url, "--move-time", move_time},
                           "benchmark", std::chrono::minutes(5));
      if (stop.stop_requested()) break;
      bar.erase();
      std::cerr << ending.err;
      if (ending.code > 1) return cli::Exit::bad_input;
      won += ending.code == 0 ? 1 : 0;
      bar.update((played + 1.0) / games);
    }
  } catch (const cli::Interrupted&) {  // NOLINT(bugprone-empty-catch)
    // The finished games are still worth printing.
  }
  bar.erase();
  std::cout << "won " << won << " of " << played << " against opponent " << opponent << " at "
            << move_time << " s a move\n";
  if (played < games) return cli::Exit::stopped;
  return won == games ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "codeabbey_games",
       .summary = "Plays the client against the referee. The exit code is 0 if it wins every game.",
       .options = {{"--games", "N", "Games to play (100)"},
                   {"--opponent", "LEVEL", "The referee's level (random)"},
                   {"--move-time", "T", "The client's seconds a move (0.05)"},
                   {"--move-limit", "T", "The seconds that the referee allows (5)"},
                   {"--seed", "S", "The referee's seed (1)"}},
       .example = "codeabbey_games --opponent search --games 20",
       .run = run});
}
