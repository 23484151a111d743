// Connect four as the alpha-beta search sees it. Only moves that do not lose at once count, so no
// mover can win at once, and a side without such a move has lost. A move is its cell, and its slot
// is its column's place in the order of the centre first:
//
//     column:  0 1 2 3 4 5 6
//     slot:    6 4 2 0 1 3 5
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/engine/replies.hpp>
#include <gridwit/connect4/detail/rays.hpp>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/connect4/score.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <gridwit/search/detail/negamax/transposition_table.hpp>
#include <utility>

namespace gridwit::connect4::detail {

template <Geometry G, Evaluation<G> E>
class EngineRules {
 public:
  using Node = EngineNode<G>;
  using Move = typename G::Board;
  using Moves = Move;

  static constexpr int max_slots = G::column_limit;
  static constexpr int key_bits = G::bit_limit;
  static constexpr int history_size = 2 * G::bit_limit;
  static constexpr int plain_plies = 0;
  static constexpr bool follows_forced_moves = true;

  EngineRules(const G& geometry, E evaluation)
      : geometry_(geometry), evaluation_(std::move(evaluation)) {
    for (int slot = 0; slot < geometry.width(); ++slot) {
      cells_[static_cast<std::size_t>(slot)] = cells_of(geometry, column(slot));
    }
  }

  Replies<G> replies;

  [[nodiscard]] Column column(int slot) const {
    return {(geometry_.width() - 1) / 2 + (slot % 2 == 0 ? -slot / 2 : (slot + 1) / 2)};
  }

  [[nodiscard]] GRIDWIT_INLINE Moves moves(const Node& node) const {
    return safe_moves(geometry_, node.occupied(), node.opponent_threats);
  }
  [[nodiscard]] GRIDWIT_INLINE int slots(const Moves& /*moves*/) const { return geometry_.width(); }
  [[nodiscard]] GRIDWIT_INLINE Move get(const Moves& cells, int slot) const {
    return cells & cells_[static_cast<std::size_t>(slot)];
  }
  [[nodiscard]] GRIDWIT_INLINE bool has(const Moves& cells, int slot) const {
    return get(cells, slot).any();
  }
  GRIDWIT_INLINE static Move only(const Moves& cells) { return cells; }

  /// `Situation::after`, in vectors.
  template <Kernel K>
  [[nodiscard]] GRIDWIT_INLINE Node after(simd::On<K> /*kernel*/, const Node& node,
                                          const Move& cell) const {
    if constexpr (K == Kernel::portable || Move::word_count == 1 || min_line<G> != max_line<G>) {
      return {node.after(geometry_, cell), cell.lowest()};
    } else {
      const auto discs = node.mover | cell;
      const auto empty = geometry_.cells() ^ discs ^ node.opponent;
      return {{node.opponent, discs, node.opponent_threats & empty,
               in_any_direction<K>(geometry_, FindGaps{}, discs) & empty, node.empty - 1},
              cell.lowest()};
    }
  }
  GRIDWIT_INLINE static bool same_mover(const Node& /*node*/, const Node& /*child*/) {
    return false;
  }

  [[nodiscard]] GRIDWIT_INLINE negamax::Key<key_bits> key(const Node& node) const {
    return {(node.mover | (node.occupied() + geometry_.bottom_row())).words()};
  }

  GRIDWIT_INLINE static int result(const Node& node) {
    return node.empty == 0 ? 0 : -win_value(node.empty - 1);
  }
  GRIDWIT_INLINE int estimate(const Node& node, int /*alpha*/, int /*beta*/) {
    return std::clamp(static_cast<int>(evaluation_(static_cast<const Situation<G>&>(node))),
                      -max_estimate, max_estimate);
  }
  GRIDWIT_INLINE static int ceiling(const Node& node) { return win_value(node.empty - 2); }
  /// A score already says how soon the game ends.
  GRIDWIT_INLINE static int discount(const Node& /*node*/) { return 0; }

  GRIDWIT_INLINE static int history_index(const Node& node, const Move& cell) {
    return 2 * cell.lowest() + node.empty % 2;
  }

  /// Each threat that the side then has is worth an eighth of the range of a move's merit.
  [[nodiscard]] GRIDWIT_INLINE int priority(auto on, const Node& node, const Move& cell) const {
    return 512 * after(on, node, cell).opponent_threats.count();
  }

 private:
  struct FindGaps {
    template <class Cells>
    GRIDWIT_INLINE Cells operator()(const Cells& discs, int step) const noexcept {
      return gaps<G::line>(discs, step);
    }
  };

  /// The value of winning with a move made when `empty` cells are left.
  static constexpr int win_value(int empty) { return negamax::win_threshold + win_score(empty); }

  [[no_unique_address]] G geometry_;
  E evaluation_;
  InlineArray<Move, max_slots> cells_{};
};

}  // namespace gridwit::connect4::detail
