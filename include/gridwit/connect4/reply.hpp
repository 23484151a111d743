// What the engine answers.
#pragma once

#include <cstdint>
#include <gridwit/connect4/geometry.hpp>
#include <gridwit/connect4/score.hpp>
#include <vector>

namespace gridwit::connect4 {

struct Reply {
  /// Always a legal move.
  Column column{};
  /// For the side to move. If `proven`, the exact score; if not, the evaluation's estimate.
  int score = 0;
  /// Whether the score is exact, so that `column` is the fastest win, a draw or the slowest loss.
  bool proven = false;
  /// What is proved of the exact score. A win can be certain before its length is known.
  Bounds bounds{};
  /// The deepest search that was finished.
  int depth = 0;
  std::uint64_t nodes = 0;
  /// The play that the engine expects, starting with `column`.
  std::vector<Column> line{};
};

}  // namespace gridwit::connect4
