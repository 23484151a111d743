// How often the learned engine's move keeps the true outcome of a 7x6 position.
#pragma once

#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/solver.hpp>
#include <gridwit/connect4/weights/7x6.hpp>
#include <istream>
#include <limits>

#include "player.hpp"

namespace arena {

struct Accuracy {
  int positions = 0;
  int lost = 0;  ///< Positions in which no move can make things worse.
  int errors = 0;
};

/// `input` has lines of a move string and its exact score. The engine starts each one afresh, and
/// the solver judges its move. Reads `count` lines, or fewer if the input ends or `limits` stop it.
[[nodiscard]] inline Accuracy measure_accuracy(std::istream& input, int count,
                                               const EngineOptions& options, const Limits& limits) {
  LearnedEngine<7, 6> engine(options);
  Solver<7, 6> judge({.table_mib = 256});
  Accuracy accuracy;
  const auto examine = [&](const Position<7, 6>& position, int score) {
    if (score < 0) {
      ++accuracy.lost;
      ++accuracy.positions;
      return;
    }
    engine.clear();
    const auto next = position.after(engine.search(position, limits).column);
    const Bounds outcome = -judge.solve(next, {.stop = limits.stop}, Precision::weak).bounds;
    if (!limits.stop.stop_requested()) {
      accuracy.errors += int{outcome.upper < std::min(score, 1)};
      ++accuracy.positions;
    }
  };
  LineReader lines(input);
  while (accuracy.positions < count && !limits.stop.stop_requested()) {
    const auto line = lines.next();
    if (!line) {
      break;
    }
    try {
      if (const auto parts = words(*line); parts.size() == 2) {
        examine(from_moves<7, 6>(parts[0]), parse_integer(parts[1], "the score", -21, 21));
      } else if (!parts.empty()) {
        throw InputError("a line is a move string and a score, not " + quote(*line));
      }
    } catch (const InputError& error) {
      throw error.on_line(lines.line_number());
    }
  }
  return accuracy;
}

}  // namespace arena
