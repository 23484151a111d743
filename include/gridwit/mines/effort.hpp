// How hard a player thinks about a guess.
#pragma once

#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::mines {

enum class Effort : std::uint8_t {
  /// One move ahead, and small endgames.
  fast,
  /// Several moves ahead, and large endgames.
  best,
  /// More cells, further ahead, and larger endgames, in about ten times as long.
  deep,
};

}  // namespace gridwit::mines
