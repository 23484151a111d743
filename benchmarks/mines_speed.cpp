// Times the minesweeper solver, alone or as a ratio to another solver run beside it.
#include <algorithm>
#include <gridwit/mines.hpp>
#include <iomanip>
#include <iostream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "mines_timing.hpp"
#include "minesweeper/commands.hpp"
#include "reference/minesweeper.hpp"

namespace {

namespace mines = gridwit::mines;
using timing::print_ratio;
using timing::run_peer;
using timing::seconds_for;

cli::Exit positions(const cli::Arguments& arguments) {
  constexpr int repeats = 10;
  for (const std::string& path : arguments.operands()) {
    cli::InputFile file(path);
    const mines::View view = mines::read_view(file);
    bool exact = true;
    const double seconds = seconds_for([&] {
      for (int repeat = 0; repeat < repeats; ++repeat) {
        exact &= mines::probabilities(view).exact;
      }
    });
    std::cout << path << ": " << 1000 * seconds / repeats << " ms" << (exact ? "" : ", estimated");
    if (const auto peer = run_peer(arguments, path)) {
      print_ratio(std::stod(peer->out), seconds / repeats);
    }
    std::cout << std::endl;
  }
  return cli::Exit::done;
}

cli::Exit tangles(const cli::Arguments& arguments) {
  const gridwit::Size size =
      arguments.parse("--size", gridwit::parse_size).value_or(gridwit::Size{30, 16});
  const int total = arguments.integer("--mines", 0).value_or(size.area() * 5 / 16);
  const auto count = arguments.integer<std::size_t>("--count", 1).value_or(100);
  gridwit::Random random(1);
  for (const int percent : {10, 20, 30, 40, 50, 70}) {
    std::vector<double> times;
    std::size_t exact = 0;
    while (times.size() < count) {
      const mines::Field field = mines::random_field({size, total, random()});
      const mines::View view = reference::scattered_view(field, percent / 100.0, random);
      times.push_back(seconds_for([&] { exact += mines::probabilities(view).exact ? 1U : 0U; }));
    }
    std::ranges::sort(times);
    std::cout << percent << "% of the safe cells open: " << exact << " of " << count
              << " exact, median " << 1000 * times[count / 2] << " ms, worst "
              << 1000 * times.back() << " ms" << std::endl;
  }
  return cli::Exit::done;
}

/// No flags are set, so every certain mine needs its reason too.
cli::Exit reasons(const cli::Arguments& arguments) {
  constexpr int moves_between_samples = 20;
  const auto count = arguments.integer<std::uint64_t>("--count", 1).value_or(500);
  std::vector<double> times;
  std::size_t found = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    mines::Game game(mines::deal_of_game({{30, 16}, 99}, index), mines::modern);
    mines::Player player(game.view(), {mines::modern, mines::Effort::fast});
    for (int moves = 1; game.status() == mines::Status::playing; ++moves) {
      const mines::Move move = player.choose();
      // The endings are where the total comes in.
      if (move.risk > 0 || moves % moves_between_samples == 0 ||
          std::ranges::count(game.view(), mines::Tile::hidden) < 105) {
        times.push_back(seconds_for([&] { found += explain(game.view()).reasons.size(); }));
      }
      game.open(move.cell);
      player.saw(game.view());
    }
  }
  std::ranges::sort(times);
  std::cout << times.size() << " positions with " << found / times.size()
            << " reasons on average: median " << 1000 * times[times.size() / 2]
            << " ms, 99th percentile " << 1000 * times[times.size() * 99 / 100] << ", worst "
            << 1000 * times.back() << std::endl;
  return cli::Exit::done;
}

cli::Exit games(const cli::Arguments& arguments) {
  const auto count = arguments.integer<std::uint64_t>("--count", 1).value_or(2000);
  const double seconds = seconds_for([&] {
    (void)mines::simulate(
        {.deal = {{30, 16}, 99}, .effort = minesweeper::effort_of(arguments), .games = count});
  });
  const double each = seconds / static_cast<double>(count);
  std::cout << 1000 * each << " ms a game";
  const int peer_games = arguments.integer("--peer-count", 1).value_or(200);
  if (const auto peer = run_peer(arguments, std::to_string(peer_games))) {
    print_ratio(peer->cpu_time.count() / peer_games, each);
  }
  std::cout << std::endl;
  return cli::Exit::done;
}

}  // namespace

int main(int argc, char** argv) {
  std::cout << std::fixed << std::setprecision(2);
  return cli::run_program(
      argc, argv,
      {.name = "mines_speed",
       .summary = "Times the minesweeper solver. Win rates come from `minesweeper simulate`.",
       .example = "mines_speed games --effort fast --peer 'minesolve -c expert -d 2 -s {}'",
       .commands = {
           {.name = "positions",
            .operands = "FILE...",
            .summary = "Times the probabilities of .mine files.",
            .options = {{"--peer", "COMMAND", "solves the file {} and prints its own seconds"}},
            .example = "mines_speed positions *.mine",
            .run = positions},
           {.name = "tangles",
            .summary = "Times the probabilities of positions whose clues are opened at random.",
            .options = {{"--size", "WxH", "the board (30x16)"},
                        {"--mines", "M", "how many mines (5 cells in 16)"},
                        {"--count", "N", "positions of each kind (100)"}},
            .example = "mines_speed tangles --size 100x100 --count 5",
            .run = tangles},
           {.name = "reasons",
            .summary = "Times all the reasons of positions from expert games.",
            .options = {{"--count", "N", "games to take them from (500)"}},
            .example = "mines_speed reasons",
            .run = reasons},
           {.name = "games",
            .summary = "Times classic expert games.",
            .options = {minesweeper::effort_option,
                        {"--count", "N", "games to play (2000)"},
                        {"--peer", "COMMAND", "plays {} such games; its processor time counts"},
                        {"--peer-count", "N", "games for the peer (200)"}},
            .example = "mines_speed games --effort fast",
            .run = games}}});
}
