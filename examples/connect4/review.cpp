// The review command: the score of each move of a game, beside that of the best move.
#include <gridwit/connect4/review.hpp>
#include <iostream>

#include "common/interrupt.hpp"
#include "connect4/answers.hpp"
#include "connect4/commands.hpp"

namespace four {

cli::Exit review_command(const cli::Arguments& arguments) {
  const Settings settings(arguments);
  const Entry game = only_entry(arguments, settings);
  if (!game.moves) {
    throw gridwit::InputError("a review needs the moves, and a board does not give their order");
  }
  ProgressLine progress("nodes");
  auto solver = solver_for(settings, progress);
  const connect4::Review found = progress.during(game.label, [&] {
    return review(solver, AnyPosition(settings.geometry), *game.moves, settings.limits);
  });
  for (int ply = 0; const connect4::ReviewedMove& move : found.moves) {
    std::cout << ++ply << ' ' << to_letter(move.column, game.first_column) << ' '
              << score_text(move.score) << ' ' << score_text(move.best) << ' '
              << name_of(move.verdict) << '\n';
  }
  std::cout.flush();
  if (cli::interrupted()) throw cli::Interrupted();
  return found.exact() ? cli::Exit::done : cli::Exit::stopped;
}

}  // namespace four
