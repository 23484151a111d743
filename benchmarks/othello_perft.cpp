// Checks Othello's published move counts, and times `Bitboard` against code tuned by hand.
#include <algorithm>
#include <array>
#include <ctime>
#include <gridwit/search/perft.hpp>
#include <iomanip>
#include <iostream>
#include <limits>

#include "codingame-othello/rules.hpp"
#include "common/program.hpp"
#include "othello_perft/by_hand.hpp"
#include "othello_perft/with_bitboard.hpp"

namespace {

using by_hand::LastPly;
using othello::Position;

constexpr std::array<std::uint64_t, 10> published{4,    12,    56,     244,     1396,
                                                  8200, 55092, 390216, 3005288, 24571284};
constexpr double wanted_ratio = 1.10;

struct Entrant {
  std::string_view name;
  std::uint64_t (*count)(const Position&, int depth);
  double best_seconds = std::numeric_limits<double>::infinity();
};

template <class Flipper, LastPly Last>
std::uint64_t count_by_hand(const Position& game, int depth) {
  return by_hand::perft<Flipper, Last>(game.key()[0], game.key()[1], depth);
}

std::uint64_t count_with_bitboard(const Position& game, int depth) {
  return othello::perft(game.own(), game.theirs(), depth);
}

/// The processor time of one count, which must be right.
double seconds_to_count(const Entrant& entrant, int depth) {
  const std::clock_t start = std::clock();
  const std::uint64_t count = entrant.count(Position{}, depth);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  if (count != published.at(static_cast<std::size_t>(depth - 1))) {
    throw std::runtime_error(std::string(entrant.name) + " counts " + std::to_string(count) +
                             " at depth " + std::to_string(depth));
  }
  return seconds;
}

cli::Exit run(const cli::Arguments& arguments) {
  const int depth = arguments.integer("--depth", 7, 10).value_or(10);
  const int rounds = arguments.integer("--rounds", 1).value_or(10);
  std::array<Entrant, 6> entrants{{
      {"Bitboard", count_with_bitboard},
      {"search::perft on the bot's rules", gridwit::search::perft<Position>},
      {"by hand, rays", count_by_hand<by_hand::ByRays, LastPly::called>},
      {"by hand, rays, last ply inlined", count_by_hand<by_hand::ByRays, LastPly::inlined>},
      {"by hand, tables", count_by_hand<by_hand::ByTables, LastPly::called>},
      {"by hand, tables, last ply inlined", count_by_hand<by_hand::ByTables, LastPly::inlined>},
  }};
  for (const Entrant& entrant : entrants) {
    for (int less = 1; less < depth; ++less) seconds_to_count(entrant, less);
  }
  for (int round = 0; round < rounds; ++round) {
    for (Entrant& entrant : entrants) {
      entrant.best_seconds = std::min(entrant.best_seconds, seconds_to_count(entrant, depth));
    }
  }

  const double by_hand =
      std::ranges::min(std::span(entrants).subspan(2), {}, &Entrant::best_seconds).best_seconds;
  std::cout << "every count matches to depth " << depth << '\n' << std::fixed;
  for (const Entrant& entrant : entrants) {
    std::cout << std::setprecision(1) << std::setw(8) << 1000 * entrant.best_seconds << " ms  "
              << std::setprecision(2) << entrant.best_seconds / by_hand << "  " << entrant.name
              << '\n';
  }
  return entrants[0].best_seconds <= wanted_ratio * by_hand ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "othello_perft",
       .summary = "Counts Othello's move sequences in six ways, which take turns. The exit code is "
                  "0 if Bitboard is within 10% of the fastest that is tuned by hand.",
       .options = {{"--depth", "N", "Plies, from 7 to 10 (10)"},
                   {"--rounds", "N", "Runs of each way, of which the fastest counts (10)"}},
       .example = "othello_perft --depth 9",
       .run = run});
}
