// A position on a board of any shape, as what is known of its cells. They are numbered from zero.
#pragma once

#include <gridwit/core/detail/compiler.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines {

/// Exactly `mines` of these cells are mines. So `{{cell}, 0}` is an open cell, and `{{cell}, 1}` a
/// flag.
struct Constraint {
  std::vector<int> cells{};
  int mines = 0;
};

struct ConstraintSet {
  /// A set has at most so many cells, and its constraints name at most `max_mentions` in all.
  static constexpr int max_cells = 1'000'000;
  static constexpr int max_mentions = 30'000'000;

  int cells = 0;
  /// The total, if it is known.
  std::optional<int> mines{};
  std::vector<Constraint> constraints{};
};

}  // namespace gridwit::mines
