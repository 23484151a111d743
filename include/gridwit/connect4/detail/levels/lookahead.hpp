// One move of a level below full strength: a short alpha-beta search of the game as the player
// perceives it. It uses whole numbers alone, and no clock or table, so that nothing but the
// position and the seed decides the move.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/connect4/detail/levels/perception.hpp>
#include <gridwit/connect4/reply.hpp>
#include <gridwit/connect4/threat_evaluation.hpp>
#include <utility>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
class Lookahead {
  using Board = typename G::Board;

 public:
  /// Precondition: the game is not over.
  Lookahead(const BasicPosition<G>& position, const Skill& skill, Random random)
      : position_(position),
        skill_(skill),
        random_(random),
        own_(position, Whose::own, skill, random_),
        theirs_(position, Whose::theirs, skill, random_),
        evaluation_(geometry(), skill.studied ? ThreatWeights{} : any_row_will_do) {
    // From the middle outwards. On seven columns: 3 2 4 1 5 0 6.
    for (int rank = 0; rank < geometry().width(); ++rank) {
      const int offset = rank % 2 == 0 ? rank / 2 : -(rank + 1) / 2;
      columns_.push_back(cells_of(geometry(), Column{geometry().width() / 2 + offset}));
    }
  }

  /// Fills in the column, the estimate, the depth and the nodes.
  [[nodiscard]] Reply choose() {
    const Board occupied = position_.occupied();
    const Situation<G> root{position_.mover(), position_.opponent(),
                            own_.threats(geometry(), position_.mover(), occupied),
                            theirs_.threats(geometry(), position_.opponent(), occupied),
                            position_.empty_count()};
    const Board open = position_.playable();
    if (const Board wins = open & root.mover_threats; wins.any()) {
      return {.column = column_of(geometry(), wins.lowest()), .score = max_estimate, .depth = 1};
    }
    const Board blocks = open & root.opponent_threats;
    std::vector<Candidate> candidates;
    for (const Board& column : columns_) {
      if (const Board cell = column & (blocks.any() ? blocks : open); cell.any()) {
        candidates.push_back({cell, random_.below(skill_.whim + 1)});
      }
    }
    Reply reply;
    while (reply.depth < (std::min)(skill_.depth, root.empty) && nodes_ < skill_.patience) {
      reply = best_of(candidates, root, reply.depth + 1);
    }
    return reply;
  }

 private:
  struct Candidate {
    Board cell;
    int whim = 0;
  };

  static constexpr ThreatWeights any_row_will_do{.own_row = 45, .other_row = 45};
  /// A win is worth this for each empty cell, which is more than any estimate or whim.
  static constexpr int win_value = 2 * max_estimate;
  static constexpr int infinity = win_value * (G::bit_limit + 1);

  [[nodiscard]] const G& geometry() const noexcept { return position_.geometry(); }

  /// Also moves the best to the front, where it narrows the windows of the next search.
  Reply best_of(std::vector<Candidate>& candidates, const Situation<G>& root, int depth) {
    int best = -infinity;
    for (Candidate& candidate : candidates) {
      const auto [cell, whim] = candidate;
      const int value = -value_of(after(root, cell), depth - 1, -infinity, whim - best);
      if (value + whim > best) {
        best = value + whim;
        std::swap(candidate, candidates.front());
      }
    }
    return {.column = column_of(geometry(), candidates.front().cell.lowest()),
            .score = std::clamp(best - candidates.front().whim, -max_estimate, max_estimate),
            .depth = depth,
            .nodes = nodes_};
  }

  /// Negamax. It takes the opponent to see just what it sees itself.
  int value_of(const Situation<G>& node, int depth, int alpha, int beta) {
    ++nodes_;
    if (node.empty == 0) {
      return 0;
    }
    if ((playable(geometry(), node.occupied()) & node.mover_threats).any()) {
      return win_value * node.empty;
    }
    const Board moves = safe_moves(geometry(), node.occupied(), node.opponent_threats);
    if (moves.none()) {
      return -win_value * (node.empty - 1);
    }
    const bool follows = skill_.studied && !moves.several();
    if (depth == 0 && !follows) {
      return std::clamp(evaluation_(node), -max_estimate, max_estimate);
    }
    for (const Board& column : columns_) {
      if (const Board cell = column & moves; cell.any() && alpha < beta) {
        const int value = -value_of(after(node, cell), follows ? depth : depth - 1, -beta, -alpha);
        alpha = (std::max)(alpha, value);
      }
    }
    return alpha;
  }

  [[nodiscard]] Situation<G> after(const Situation<G>& node, const Board& cell) const noexcept {
    const bool own_turn = (position_.empty_count() - node.empty) % 2 == 0;
    const Board discs = node.mover | cell;
    return {node.opponent, discs, node.opponent_threats & ~cell,
            (own_turn ? own_ : theirs_).threats(geometry(), discs, node.occupied() | cell),
            node.empty - 1};
  }

  BasicPosition<G> position_;
  Skill skill_;
  Random random_;
  Perception<G> own_;
  Perception<G> theirs_;
  ThreatEvaluation<G> evaluation_;
  std::vector<Board> columns_;
  std::uint64_t nodes_ = 0;
};

}  // namespace gridwit::connect4::detail
