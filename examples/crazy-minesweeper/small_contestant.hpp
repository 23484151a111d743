// The player that is submitted. In the contest's games it makes the moves of `Contestant`. Where no
// seed fits, it opens the safest cell, and so does without the frontier player's search and
// network, which would be a third of the file.
#pragma once

#include <gridwit/core/error.hpp>
#include <gridwit/mines/probabilities.hpp>
#include <gridwit/mines/seeded/seed_player.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "contest.hpp"
#include "protocol.hpp"
#include "thinking_time.hpp"

namespace gridwit::crazy {

class SmallContestant {
 public:
  explicit SmallContestant(const Opening& opening) : view_(opening.size, opening.mines) {
    if (opening.size == board) {
      by_seed_.emplace(view_, mines::Candidates(fields_with(opening.mines), seeds), rules.lives);
    }
  }

  [[nodiscard]] mines::Move choose() {
    if (by_seed_ && !by_seed_->candidates().empty()) {
      return by_seed_->choose();
    }
    for (; !proven_safe_.empty(); proven_safe_.pop_back()) {
      if (view_[proven_safe_.back()] == mines::Tile::hidden) {
        return {proven_safe_.back()};
      }
    }
    return safest_move();
  }

  void saw(Cell cell, mines::Tile tile) {
    view_[cell] = tile;
    if (by_seed_) {
      by_seed_->saw(cell, tile);
    }
  }

 private:
  mines::Move safest_move() {
    mines::Odds odds = time_.spend(
        [this](const Limits& limits) { return probabilities(view_, {.limits = limits}); });
    mines::Move safest{.risk = 1};
    for (const Cell cell : mines::Cells(view_.size())) {
      if (view_[cell] == mines::Tile::hidden && odds[cell] < safest.risk) {
        safest = {.cell = cell, .risk = odds[cell], .exact = odds.exact};
      }
    }
    if (safest.risk == 1) {
      throw InputError("no cell is left to open: every hidden cell is a mine");
    }
    proven_safe_ = std::move(odds.safe);
    return safest;
  }

  mines::View view_;
  std::optional<mines::SeedPlayer> by_seed_;
  /// From the last count, so that one count serves many moves.
  std::vector<Cell> proven_safe_;
  ThinkingTime time_;
};

}  // namespace gridwit::crazy
