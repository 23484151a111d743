// Plays any bot at one of CodinGame's games, by the site's protocol and time limits.
#include <iomanip>
#include <iostream>

#include "codingame_judge/games.hpp"
#include "codingame_judge/othello.hpp"
#include "codingame_judge/ultimate.hpp"
#include "common/program.hpp"
#include "common/terminal.hpp"

namespace {

constexpr int wanted_percent = 90;

void print(const judge::Tally& tally) {
  std::cout << std::fixed << std::setprecision(1) << "won " << tally.won << ", drew " << tally.drawn
            << " and lost " << tally.lost << " of " << tally.games() << " games\n"
            << tally.turns << " turns, " << tally.late_turns
            << " late\nthe slowest first turn took " << 1000 * tally.slowest_first_turn.count()
            << " ms, and the slowest later one " << 1000 * tally.slowest_later_turn.count()
            << " ms\n";
}

template <judge::Referee R>
cli::Exit run(const cli::Arguments& arguments) {
  if (arguments.operands().empty()) throw cli::UsageError("name the bot's command");
  const int turns = arguments.integer("--turns", 1).value_or(10'000);
  const auto seed = arguments.integer<std::uint64_t>("--seed").value_or(1);

  const std::stop_token stop = cli::interrupt_token();
  cli::ProgressBar bar("playing");
  judge::Tally tally;
  try {
    while (tally.turns < turns) {
      judge::play_game<R>(arguments.operands(), seed, tally);
      bar.update(std::min(1.0, 1.0 * tally.turns / turns));
    }
  } catch (const std::exception&) {
    // The finished games are still worth printing. Ctrl-C may also have ended the bot.
    bar.erase();
    print(tally);
    if (stop.stop_requested()) return cli::Exit::stopped;
    throw;
  }
  bar.erase();
  print(tally);
  const bool passed = tally.late_turns == 0 && 100 * tally.won >= wanted_percent * tally.games();
  return passed ? cli::Exit::done : cli::Exit::no;
}

template <judge::Referee R>
cli::Command game(std::string_view name, std::string_view summary) {
  return {.name = name, .operands = "-- COMMAND...", .summary = summary, .run = run<R>};
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "codingame_judge",
       .summary =
           "Plays a bot against a plain opponent, taking each side in turn. The exit code is "
           "0 if it wins 90% of the games and is never late.",
       .options = {{"--turns", "N", "Play whole games until the bot has had N turns (10000)"},
                   {"--seed", "S", "The seed of the openings and the opponent (1)"}},
       .example = "codingame_judge othello --turns 300 -- codingame-othello",
       .commands = {
           game<judge::OthelloReferee>("othello", "Othello, against alpha-beta to depth 4"),
           game<judge::UltimateReferee>("ultimate",
                                        "Ultimate tic-tac-toe, against 3,000 playouts a move"),
       }});
}
