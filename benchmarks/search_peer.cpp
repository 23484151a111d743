// Sets the library's searches against a peer's on 8x7 connect four. The two take turns, so that
// each ratio comes from one run.
#include <algorithm>
#include <cmath>
#include <ctime>
#include <gridwit/search/alpha_beta.hpp>
#include <gridwit/search/match.hpp>
#include <gridwit/search/monte_carlo.hpp>
#include <iomanip>
#include <iostream>

#include "common/program.hpp"
#include "search_peer/protocol.hpp"

namespace peer {
namespace {

using cli::Arguments;
using cli::Exit;

/// What a game gets for having no evaluation, or zeros as in gtsa.
struct Leaves {
  bool random = true;

  int operator()(const ConnectFour& game) const {
    return random ? gridwit::search::DefaultEvaluation{}(game) : 0;
  }
};

Leaves leaves(const Arguments& arguments) {
  return {arguments.choice("--leaves", {"random", "zero"}) != "zero"};
}

using AlphaBeta = gridwit::search::AlphaBeta<ConnectFour, Leaves>;
using MonteCarlo = gridwit::search::MonteCarlo<ConnectFour>;

Peer start_peer(const Arguments& arguments) {
  const auto command = gridwit::words(arguments.only_operand());
  if (command.empty()) throw cli::UsageError("name the peer's program");
  return Peer({command.begin(), command.end()});
}

/// None of the default ones has a quick win, at which our searches would stop and a peer's go on.
std::vector<RecordedGame> positions(const Arguments& arguments) {
  const std::string list = arguments.text("--positions").value_or("-,45,36,18,2745,4545");
  std::vector<RecordedGame> games;
  for (const std::string_view columns : gridwit::words(list, ", ")) {
    games.push_back(game_after(columns));
  }
  if (games.empty()) throw cli::UsageError("--positions names no position");
  return games;
}

/// The search is made and cleared outside the time, as the peer's is.
template <class Search>
Answer timed(Search& search, const ConnectFour& game, const gridwit::Limits& limits) {
  search.clear();
  const std::clock_t start = std::clock();
  const auto reply = search.search(game, limits);
  const Seconds spent{static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
  if constexpr (std::same_as<Search, MonteCarlo>) {
    return {reply.move, reply.playouts, spent};
  } else {
    return {reply.move, reply.nodes, spent};
  }
}

// Each comparison ends with its least ratio, since a sum would be ruled by the peer's worst case.

Exit depth(const Arguments& arguments) {
  const int depth = arguments.integer("--depth", 1, 56).value_or(12);
  Peer peer = start_peer(arguments);
  AlphaBeta reducing({.depth = depth}, leaves(arguments));
  AlphaBeta full_width({.depth = depth, .techniques = {.reductions = false}}, leaves(arguments));
  double least_with = INFINITY;
  double least_without = INFINITY;
  std::cout << std::fixed << std::setprecision(1);
  for (const RecordedGame& game : positions(arguments)) {
    const Answer theirs = peer.ask("depth " + std::to_string(depth), game);
    const Answer with = timed(reducing, game, {});
    const Answer without = timed(full_width, game, {});
    const auto show = [](std::string_view name, const Answer& answer) {
      std::cout << name << answer.work << " nodes in " << 1000 * answer.cpu_time.count() << " ms";
    };
    std::cout << game.text();
    show(": the peer ", theirs);
    show(", with reductions ", with);
    show(", without ", without);
    std::cout << '\n';
    least_with = std::min(least_with, theirs.cpu_time / with.cpu_time);
    least_without = std::min(least_without, theirs.cpu_time / without.cpu_time);
  }
  std::cout << "at least " << least_with << " times the peer's speed, and " << least_without
            << " without reductions\n";
  return Exit::done;
}

Exit playouts(const Arguments& arguments) {
  const Seconds time = arguments.seconds("--time").value_or(Seconds{0.5});
  const auto rate = [](const Answer& answer) {
    return static_cast<double>(answer.work) / answer.cpu_time.count();
  };
  Peer peer = start_peer(arguments);
  MonteCarlo search;
  double least = INFINITY;
  std::cout << std::fixed << std::setprecision(0);
  for (const RecordedGame& game : positions(arguments)) {
    const double theirs = rate(peer.ask("monte-carlo " + std::to_string(time.count()), game));
    const double ours = rate(timed(search, game, {.time = time}));
    std::cout << game.text() << ": " << ours << " playouts a second, the peer " << theirs << '\n';
    least = std::min(least, ours / theirs);
  }
  std::cout << "at least " << std::setprecision(1) << least << " times as many\n";
  return Exit::done;
}

Exit match(const Arguments& arguments) {
  namespace search = gridwit::search;
  const std::string kind(
      arguments.choice("--search", {"alpha-beta", "monte-carlo"}).value_or("alpha-beta"));
  const Seconds time = arguments.seconds("--time").value_or(Seconds{0.02});
  const search::MatchOptions options{
      .games = arguments.integer("--games", 1, 1'000'000).value_or(200),
      .opening_plies = 2,
      .seed = arguments.integer<std::uint64_t>("--seed").value_or(1),
      .limits = {.stop = cli::interrupt_token()}};
  Peer peer = start_peer(arguments);
  const auto theirs = [&](const RecordedGame& game) {
    return peer.ask(kind + ' ' + std::to_string(time.count()), game);
  };
  const auto play = [&](const auto& ours) {
    return search::play_match(RecordedGame{}, ours, theirs, options);
  };
  const search::MatchResult result =
      kind == "alpha-beta" ? play(search::player<AlphaBeta>({.time = time}, {}, leaves(arguments)))
                           : play(search::player<MonteCarlo>({.time = time}));
  std::cout << result.tally << '\n';
  return result.complete ? Exit::done : Exit::stopped;
}

Answer answer_to(std::string_view request) {
  const auto parts = gridwit::words(request);
  if (parts.size() == 3 && parts[0] == "depth") {
    AlphaBeta search({.depth = gridwit::parse_integer(parts[1], "the depth", 1, 56)});
    return timed(search, game_after(parts[2]), {});
  }
  if (parts.size() != 3 || (parts[0] != "alpha-beta" && parts[0] != "monte-carlo")) {
    throw InputError("a request is depth, alpha-beta or monte-carlo, a number and the moves, not " +
                     gridwit::quote(request));
  }
  const gridwit::Limits limits{.time = Seconds{gridwit::parse_real(parts[1], "the time")}};
  if (parts[0] == "alpha-beta") {
    AlphaBeta search;
    return timed(search, game_after(parts[2]), limits);
  }
  MonteCarlo search;
  return timed(search, game_after(parts[2]), limits);
}

Exit serve(const Arguments& /*arguments*/) {
  gridwit::LineReader lines(std::cin);
  while (const auto line = lines.next_nonblank()) {
    try {
      const auto [move, work, cpu_time] = answer_to(*line);
      std::cout << move + 1 << ' ' << work << ' ' << std::fixed << cpu_time.count() << std::endl;
    } catch (const InputError& error) {
      throw InputError(error.what(), {lines.line_number()});
    }
  }
  return Exit::done;
}

}  // namespace
}  // namespace peer

int main(int argc, char** argv) {
  const cli::Option positions{"--positions", "LIST",
                              "move strings with commas between (six openings)"};
  const cli::Option leaves{"--leaves", "random|zero", "our alpha-beta's estimates (random)"};
  return cli::run_program(
      argc, argv,
      {.name = "search_peer",
       .summary = "Sets the library's searches against a peer's on 8x7 connect four. PEER is a\n"
                  "command that speaks the protocol in docs/benchmarks.md.",
       .example = "search_peer depth 'search_peer serve' --depth 10",
       .commands = {
           {.name = "depth",
            .operands = "PEER",
            .summary = "Compares the times that alpha-beta takes to reach a depth",
            .options = {{"--depth", "N", "in plies (12)"}, positions, leaves},
            .run = peer::depth},
           {.name = "playouts",
            .operands = "PEER",
            .summary = "Compares the playouts a second of Monte Carlo search",
            .options = {{"--time", "T", "seconds for each position (0.5)"}, positions},
            .run = peer::playouts},
           {.name = "match",
            .operands = "PEER",
            .summary = "Plays a search against its counterpart at equal time, and rates ours",
            .options = {{"--search", "alpha-beta|monte-carlo", "which search (alpha-beta)"},
                        {"--time", "T", "seconds a move (0.02)"},
                        {"--games", "N", "rounded up to pairs (200)"},
                        {"--seed", "S", "the seed of openings and chance (1)"},
                        leaves},
            .run = peer::match},
           {.name = "serve",
            .summary = "Is a peer itself, for comparing two builds of the library",
            .run = peer::serve}}});
}
