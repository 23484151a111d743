// The colour and the label of a cell on a heat map.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridwit/mines/position_file.hpp>
#include <string>

namespace minesweeper {

struct Rgb {
  int red = 0;
  int green = 0;
  int blue = 0;
};

/// Blue for safe, and from pale yellow to dark red as the risk grows: an order that survives
/// colour blindness.
inline Rgb colour_of(double chance) {
  if (chance == 0) {
    return {120, 190, 255};
  }
  const double heat = std::sqrt(chance);
  const auto blend = [](double from, double to, double share) {
    return static_cast<int>(std::lround(from + (to - from) * share));
  };
  return {blend(255, 170, heat * chance * chance), blend(255, 20, heat * std::sqrt(heat)),
          blend(210, 30, std::min(1.3 * heat, 1.0))};
}

inline bool is_dark(double chance) { return chance > 0.6; }

/// A doubtful cell never rounds to 0 or 100.
inline std::string label_of(double chance) {
  if (chance == 0 || chance == 1) {
    return chance == 0 ? "S" : "M";
  }
  return std::to_string(std::clamp(std::lround(100 * chance), 1L, 99L)) + '%';
}

inline std::string label_of(gridwit::mines::Tile tile) { return {letter_for(tile)}; }

}  // namespace minesweeper
