// A player that trusts a list of seeds for as long as one of them fits, and otherwise plays by
// frontier probabilities, which assume no generator.
#pragma once

#include <gridwit/core/limits.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/player.hpp>
#include <gridwit/mines/seeded/candidates.hpp>
#include <gridwit/mines/seeded/seed_player.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <utility>

namespace gridwit::mines {

class HybridPlayer {
 public:
  /// Plays on from `view`, with no seeds at first.
  HybridPlayer(View view, const PlayerOptions& options)
      : view_(std::move(view)), options_(options) {}

  /// A copy makes its own frontier player, from the view, if it comes to need one.
  HybridPlayer(const HybridPlayer& other)
      : view_(other.view_), options_(other.options_), by_seed_(other.by_seed_) {}
  HybridPlayer& operator=(const HybridPlayer& other) { return *this = HybridPlayer(other); }
  HybridPlayer(HybridPlayer&&) = default;
  HybridPlayer& operator=(HybridPlayer&&) = default;
  ~HybridPlayer() = default;

  /// Plays from these seeds from now on, while any fits.
  /// Throws an `InputError` if their size is not the board's.
  void trust(Candidates candidates) {
    by_seed_.emplace(view_, std::move(candidates), lives());
    drop_seeds_if_none_fits();
  }

  /// A hidden cell to open. `limits` bound the frontier player; a choice among seeds has a fixed
  /// bound of its own. Throws an `InputError` if no field at all fits what was seen.
  [[nodiscard]] Move choose(const Limits& limits = {}) {
    if (by_seed_) {
      return by_seed_->choose();
    }
    if (!by_frontier_) {
      by_frontier_.emplace(view_, options_);
    }
    return by_frontier_->choose(limits);
  }

  /// Takes in what an opened cell showed. Throws as `choose` does, or if the cell is off the board.
  void saw(Cell cell, Tile tile) {
    detail::check_on_board(view_.size(), cell);
    view_[cell] = tile;
    if (tile == Tile::mine && lives() > 0) {
      --options_.rules.lives;
    }
    if (by_seed_) {
      by_frontier_.reset();
      by_seed_->saw(cell, tile);
      drop_seeds_if_none_fits();
    } else if (by_frontier_) {
      by_frontier_->saw(cell, tile);
    }
  }

  [[nodiscard]] const View& view() const noexcept { return view_; }
  /// The mines that may still be hit.
  [[nodiscard]] int lives() const noexcept { return options_.rules.lives; }
  /// The seeds that still fit, or null while it plays without any.
  [[nodiscard]] const Candidates* candidates() const noexcept {
    return by_seed_ ? &by_seed_->candidates() : nullptr;
  }

 private:
  void drop_seeds_if_none_fits() {
    if (by_seed_->candidates().empty()) {
      by_seed_.reset();
    }
  }

  View view_;
  PlayerOptions options_;
  std::optional<SeedPlayer> by_seed_;
  std::optional<Player> by_frontier_;
};

}  // namespace gridwit::mines
