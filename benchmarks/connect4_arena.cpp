// Measures the connect-four engine: its strength in matches, its accuracy, speed and punctuality.
#include <filesystem>
#include <gridwit/search/match.hpp>
#include <iomanip>
#include <iostream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "connect4_arena/accuracy.hpp"
#include "connect4_arena/contestant.hpp"
#include "connect4_arena/players.hpp"
#include "connect4_arena/record.hpp"
#include "connect4_arena/timing.hpp"

namespace arena {
namespace {

using cli::Arguments;
using cli::Exit;
using search::Verdict;

Settings defaults_from(const Arguments& arguments, Seconds time) {
  Settings settings;
  settings.limits.time = arguments.seconds("--time").value_or(time);
  if (arguments.choice("--clock", {"wall", "cpu"}) == "cpu") {
    settings.options.clock = thread_time;
  }
  return settings;
}

Exit report(const search::MatchResult& result, bool tested) {
  if (result.tally.games() > 0) {
    std::cout << result.tally << '\n';
  }
  if (result.repeated_pairs > 0) {
    cli::report("pairs that repeated an earlier one: " + std::to_string(result.repeated_pairs) +
                "; --random-moves makes more openings");
  }
  if (result.verdict == Verdict::undecided) {
    std::cout << (tested ? "undecided\n" : "");
    return tested || !result.complete ? Exit::stopped : Exit::done;
  }
  std::cout << (result.verdict == Verdict::accepted ? "accepted\n" : "rejected\n");
  return result.verdict == Verdict::accepted ? Exit::done : Exit::no;
}

Exit match(const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.operands();
  if (names.size() != 2) {
    throw cli::UsageError("name two players");
  }
  const Settings defaults = defaults_from(arguments, Seconds{0.05});
  Contestant one(names[0], defaults);
  Contestant other(names[1], defaults);
  const int games = arguments.integer("--games", 1, 100'000'000).value_or(400);
  const Openings openings{arguments.integer<std::uint64_t>("--seed").value_or(1),
                          arguments.integer("--random-moves", 0, 4).value_or(0)};
  const auto gain = arguments.real("--test", 0.1, 1000);
  const auto path = arguments.text("--record");

  Record record(
      names[0] + " against " + names[1] + ", " + std::to_string(defaults.limits.time->count()) +
      " s by the " + (defaults.options.clock ? "cpu" : "wall") + " clock, seed " +
      std::to_string(openings.seed) + ", random moves " + std::to_string(openings.random_moves));
  if (path && std::filesystem::exists(*path)) {
    cli::InputFile saved(*path);
    record.resume(saved);
  }
  const auto save = [&](Outcome first, Outcome second, const Tally& /*tally*/) {
    record.add(first, second);
    if (path) {
      cli::write_file(*path, record.text());
    }
  };
  return report(search::play_match(
                    openings_for(games, openings), std::move(one), std::move(other),
                    {.games = games,
                     .test = gain ? std::optional(search::SequentialTest{0, *gain}) : std::nullopt,
                     .seed = openings.seed,
                     .threads = arguments.threads(),
                     .resume = record.tally(),
                     .limits = {.stop = cli::interrupt_token()},
                     .on_pair = save}),
                gain.has_value());
}

Exit accuracy(const Arguments& arguments) {
  Settings settings = defaults_from(arguments, Seconds{0.1});
  settings.limits.stop = cli::interrupt_token();
  cli::InputFile file(arguments.only_operand());
  const int count = arguments.integer("--count", 1).value_or(std::numeric_limits<int>::max());
  const auto [positions, lost, errors] =
      measure_accuracy(file, count, settings.options, settings.limits);
  if (positions == 0 && !cli::interrupted()) {
    throw InputError(file.name() + " holds no positions");
  }
  std::cout << "kept the outcome in " << positions - errors << " of " << positions << " positions; "
            << lost << " were lost already\n";
  return cli::interrupted() ? Exit::stopped : Exit::done;
}

Exit speed(const Arguments& arguments) {
  std::vector<std::string> names = arguments.operands();
  if (names.empty()) {
    names = {"baseline", "threats", "learned", "large"};
  }
  const int count = arguments.integer("--count", 1).value_or(10);
  for (const std::string& name : names) {
    const auto player = make_player(name, defaults_from(arguments, Seconds{0.05}));
    const Speed speed = measure_speed(*player, count);
    std::cout << std::fixed << std::setprecision(1) << name << ": " << speed.nodes_a_second / 1e6
              << " million nodes a second, depth " << speed.mean_depth << std::endl;
  }
  return Exit::done;
}

Exit deadline(const Arguments& arguments) {
  const Settings defaults = defaults_from(arguments, Seconds{0.002});
  const auto player = make_player(arguments.only_operand(), defaults);
  if (player->choose(Game{}).nodes == 0) {
    throw cli::UsageError("only a player that searches has a deadline to keep");
  }
  const auto count = arguments.integer<std::size_t>("--count", 1).value_or(10'000);
  const Seconds limit = *defaults.limits.time;
  const Times measured = time_moves(*player, count, limit, cli::interrupt_token());
  const std::vector<Seconds>& times = measured.ascending;
  const auto overrun = [&](Seconds time) { return 1000 * (time - limit).count(); };
  if (!times.empty()) {
    std::cout << std::fixed << std::setprecision(3) << times.size()
              << " legal moves; overrun in ms: median " << overrun(times[times.size() / 2])
              << ", 99.9% " << overrun(times[times.size() * 999 / 1000]) << ", worst "
              << overrun(times.back()) << ", worst in CPU time " << overrun(measured.most_cpu_time)
              << '\n';
  }
  return times.size() < count ? Exit::stopped : Exit::done;
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  const cli::Option count{"--count", "N", "how many positions or moves"};
  return cli::run_program(
      argc, argv,
      {.name = "connect4_arena",
       .summary =
           "Measures the connect-four engine. A PLAYER is learned, large, threats, baseline,\n"
           "mcts or random, with any of ,time=T ,nodes=N ,depth=N ,threads=N ,table=MIB\n"
           ",kernel=NAME ,weights=HEADER ,no-TECHNIQUE; or else 'command=PROGRAM ARG...'.",
       .options = {{"--time", "T", "seconds a move, for a player with no limit of its own"},
                   {"--clock", "wall|cpu", "cpu is the thread's own time, fair on a busy machine"}},
       .example = "connect4_arena match learned baseline,time=0.5 --games 100",
       .commands = {
           {.name = "match",
            .operands = "PLAYER PLAYER",
            .summary = "Plays pairs of games on 9x8, and rates the first player",
            .options = {{"--games", "N", "at most this many, rounded up to pairs (400)"},
                        {"--test", "ELO", "stop once a gain of ELO is accepted or rejected"},
                        {"--seed", "S", "the seed of openings and chance (1)"},
                        {"--random-moves", "N", "add so many to each opening, up to 4 (0)"},
                        {"--threads", "N", "play so many pairs at once (1)"},
                        {"--record", "FILE", "save each pair here, and continue if FILE exists"}},
            .run = arena::match},
           {.name = "accuracy",
            .operands = "FILE",
            .summary = "Counts the 7x6 positions, as MOVES SCORE, whose outcome the engine keeps",
            .options = {count},
            .run = arena::accuracy},
           {.name = "speed",
            .operands = "[PLAYER...]",
            .summary = "Reports nodes a second and depth in the openings of 9x8",
            .options = {count},
            .run = arena::speed},
           {.name = "deadline",
            .operands = "PLAYER",
            .summary = "Reports how far moves overrun their time",
            .options = {count},
            .run = arena::deadline}}});
}
