#include "connect4/commands.hpp"

#include <gridwit/connect4/count.hpp>
#include <iostream>
#include <random>

#include "common/program.hpp"
#include "common/terminal.hpp"
#include "connect4/answers.hpp"
#include "connect4/level.hpp"
#include "connect4/play.hpp"

namespace four {
namespace {

using cli::Exit;
using connect4::Precision;

Precision precision_of(const cli::Arguments& arguments) {
  return arguments.has("--weak") ? Precision::weak : Precision::strong;
}

}  // namespace

Exit solve_command(const cli::Arguments& arguments) {
  const Settings settings(arguments);
  const bool with_line = arguments.has("--line");
  if (with_line && arguments.has("--weak")) throw cli::UsageError("--line cannot go with --weak");
  ProgressLine progress("nodes");
  auto solver = solver_for(settings, progress);

  const auto solve = [&](const AnyPosition& position) -> connect4::BestLine {
    if (with_line) return solver.best_line(position, settings.limits);
    const auto solution = solver.solve(position, settings.limits, precision_of(arguments));
    return {.bounds = solution.bounds, .moves = {}, .nodes = solution.nodes};
  };
  return answer_each(arguments, settings, [&](const Entry& entry) {
    if (arguments.has("--fresh")) solver.clear();
    const auto start = std::chrono::steady_clock::now();
    const auto found = progress.during(entry.label, [&] { return solve(entry.position); });
    const auto micros = (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);

    Answer answer{entry.label + ' ' + score_text(found.bounds) + ' ' + std::to_string(found.nodes) +
                      ' ' + std::to_string(micros),
                  found.bounds.exact()};
    if (with_line) {
      answer.line += ' ' + to_moves(found.moves, entry.first_column);
      answer.complete = answer.complete &&
                        std::ssize(found.moves) == plies_to_end(entry.position, found.bounds.lower);
    }
    return answer;
  });
}

Exit analyse_command(const cli::Arguments& arguments) {
  const Settings settings(arguments);
  const Precision precision = precision_of(arguments);
  ProgressLine progress("nodes");
  auto solver = solver_for(settings, progress);
  return answer_each(arguments, settings, [&](const Entry& entry) -> Answer {
    if (entry.position.is_over()) {
      return {entry.label + " over " +
              score_text(solver.solve(entry.position, {}, precision).bounds)};
    }
    const auto analysis = progress.during(
        entry.label, [&] { return solver.analyse(entry.position, settings.limits, precision); });
    std::string line = entry.label;
    for (const auto& bounds : analysis.columns) line += ' ' + (bounds ? score_text(*bounds) : "x");
    return {line, analysis.exact()};
  });
}

Exit move_command(const cli::Arguments& arguments) {
  Settings settings(arguments);
  const connect4::LevelOptions level = level_of(arguments, 0);
  auto engine = engine_for(arguments, settings);
  return answer_each(arguments, settings, [&](const Entry& entry) -> Answer {
    if (entry.position.is_over()) {
      return {"over " + std::to_string(final_score(entry.position)) + " 0 proven"};
    }
    const connect4::Reply reply = move_at_level(entry.position, level, engine, settings.limits);
    return {std::string{to_letter(reply.column, entry.first_column), ' '} +
            std::to_string(reply.score) + ' ' + std::to_string(reply.depth) +
            (reply.proven ? " proven" : " estimate")};
  });
}

Exit count_command(const cli::Arguments& arguments) {
  using OneWord = connect4::DynamicGeometry<64>;
  using TwoWords = connect4::DynamicGeometry<128>;
  arguments.require({"--plies"});
  const Settings settings(arguments);
  const gridwit::Size size = size_of(settings.geometry);
  const int plies = std::min(*arguments.integer("--plies", 0), size.area());

  ProgressLine progress("positions");
  connect4::CountOptions options{settings.limits, progress.callback()};
  options.memory_mib = arguments.integer<std::size_t>("--memory", 1).value_or(options.memory_mib);
  const auto count = [&](const auto& geometry) {
    return connect4::count_positions(geometry, plies, options);
  };
  const auto [counts, complete] = progress.during("counting", [&] {
    if (settings.geometry.line != OneWord::line) return count(settings.geometry);
    return OneWord::supports(size) ? count(OneWord(size)) : count(TwoWords(size));
  });
  for (std::size_t ply = 0; ply < counts.size(); ++ply) {
    std::cout << ply << ' ' << counts[ply] << '\n';
  }
  if (complete) return Exit::done;
  cli::report("stopped before ply " + std::to_string(counts.size()) + " was counted" +
              (settings.limits.time || cli::interrupted() ? "" : ", for want of --memory"));
  return Exit::stopped;
}

Exit play_command(const cli::Arguments& arguments) {
  Settings settings(arguments);
  const AnyPosition start = arguments.operands().empty() ? AnyPosition(settings.geometry)
                                                         : only_entry(arguments, settings).position;
  auto engine = engine_for(arguments, settings);
  const Match match{.start = start,
                    .engine_starts = arguments.has("--second"),
                    .engine = engine,
                    .level = level_of(arguments, std::random_device{}()),
                    .limits = settings.limits,
                    .first_column = settings.first_column,
                    .paint = cli::Painter(cli::Stream::out)};
  return play(match, std::cin, std::cout) == Result::lost ? Exit::no : Exit::done;
}

}  // namespace four
