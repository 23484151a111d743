// The kinds of reasoning that a field can ask of its player.
#pragma once

#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::mines {

/// Each includes those before it.
enum class Logic : std::uint8_t {
  /// One clue at a time: it has all its mines, or it needs all its hidden neighbours.
  single,
  /// Two clues that share cells, as in the 1-1 and 1-2 patterns.
  pairs,
  /// Whatever follows from all the clues and the total of mines.
  full,
};

}  // namespace gridwit::mines
