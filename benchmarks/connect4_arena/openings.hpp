// The positions from which the arena's games start.
#pragma once

#include <gridwit/core/random.hpp>
#include <vector>

#include "player.hpp"

namespace arena {

/// CodeAbbey starts with one disc of each side, either on top of the other: 90 ways on 9x8.
[[nodiscard]] inline std::vector<Game> codeabbey_openings() {
  std::vector<Game> openings;
  for (int first = 0; first < Shape::width(); ++first) {
    for (int second = 0; second < Shape::width(); ++second) {
      const Game game = Game{}.after({first}).after({second});
      openings.push_back(game);
      if (first == second) {
        openings.emplace_back(game.opponent(), game.occupied());
      }
    }
  }
  return openings;
}

struct Openings {
  std::uint64_t seed = 1;
  /// Keeps two players who use neither chance nor a clock from repeating their games. At most 4,
  /// which cannot end a game.
  int random_moves = 0;

  /// CodeAbbey's in a scattered order, over and over.
  [[nodiscard]] Game operator[](int pair) const {
    constexpr std::size_t stride = 37;  // shares no factor with their number
    static const std::vector<Game> openings = codeabbey_openings();
    const auto index = static_cast<std::size_t>(pair);
    Game game = openings[(seed + index * stride) % openings.size()];
    gridwit::Random random(seed, index);
    for (int move = 0; move < random_moves; ++move) {
      game.play({random.below(Shape::width())});
    }
    return game;
  }
};

}  // namespace arena
