// What each level below full strength can do. docs/connect4-levels.md shows this table, and the
// benchmark connect4_levels measures the steps between its rows.
#pragma once

#include <array>
#include <cstdint>

namespace gridwit::connect4::detail {

struct Skill {
  /// The plies that it looks ahead.
  int depth = 1;
  /// It looks no deeper once it has seen this many positions, which bounds its work on wide boards.
  std::uint64_t patience = 0;
  /// The chance, in a thousand, of overlooking the plainest threat that can be played now: its own,
  /// in a column. `Perception` scales it for the others.
  int misses_now = 0;
  /// The same for a threat that is higher up, or is yet to be made.
  int misses_later = 0;
  /// The most that whim adds to the estimate of a move.
  int whim = 0;
  /// Whether it follows forced moves past its depth, and knows which rows suit its threats.
  bool studied = false;
};

/// From level 1.
inline constexpr std::array<Skill, 9> skills{{
    // depth, patience, misses_now, misses_later, whim, studied
    {1, 1'000, 150, 1000, 110, false},
    {1, 1'000, 80, 450, 65, false},
    {1, 1'000, 27, 190, 48, false},
    {2, 1'000, 10, 100, 45, false},
    {2, 1'000, 0, 48, 37, false},
    {3, 1'000, 0, 20, 26, false},
    {4, 1'000, 0, 8, 18, true},
    {6, 4'000, 0, 3, 11, true},
    {10, 25'000, 0, 0, 4, true},
}};

}  // namespace gridwit::connect4::detail
