// A minesweeper player that knows nothing of how the field was made.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/guess/lookahead.hpp>
#include <gridwit/mines/detail/guess/weights.hpp>
#include <gridwit/mines/detail/solved.hpp>
#include <gridwit/mines/effort.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/rules.hpp>
#include <gridwit/mines/view.hpp>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines {

struct PlayerOptions {
  /// `lives` counts those that are left in the view that the player starts from.
  Rules rules{};
  Effort effort = Effort::best;
};

namespace detail {

/// A corner is likeliest to be a zero. Where a zero is promised, a cell further in opens more.
[[nodiscard]] inline Cell first_cell(Size size, int mines, FirstCell rule) noexcept {
  constexpr double crowded = 0.18;
  const int inset = mines > crowded * size.area() ? 3 : 2;
  const Cell inner{std::min(inset, (size.height - 1) / 2), std::min(inset, (size.width - 1) / 2)};
  return rule == FirstCell::zero && mines <= room_for_mines(size, rule, inner) ? inner : Cell{};
}

}  // namespace detail

/// Plays one game at a time: `choose` a cell, open it, and tell the player what it `saw`.
/// Its choices depend only on the view, the options and what it has been told in this game.
class Player {
 public:
  /// Throws an `InputError` if the view has no total of mines.
  explicit Player(const View& view, const PlayerOptions& options = {})
      : rules_(options.rules),
        lookahead_(detail::trained_network, detail::thoroughness_of(options.effort)),
        view_(view),
        board_(view) {
    restart(view);
  }

  /// Starts another game under the same options. This is quicker than making another player.
  void restart(const View& view) {
    detail::check_prior(view, {});
    if (!start_ || start_->view != view) {
      start_ = {view, detail::Board(view)};
      openings_.clear();
    }
    view_ = view;
    board_ = start_->board;
    lives_ = rules_.lives;
    history_.clear();
  }

  /// Takes in what a cell showed: a clue, or `Tile::mine`, which costs a life. Where zeros spread,
  /// pass on every cell that opened, or use the other overload.
  /// Throws an `InputError` if the cell is off the board or is known to be otherwise.
  void saw(Cell cell, Tile tile) {
    detail::check_on_board(view_.size(), cell);
    if (tile == view_[cell] || tile == Tile::hidden) {
      return;
    }
    if (is_open(view_[cell])) {
      board_.throw_contradiction(board_.spot_of(cell));
    }
    board_.show(board_.spot_of(cell), tile);
    view_[cell] = tile;
    lives_ = std::max(lives_ - (tile == Tile::mine ? 1 : 0), 0);
    if (history_.size() <= max_opening) {
      history_.emplace_back(cell, tile);
    }
  }

  /// Takes in every tile of a later view of the same game.
  void saw(const View& later) {
    for (const Cell cell : Cells(later.size())) {
      saw(cell, later[cell]);
    }
  }

  /// A cell that is proven safe if there is one, and otherwise the best guess. At a limit it makes
  /// do with less thought. `work` is in the steps of `probabilities`.
  /// Throws an `InputError` if it finds that no field fits, or if every safe cell is open.
  [[nodiscard]] Move choose(const Limits& limits = {}) {
    board_.apply_single_clues();
    if (!board_.safe_cells().empty()) {
      return safe_move();
    }
    if (history_.empty() && rules_.first_cell != FirstCell::unprotected &&
        std::count(view_.begin(), view_.end(), Tile::hidden) == view_.size().area()) {
      return {detail::first_cell(view_.size(), board_.mines_left(), rules_.first_cell)};
    }
    detail::Budget budget(limits);
    switch (deduce(board_, lookahead_.census(), budget)) {
      case detail::Situation::has_safe_cell: return safe_move();
      case detail::Situation::too_tangled: return safest_by_estimate();
      case detail::Situation::must_guess: return guess(budget);
      case detail::Situation::finished: break;
    }
    throw InputError("no cell is left to open: every hidden cell is a mine");
  }

 private:
  using History = std::vector<std::pair<Cell, Tile>>;

  /// Guesses that come within this many replies of the start recur, so they are remembered.
  static constexpr std::size_t max_opening = 8;
  static constexpr std::size_t max_openings = 100'000;

  struct Start {
    View view;
    detail::Board board;
  };

  [[nodiscard]] Move safe_move() const { return {board_.cell_of(board_.safe_cells().back())}; }

  Move guess(detail::Budget& budget) {
    if (const auto known = openings_.find(history_); known != openings_.end()) {
      return known->second;
    }
    const detail::Guess best = lookahead_.rank(board_, lives_, budget)[0];
    const Move move{board_.cell_of(best.cell), best.risk,
                    best.solved ? std::optional(best.value) : std::nullopt};
    if (history_.size() <= max_opening && openings_.size() < max_openings && !budget.exhausted()) {
      openings_.emplace(history_, move);
    }
    return move;
  }

  Move safest_by_estimate() {
    Move safest{.risk = 2};
    for (const Cell cell : Cells(view_.size())) {
      const detail::Spot spot = board_.spot_of(cell);
      if (board_[spot].kind == detail::Kind::unknown &&
          lookahead_.census().chance(spot) < safest.risk) {
        safest = {.cell = cell, .risk = lookahead_.census().chance(spot), .exact = false};
      }
    }
    return safest;
  }

  Rules rules_;
  detail::Lookahead lookahead_;
  std::optional<Start> start_;
  std::map<History, Move> openings_;
  View view_;
  detail::Board board_;
  History history_;
  int lives_ = 0;
};

/// The move of a new `Player`. An error that flags cause says so.
[[nodiscard]] inline Move choose(const View& view, const PlayerOptions& options = {},
                                 const Limits& limits = {}) {
  return detail::blaming_flags(
      view, [&](const View& tried) { return Player(tried, options).choose(limits); });
}

}  // namespace gridwit::mines
