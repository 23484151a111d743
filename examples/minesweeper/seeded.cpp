#include "minesweeper/seeded.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/stream.hpp>
#include <gridwit/mines/position_file.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <gridwit/mines/seeded.hpp>
#include <iostream>
#include <string>

#include "common/program.hpp"
#include "common/terminal.hpp"
#include "crazy-minesweeper/conversation.hpp"
#include "minesweeper/inputs.hpp"

namespace minesweeper {

namespace {

namespace lcg = gridwit::lcg;
namespace mines = gridwit::mines;

constexpr std::array generator_options{
    cli::Option{"--generator", "NAME", "what laid the mines: a preset of `lcg list`, or A,C,M"},
    cli::Option{"--placement", "crazy|xp", "by Crazy minesweeper's rule or Windows XP's (crazy)"},
    cli::Option{"--seeds", "LO..HI", "the seeds that it may have had (all)"},
    cli::Option{"--threads", "N", "for the search; the answer does not depend on this (1)"}};

/// The values of `generator_options`.
struct GeneratorChoice {
  lcg::Generator generator;
  bool windows_xp;
  lcg::SeedRange seeds;
  int threads;

  explicit GeneratorChoice(const cli::Arguments& arguments)
      : generator(arguments.parse("--generator", lcg::parse_generator).value()),
        windows_xp(arguments.choice("--placement", {"crazy", "xp"}) == "xp"),
        seeds(arguments.parse("--seeds", lcg::parse_seed_range).value_or(mines::all_seeds)),
        threads(arguments.threads()) {}

  [[nodiscard]] mines::SeededFields fields(gridwit::Size size, int total) const {
    return windows_xp ? mines::seeded_fields<mines::WindowsXpRule>(generator, size, total)
                      : mines::seeded_fields<mines::CrazyRule>(generator, size, total);
  }
};

mines::View uncovered(const mines::Field& field) {
  mines::View view(field.size(), field.mines());
  for (const gridwit::Cell cell : mines::Cells(field.size())) {
    view[cell] = field.tile(cell);
  }
  return view;
}

mines::View position_to_search(const cli::Arguments& arguments) {
  const auto total = arguments.integer("--mines", 0);
  const auto loaded = load_position_or_field(arguments);
  const auto* const field = std::get_if<mines::Field>(&loaded);
  mines::View view = field != nullptr ? uncovered(*field) : std::get<mines::View>(loaded);
  if (!total && !view.mines()) {
    throw cli::UsageError("the position has no WxHxM line, so give --mines M");
  }
  view.set_mines(total ? total : view.mines());
  // A mistyped clue would otherwise pass for "no such seed". This throws an error that names it.
  (void)mines::probabilities(view, {.limits = {.work = 10'000'000}});
  return view;
}

void refuse_if_endless(gridwit::Seconds expected) {
  const double hours = expected / std::chrono::hours(1);
  const double years = expected / std::chrono::years(1);
  if (hours >= 1.5) {
    const std::string time = years < 1.5 ? std::to_string(std::llround(hours)) + " hours"
                                         : std::to_string(std::llround(years)) + " years";
    throw cli::UsageError("this search would take about " + time +
                          "; narrow it with --seeds LO..HI, or give --time T to start it anyway");
  }
}

/// The generator's first outputs after the field is laid.
std::vector<std::string> outputs_after(const mines::SeededFields& fields, lcg::Seed seed,
                                       std::size_t count) {
  lcg::Stream stream(fields.generator(), fields.state_after(seed));
  std::vector<std::string> outputs(count);
  std::ranges::generate(outputs, [&stream] { return to_string(stream.next()); });
  return outputs;
}

cli::Exit report_coverage(const mines::FoundSeeds& found) {
  const std::size_t count = found.solutions.size();
  const std::string seeds = std::to_string(count) + (count == 1 ? " seed" : " seeds");
  switch (found.coverage) {
    case lcg::Coverage::complete:
      cli::report((count == 0 ? "no seed" : seeds) + (count > 1 ? " fit" : " fits") +
                  " (complete)");
      return count == 0 ? cli::Exit::no : cli::Exit::done;
    case lcg::Coverage::too_many:
      cli::report("stopped at --max with " + seeds + ", and more fit; open more cells");
      break;
    case lcg::Coverage::stopped:
      cli::report("stopped early with " + seeds + " found in " +
                  std::to_string(static_cast<int>(found.share_searched * 100)) +
                  "% of the search, and others may fit");
      break;
  }
  return cli::Exit::stopped;
}

cli::Exit find_seed(const cli::Arguments& arguments) {
  arguments.require({"--generator"});
  const GeneratorChoice choice(arguments);
  const auto predicted = arguments.integer<std::size_t>("--predict", 0, 1'000'000).value_or(3);
  mines::SeedSearchOptions options{
      .seeds = choice.seeds,
      .threads = choice.threads,
      .limits = {.time = arguments.seconds("--time"), .stop = cli::interrupt_token()}};
  options.max_solutions =
      arguments.integer<std::size_t>("--max", 1, 4'000'000).value_or(options.max_solutions);
  const mines::View view = position_to_search(arguments);
  const mines::SeededFields fields = choice.fields(view.size(), view.mines().value());
  if (!options.limits.time) {
    refuse_if_endless(search_time(fields, view, choice.seeds) / choice.threads);
  }

  cli::ProgressBar bar("searching");
  options.on_progress = [&bar](const gridwit::Progress& progress) {
    bar.update(static_cast<double>(progress.done) / static_cast<double>(progress.total.value()));
  };
  const mines::FoundSeeds found = find_seeds(fields, view, options);
  bar.erase();

  for (const lcg::Solution& solution : found.solutions) {
    cli::stop_printing_if_interrupted();
    const lcg::Seed seed = solution.seed.value();
    std::cout << to_string(solution, outputs_after(fields, seed, predicted)) << '\n';
    if (arguments.has("--show")) {
      std::cout << write_view(uncovered(fields.field(seed))) << '\n';
    }
  }
  std::cout.flush();
  return report_coverage(found);
}

}  // namespace

std::vector<cli::Option> with_generator_options(std::vector<cli::Option> others) {
  others.insert(others.end(), generator_options.begin(), generator_options.end());
  return others;
}

bool names_a_generator(const cli::Arguments& arguments) {
  const auto is_given = [&arguments](const cli::Option& one) { return arguments.has(one.name); };
  if (std::ranges::none_of(generator_options, is_given)) {
    return false;
  }
  arguments.require({"--generator"});
  return true;
}

cli::Exit joined_bot(const cli::Arguments& arguments, const mines::PlayerOptions& player) {
  const GeneratorChoice choice(arguments);
  gridwit::crazy::Conversation judge(std::cin, std::cout);
  while (const auto game = judge.next_game()) {
    mines::JoinedPlayer joined(
        choice.fields(game->size, game->mines),
        {.player = player, .seeds = choice.seeds, .threads = choice.threads});
    judge.play(joined);
  }
  return cli::Exit::done;
}

cli::Command seed_command() {
  return {.name = "seed",
          .operands = "FILE",
          .summary = "Finds every seed whose field fits a position.",
          .options = with_generator_options(
              {{"--mines", "M", "the total of mines, flagged ones included (from the file)"},
               format_option,
               {"--show", "", "print each seed's field too"},
               {"--predict", "N", "print this many of the outputs that follow the field (3)"},
               {"--max", "N", "stop when more seeds than this fit (100000)"},
               {"--time", "T", "stop after this many seconds"}}),
          .example = "minesweeper seed position.mine --generator minstd --show",
          .run = find_seed};
}

}  // namespace minesweeper
