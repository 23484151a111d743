// Solves Othello endgames with the generic alpha-beta search, and checks them against their files.
#include <ctime>
#include <gridwit/search/alpha_beta.hpp>
#include <iomanip>
#include <iostream>

#include "common/files.hpp"
#include "common/program.hpp"
#include "othello_endgames/endgame.hpp"

namespace {

using othello::Endgame;
using othello::GuidedPosition;
using Search = gridwit::search::AlphaBeta<GuidedPosition>;

std::vector<Endgame> read_endgames(const std::string& path) {
  cli::InputFile file(path);
  gridwit::LineReader lines(file);
  std::vector<Endgame> endgames;
  while (const auto line = lines.next_nonblank()) {
    try {
      endgames.push_back(othello::parse_endgame(*line));
    } catch (const gridwit::InputError& error) {
      throw gridwit::InputError(file.name() + ": " + error.on_line(lines.line_number()).what());
    }
  }
  return endgames;
}

Search::Reply solve(Search& search, const GuidedPosition& game) {
  Search::Reply reply = search.search(game, {.stop = cli::interrupt_token()});
  if (!reply.proven) throw cli::Interrupted();
  return reply;
}

bool every_move_matches(Search& search, const Endgame& endgame) {
  return std::ranges::all_of(endgame.scores, [&](const auto& entry) {
    GuidedPosition next = endgame.game;
    next.play(entry.first);
    return entry.second == -(next.moves().none() ? next.score() : solve(search, next).score);
  });
}

cli::Exit run(const cli::Arguments& arguments) {
  const int max_empty = arguments.integer("--empty", 1, 60).value_or(20);
  Search search({.threads = arguments.threads()});
  int solved = 0;
  int wrong = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
  for (const std::string& path : arguments.operands()) {
    for (int number = 0; const Endgame& endgame : read_endgames(path)) {
      ++number;
      if (endgame.game.moves_left() > max_empty) continue;
      search.clear();
      const std::clock_t start = std::clock();
      const Search::Reply reply = solve(search, endgame.game);
      seconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      const bool right = reply.score == endgame.best_score() && endgame.is_best(reply.move) &&
                         (!arguments.has("--every-move") || every_move_matches(search, endgame));
      std::cout << path << " #" << number << ": " << endgame.game.moves_left() << " empty, "
                << othello::notation(reply.move) << " scores " << reply.score << ", " << reply.nodes
                << " nodes" << (right ? "" : ", WRONG") << std::endl;
      ++solved;
      wrong += right ? 0 : 1;
      nodes += reply.nodes;
    }
  }
  if (solved == 0) throw cli::UsageError("name a file that has an endgame with so few empty cells");
  std::cout << solved - wrong << " of " << solved << " match, in " << nodes << " nodes and "
            << std::fixed << std::setprecision(2) << seconds << " s of processor time\n";
  return wrong == 0 ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "othello_endgames",
       .operands = "FILE...",
       .summary = "Solves each endgame of these OBF files from an empty table. The exit code is 0 "
                  "if every score and move matches.",
       .options = {{"--empty", "N", "Skip those with more empty cells (20)"},
                   {"--every-move", "", "Check the score of every listed move, outside the totals"},
                   {"--threads", "N", "Threads to search with (1)"}},
       .example = "othello_endgames --empty 16 fforum-1-19.obf",
       .run = run});
}
