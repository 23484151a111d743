// A player's choice of the next cell to open.
#pragma once

#include <gridwit/mines/grid.hpp>
#include <optional>

namespace gridwit::mines {

struct Move {
  Cell cell{};
  /// The chance that it is a mine. Zero only if it is proven safe.
  double risk = 0;
  /// The chance of winning the game, where a search has proved this move the best.
  std::optional<double> win_chance{};
  /// False if the position was too tangled to count within the limits, so `risk` is an estimate.
  bool exact = true;
};

}  // namespace gridwit::mines
