// What the value network is told of a position: how much is left, how promising its safe cells are,
// how safe the next guess would be, and how much is likely to end in 50/50s.
//
// `Features` is the layout of the network's input: its floats, in order. Each is scaled to lie near
// one. After any change here or in feature_extractor.hpp, train the network again.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::mines::detail {

/// A histogram with linear binning: a weight at position 2.25 goes three quarters to bin 2 and one
/// quarter to bin 3. So the features change smoothly with the position.
template <std::size_t Bins>
struct Histogram {
  std::array<float, Bins> bins;

  /// Precondition: `position` is not negative. Past the last bin, it counts as that one.
  void add(float position, float weight) {
    position = (std::min)(position, Bins - 1.0001F);
    const auto below = static_cast<int>(position);
    const float share = position - static_cast<float>(below);
    float* const pair = bins.data() + below;
    pair[0] += weight * (1 - share);
    pair[1] += weight * share;
  }
};

/// An amount with its square root, which tells small amounts apart.
struct Amount {
  float value, root;

  static Amount of(float value) { return {value, std::sqrt((std::max)(value, 0.0F))}; }
};

struct NextGuess {
  static constexpr float scale = 5;

  /// The three lowest risks among groups worth opening.
  std::array<float, 3> risks;
  /// 1 - s, where s is the highest safety of any cell, cut a little if it is unlikely to progress.
  float best_loss;
};

/// Both are by the logarithm of a pocket's size.
struct PocketFeatures {
  Histogram<6> count;
  /// The lowest risk of a pocket with no safe cell, or else its chance of no progress.
  Histogram<6> danger;
};

struct Features {
  static constexpr float pair_scale = 2, interior_pair_scale = 3, box_scale = 12;

  // What is left.
  Amount cells_left, interior_cells, mines_left;
  float interior_chance;
  /// By the logarithm of the fields that fit.
  Histogram<8> entropy;

  // The frontier. A component is closed if it touches no interior cell.
  float frontier_variance, frontier_cells, components;
  float closed_variance, closed_components;
  /// The variance of groups of 1, 2, 3 and more cells.
  std::array<float, 4> variance_by_group_size;
  /// Interior cells with 0 to 2, 3, 4, 5, and 6 or 7 unknown neighbours.
  std::array<float, 5> interior_edge;

  // The next move. Only the `NextGuess` that applies is filled in.
  /// One if no safe cell is worth opening, and otherwise zero.
  float stuck;
  NextGuess guess_now, guess_later;
  /// By the logarithm of the number of safe cells.
  Histogram<5> safe_count;
  /// The chance that no safe cell makes progress, and that none is a zero.
  float no_progress, no_zero;
  /// By the number of interior neighbours, and then by the variance of the other neighbours.
  std::array<Histogram<4>, 5> safe_cells;
  /// Frontier cells in doubt: by the variance of their neighbours, and then by their own chance.
  std::array<Histogram<7>, 4> uncertain_cells;

  // The expected numbers of 50/50s, each times its scale, and the frontier's by their chance.
  float frontier_pairs, interior_pairs, boxes;
  Histogram<4> pairs_by_chance;

  PocketFeatures stuck_pockets, pockets_with_safe_cell;
};

inline constexpr std::size_t feature_count = sizeof(Features) / sizeof(float);

}  // namespace gridwit::mines::detail
