// minesweeper simulate, deal and play: games that the program referees itself.
#include <cmath>
#include <gridwit/mines/field_file.hpp>
#include <gridwit/mines/position_file.hpp>
#include <gridwit/mines/simulate.hpp>
#include <iostream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "common/terminal.hpp"
#include "minesweeper/commands.hpp"
#include "minesweeper/inputs.hpp"
#include "minesweeper/report.hpp"

namespace minesweeper {

namespace {

namespace mines = gridwit::mines;

constexpr cli::Option rule_option{"--rule", "classic|modern",
                                  "the first cell is safe, or its neighbours are too (classic)"};

mines::Rules rules_of(const cli::Arguments& arguments) {
  const bool modern = arguments.choice("--rule", {"classic", "modern"}) == "modern";
  mines::Rules rules = modern ? mines::modern : mines::classic;
  rules.lives = lives_of(arguments);
  return rules;
}

cli::Exit simulate(const cli::Arguments& arguments) {
  cli::ProgressBar bar("playing");
  const std::uint64_t games = arguments.integer<std::uint64_t>("--games", 1).value_or(1000);
  const mines::Record record = mines::simulate({
      .deal = deal_of(arguments),
      .rules = rules_of(arguments),
      .effort = effort_of(arguments),
      .games = games,
      .threads = arguments.threads(),
      .limits = {.time = arguments.seconds("--time"), .stop = cli::interrupt_token()},
      .on_progress =
          [&](const gridwit::Progress& progress) {
            bar.update(static_cast<double>(progress.done) / static_cast<double>(games),
                       std::to_string(progress.done) + " games");
          },
  });
  bar.erase();
  const auto [low, high] = record.interval();
  const double speed = static_cast<double>(record.games) / std::max(record.elapsed.count(), 1e-9);
  std::cout << "won " << record.wins << " of " << record.games << " (" << percent(record.rate())
            << ", 95% interval " << percent(low) << " to " << percent(high) << ", "
            << std::round(10 * speed) / 10 << " games a second)\n";
  return record.complete ? cli::Exit::done : cli::Exit::stopped;
}

cli::Exit deal(const cli::Arguments& arguments) {
  const mines::Rules rules = rules_of(arguments);
  const mines::Deal chosen = mines::deal_of_game(
      deal_of(arguments), arguments.integer<std::uint64_t>("--game").value_or(0));
  mines::Game game(chosen, rules);
  game.open(mines::choose(game.view(), {rules}).cell);
  cli::write_file(arguments.only_operand(), write_mbf(game.field()));
  return cli::Exit::done;
}

cli::Exit play(const cli::Arguments& arguments) {
  const mines::Rules rules = rules_of(arguments);
  const mines::Effort effort = effort_of(arguments);
  mines::Game game(load_field(arguments.only_operand()), rules);
  if (const auto first = arguments.parse("--first", parse_cell)) {
    game.open(*first);
  }
  mines::Player player(game.view(), {rules, effort});
  const mines::Status status = mines::play(game, player, {.stop = cli::interrupt_token()});
  std::cout << (arguments.has("--jsminesweeper") ? write_view_for_jsminesweeper(game.view())
                                                 : write_view(game.view()));
  if (status == mines::Status::playing) {
    return cli::Exit::stopped;
  }
  cli::report((status == mines::Status::won ? "won; mines hit: " : "lost; mines hit: ") +
              std::to_string(game.mines_hit()));
  return status == mines::Status::won ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

cli::Command simulate_command() {
  return {.name = "simulate",
          .summary = "Plays random games and reports the win rate.",
          .options = {size_option,
                      mines_option,
                      rule_option,
                      {"--games", "N", "how many (1000)"},
                      seed_option,
                      {"--threads", "N", "the wins do not depend on this (1)"},
                      {"--time", "T", "stop after this many seconds"},
                      effort_option,
                      lives_option},
          .example = "minesweeper simulate --size 30x16 --mines 99 --rule classic --games 1000",
          .run = simulate};
}

cli::Command deal_command() {
  return {.name = "deal",
          .operands = "OUT",
          .summary = "Writes the field of one game of `simulate` as an .mbf file.",
          .options = {size_option,
                      mines_option,
                      rule_option,
                      seed_option,
                      {"--game", "N", "which game of the series, from zero (0)"}},
          .example = "minesweeper deal --size 9x9 --mines 10 --seed 7 field.mbf",
          .run = deal};
}

cli::Command play_command() {
  return {
      .name = "play",
      .operands = "FILE",
      .summary = "Plays a field, from an .mbf file or text, and prints the last position.",
      .options = {rule_option,
                  effort_option,
                  lives_option,
                  {"--first", "ROW,COLUMN", "the cell to open first (the player's choice)"},
                  {"--jsminesweeper", "", "print mines that were hit as flags, for that program"}},
      .example = "minesweeper play field.mbf",
      .run = play};
}

}  // namespace minesweeper
