// The terms of Baekjoon 23617, which the player and the judge both know.
#pragma once

#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <gridwit/mines/seeded/fields.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::crazy {

inline constexpr Size board{.width = 30, .height = 16};
inline constexpr int min_mines = 100;
inline constexpr int max_mines = 200;
inline constexpr lcg::SeedRange seeds{100, 10'000};
inline constexpr mines::Rules rules{.lives = 6};
inline constexpr int max_queries = 2 * board.area();

[[nodiscard]] inline mines::SeededFields fields_with(int mines, Kernel kernel = best_kernel()) {
  return mines::seeded_fields<mines::CrazyRule>(lcg::minstd, board, mines, kernel);
}

}  // namespace gridwit::crazy
