// minesweeper analyse: the odds on every cell of a position, and the best move.
#include <chrono>
#include <filesystem>
#include <gridwit/mines/player.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <iostream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "minesweeper/commands.hpp"
#include "minesweeper/inputs.hpp"
#include "minesweeper/report.hpp"

namespace minesweeper {

namespace {

std::optional<gridwit::mines::Move> safest_move(const Analysis& analysis) {
  std::optional<gridwit::mines::Move> safest;
  for (const gridwit::Cell cell : gridwit::mines::Cells(analysis.view.size())) {
    const double risk = analysis.odds[cell];
    if (analysis.view[cell] == gridwit::mines::Tile::hidden && risk < (safest ? safest->risk : 1)) {
      safest = {.cell = cell, .risk = risk, .exact = analysis.odds.exact};
    }
  }
  return safest;
}

cli::Exit analyse(const cli::Arguments& arguments) {
  namespace mines = gridwit::mines;
  const mines::PlayerOptions player{{.lives = lives_of(arguments)}, effort_of(arguments)};
  const auto density = arguments.real("--density", 0, 1);
  const auto total = arguments.integer("--mines", 0);
  if (density && total) {
    throw cli::UsageError("give --mines or --density, not both");
  }
  if (std::error_code absent; std::filesystem::equivalent(
          arguments.only_operand(), arguments.text("--svg").value_or(""), absent)) {
    throw cli::UsageError("--svg names the position's own file");
  }
  gridwit::Limits limits{.time = arguments.seconds("--time"), .stop = cli::interrupt_token()};
  mines::View view = load_position(arguments.only_operand());
  if (density || total) {
    view.set_mines(total);
  } else if (!view.mines()) {
    throw cli::UsageError("the position has no WxHxM line, so give --mines M or --density D");
  }

  const auto start = std::chrono::steady_clock::now();
  Analysis analysis{view, mines::probabilities(view, {density, limits})};
  analysis.best = safest_move(analysis);
  if (analysis.best && analysis.best->risk > 0 && analysis.odds.exact && !density) {
    if (limits.time) {
      *limits.time -= std::chrono::steady_clock::now() - start;
    }
    if (const mines::Move move = mines::choose(view, player, limits); move.exact) {
      analysis.best = move;
    }
  }

  if (const auto path = arguments.text("--svg")) {
    cli::write_file(*path, as_svg(analysis));
  }
  if (arguments.text("--svg") != "-") {
    std::cout << (arguments.has("--json") ? as_json(analysis)
                                          : as_text(analysis, cli::Painter(cli::Stream::out)));
  }
  if (!analysis.odds.exact) {
    cli::report("counting stopped at a limit, so the chances are estimates");
  }
  return analysis.odds.exact && !cli::interrupted() ? cli::Exit::done : cli::Exit::stopped;
}

}  // namespace

cli::Command analyse_command() {
  return {
      .name = "analyse",
      .operands = "FILE",
      .summary = "Shows the chance of a mine on every cell, the certain cells and the best move.",
      .options = {{"--mines", "M", "the total of mines, flagged ones included (from the file)"},
                  {"--density", "D", "in place of a total: the chance of a mine on any cell"},
                  {"--json", "", "print JSON"},
                  {"--svg", "OUT", "also draw the heat map in this file"},
                  {"--time", "T", "settle for an estimate after this many seconds"},
                  effort_option,
                  lives_option},
      .example = "minesweeper analyse position.mine --svg odds.svg",
      .run = analyse};
}

}  // namespace minesweeper
