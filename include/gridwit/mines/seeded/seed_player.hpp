// A player that knows the field to be one of a list, and opens the cells that tell which.
// detail/policy/rollout_policy.hpp holds the policy.
#pragma once

#include <algorithm>
#include <gridwit/core/error.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/seeded/candidates.hpp>
#include <gridwit/mines/seeded/detail/policy/rollout_policy.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <utility>

namespace gridwit::mines {

/// Its moves depend on nothing but what it was given and has seen. Copies are cheap.
class SeedPlayer {
 public:
  /// Plays on from `view`, and may hit `lives` more mines.
  /// Throws an `InputError` if the view's size is not that of the candidates.
  SeedPlayer(View view, Candidates candidates, int lives)
      : view_(std::move(view)), candidates_(std::move(candidates)), lives_((std::max)(lives, 0)) {
    candidates_.keep(view_);
  }

  /// A hidden cell to open. Throws an `InputError` if no candidate is left, or no safe cell.
  [[nodiscard]] Move choose() {
    if (candidates_.empty()) {
      gridwit::detail::refuse("no seed explains the replies");
    }
    if (!field_is_known_) {
      detail::RolloutPolicy policy(candidates_.table(), candidates_.left_, view_);
      if (const std::optional<Cell> cell = policy.best_cell(lives_)) {
        return {*cell, candidates_.mine_count(*cell) / static_cast<double>(candidates_.count())};
      }
      field_is_known_ = true;
    }
    return {next_safe_cell(), 0};
  }

  /// Takes in what an opened cell showed. Throws an `InputError` if it is off the board.
  void saw(Cell cell, Tile tile) {
    detail::check_on_board(view_.size(), cell);
    view_[cell] = tile;
    candidates_.keep(cell, tile);
    if (tile == Tile::mine && lives_ > 0) {
      --lives_;
    }
  }

  [[nodiscard]] const Candidates& candidates() const noexcept { return candidates_; }

 private:
  Cell next_safe_cell() {
    for (; sweep_ != Cells(view_.size()).end(); ++sweep_) {
      if (view_[*sweep_] == Tile::hidden && candidates_.mine_count(*sweep_) == 0) {
        return *sweep_;
      }
    }
    gridwit::detail::refuse("every safe cell is open, but the game goes on");
  }

  View view_;
  Candidates candidates_;
  int lives_;
  bool field_is_known_ = false;
  /// Once the field is known, every cell before this one is open or a mine.
  detail::CellCursor sweep_ = Cells(view_.size()).begin();
};

}  // namespace gridwit::mines
