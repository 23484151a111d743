// minesweeper analyse: the odds on every cell of a position, and the best move.
#include <algorithm>
#include <filesystem>
#include <gridwit/mines/player.hpp>
#include <gridwit/mines/refine.hpp>
#include <iostream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "minesweeper/commands.hpp"
#include "minesweeper/deadline.hpp"
#include "minesweeper/inputs.hpp"
#include "minesweeper/report.hpp"
#include "minesweeper/svg.hpp"

namespace minesweeper {

namespace {

namespace mines = gridwit::mines;

std::optional<mines::Move> safest_move(const Analysis& analysis) {
  std::optional<mines::Move> safest;
  for (const gridwit::Cell cell : mines::Cells(analysis.view.size())) {
    const double risk = analysis.odds[cell];
    if (analysis.view[cell] == mines::Tile::hidden && risk < (safest ? safest->risk : 1)) {
      safest = {.cell = cell, .risk = risk, .exact = analysis.odds.exact};
    }
  }
  return safest;
}

/// A field stands for its position before the first move.
mines::View load_view(const cli::Arguments& arguments) {
  const auto total = arguments.integer("--mines", 0);
  if (total && arguments.has("--density")) {
    throw cli::UsageError("give --mines or --density, not both");
  }
  if (std::error_code absent; std::filesystem::equivalent(
          arguments.only_operand(), arguments.text("--svg").value_or(""), absent)) {
    throw cli::UsageError("--svg names the position's own file");
  }
  const auto loaded = load_position_or_field(arguments);
  const auto* const field = std::get_if<mines::Field>(&loaded);
  mines::View view =
      field != nullptr ? mines::View(field->size(), field->mines()) : std::get<mines::View>(loaded);
  if (total || arguments.has("--density")) {
    view.set_mines(total);
  } else if (!view.mines()) {
    throw cli::UsageError("the position has no WxHxM line, so give --mines M or --density D");
  }
  return view;
}

/// A wrong flag can make a mine look safe.
void warn_of_flags(const Analysis& analysis, const mines::OddsOptions& options) {
  const mines::View unflagged = without_flags(analysis.view);
  if (unflagged == analysis.view || analysis.odds.safe.empty() || !analysis.odds.exact) {
    return;
  }
  const mines::Odds odds = mines::probabilities(unflagged, options);
  if (const auto unproven = std::ranges::count_if(
          analysis.odds.safe, [&](gridwit::Cell cell) { return odds[cell] > 0; });
      unproven > 0 && odds.exact) {
    cli::report("safe cells that rest on a flag which the clues do not prove: " +
                std::to_string(unproven) + "; --ignore-flags does not trust the flags");
  }
}

cli::Exit analyse(const cli::Arguments& arguments) {
  const mines::PlayerOptions player{{.lives = lives_of(arguments)}, effort_of(arguments)};
  const auto density = arguments.real("--density", 0, 1);
  const auto time = arguments.seconds("--time");
  (void)cli::interrupt_token();  // So that Ctrl-C ends the wait for stdin.
  const mines::View given = load_view(arguments);
  const mines::View view = arguments.has("--ignore-flags") ? without_flags(given) : given;

  const Deadline deadline(time);
  std::optional<mines::Explanation> explanation;
  // The reasons go first, since refining takes all the time that is left.
  if (arguments.has("--explain")) {
    explanation = explain(view, {Deadline(time ? std::optional(*time / 2) : time).rest()});
  }
  Analysis analysis{view, mines::probabilities(view, {density, deadline.rest()})};
  analysis.explanation = std::move(explanation);
  if (time) {
    analysis.odds = refine(view, std::move(analysis.odds), {density, deadline.rest()});
  }
  if (arguments.has("--ignore-flags")) {
    analysis.wrong_flags = wrong_flags(given, analysis.odds);
  }
  analysis.best = safest_move(analysis);
  if (analysis.best && analysis.best->risk > 0 && analysis.odds.exact && !density) {
    if (const mines::Move move = mines::choose(view, player, deadline.rest()); move.exact) {
      analysis.best = move;
    }
  }
  warn_of_flags(analysis, {density, deadline.rest()});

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
  const bool explained = !analysis.explanation || analysis.explanation->complete;
  if (!explained) {
    cli::report("the search for reasons stopped at a limit, so some may be missing");
  }
  return analysis.odds.exact && explained && !cli::interrupted() ? cli::Exit::done
                                                                 : cli::Exit::stopped;
}

}  // namespace

cli::Command analyse_command() {
  return {
      .name = "analyse",
      .operands = "FILE",
      .summary = "Shows the chance of a mine on every cell, the certain cells and the best move.",
      .options = {{"--mines", "M", "the total of mines, flagged ones included (from the file)"},
                  {"--density", "D", "in place of a total: the chance of a mine on any cell"},
                  format_option,
                  {"--explain", "", "say why each certain cell is so, and draw the easiest reason"},
                  {"--ignore-flags", "", "take flags as hidden cells, and name those proven wrong"},
                  {"--json", "", "print JSON"},
                  {"--svg", "OUT", "also draw the heat map in this file"},
                  {"--time", "T", "count, or refine an estimate, for up to this many seconds"},
                  effort_option,
                  lives_option},
      .example = "minesweeper analyse position.mine --svg odds.svg",
      .run = analyse};
}

}  // namespace minesweeper
