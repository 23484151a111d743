// What the arena knows of a player.
#pragma once

#include <gridwit/connect4/position.hpp>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/core/limits.hpp>

namespace arena {

using namespace gridwit;            // NOLINT(google-build-using-namespace)
using namespace gridwit::connect4;  // NOLINT(google-build-using-namespace)

#ifndef SHAPE
#define SHAPE 9, 8
#endif
using Shape = FixedGeometry<SHAPE>;
using Game = BasicPosition<Shape>;

class Player {
 public:
  virtual ~Player() = default;

  /// Forgets the last game. A player that needs chance takes it from `seed`.
  virtual void begin_game(std::uint64_t seed) = 0;
  [[nodiscard]] virtual Reply choose(const Game& game) = 0;
};

/// The reply of a player that proves nothing.
[[nodiscard]] inline Reply plain_reply(Column column, std::uint64_t nodes = 0) {
  return {.column = column, .bounds = {-1, 1}, .nodes = nodes};
}

}  // namespace arena
