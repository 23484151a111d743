// Which cells have refuted which moves: the continuation history of chess programs. In connect four
// a good answer mostly depends on the last move, as when it takes the cell just above.
// Unlike the search's own history, it is kept from one search to the next.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/core/detail/compiler.hpp>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
struct EngineNode : Situation<G> {
  /// The bit number of the disc that was just played.
  int last_cell = 0;
};

template <Geometry G>
class Replies {
 public:
  using Move = typename G::Board;

  [[nodiscard]] GRIDWIT_INLINE int history(const EngineNode<G>& node, const Move& cell) const {
    return records_[index_of(node, cell)];
  }

  /// Moves the history towards `aim`. A deeper search moves it further.
  GRIDWIT_INLINE void learn(const EngineNode<G>& node, const Move& cell, int aim, int depth) {
    std::int16_t& record = records_[index_of(node, cell)];
    const int step = (aim - record) * (std::min)(depth, decisive_depth) / decisive_depth;
    record = static_cast<std::int16_t>(record + step);
  }

  /// Takes fewer plies off a reduced move of much `merit`, the sum of its two histories, and more
  /// off one of little. A move that is not reduced stays so, and a result below 1 means no
  /// reduction.
  [[nodiscard]] GRIDWIT_INLINE static int adjust(int reduction, int merit) {
    return reduction == 0 ? 0 : reduction - (merit - usual_merit) / merit_per_ply;
  }

  void clear() noexcept { records_.assign(records_.size(), 0); }

 private:
  // These were tuned by matches. A late move seldom refutes, so its usual merit is negative.
  static constexpr int decisive_depth = 16;
  static constexpr int usual_merit = -600;
  static constexpr int merit_per_ply = 500;

  // On a board of more bits than this, those that lie this far apart share a record.
  static constexpr std::size_t cells = 128;

  GRIDWIT_INLINE static std::size_t index_of(const EngineNode<G>& node, const Move& cell) {
    const auto side = static_cast<std::size_t>(node.empty % 2);
    const auto last = static_cast<std::size_t>(node.last_cell) % cells;
    return (side * cells + last) * cells + static_cast<std::size_t>(cell.lowest()) % cells;
  }

  std::vector<std::int16_t> records_ = std::vector<std::int16_t>(2 * cells * cells);
};

}  // namespace gridwit::connect4::detail
