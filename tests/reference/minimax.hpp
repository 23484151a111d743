// The exact score of every position of a small game, by plain minimax.
#pragma once

#include <algorithm>
#include <climits>
#include <cstddef>
#include <gridwit/search/game.hpp>
#include <map>
#include <vector>

namespace reference {

/// Minimax to a depth of 1, 2, 3 and so on, with a draw at the horizon, until no score changes.
/// Play that never ends is therefore a draw.
template <gridwit::search::Game G>
class Minimax {
 public:
  explicit Minimax(const G& start) : positions_{start} {
    scores_[start.key()] = 0;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      for (const auto move : positions_[i].moves()) {
        G next = positions_[i];
        next.play(move);
        if (scores_.emplace(next.key(), 0).second) positions_.push_back(next);
      }
    }
    for (Scores deeper = deepened(); deeper != scores_; deeper = deepened()) scores_ = deeper;
  }

  /// All that can be reached, finished games too.
  [[nodiscard]] const std::vector<G>& positions() const { return positions_; }

  [[nodiscard]] int score(const G& game) const { return scores_.at(game.key()); }

  /// What the mover gets by making `move`.
  [[nodiscard]] int score(const G& game, gridwit::search::MoveOf<G> move) const {
    G next = game;
    next.play(move);
    return next.mover() == game.mover() ? score(next) : -score(next);
  }

 private:
  using Scores = std::map<decltype(std::declval<G>().key()), int>;

  [[nodiscard]] Scores deepened() const {
    Scores deeper;
    for (const G& game : positions_) {
      int best = INT_MIN;
      for (const auto move : game.moves()) best = std::max(best, score(game, move));
      deeper[game.key()] = best == INT_MIN ? game.score() : best;
    }
    return deeper;
  }

  std::vector<G> positions_;
  Scores scores_;
};

}  // namespace reference
