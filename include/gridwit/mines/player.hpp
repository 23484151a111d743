// A minesweeper player that knows nothing of how the field was made.
#pragma once

#include <algorithm>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/mines/detail/analysis.hpp>
#include <gridwit/mines/detail/guess/expectimax.hpp>
#include <gridwit/mines/detail/guess/opening_book.hpp>
#include <gridwit/mines/detail/guess/trained_network.hpp>
#include <gridwit/mines/effort.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/rules.hpp>
#include <gridwit/mines/view.hpp>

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
  const Cell inner{(std::min)(inset, (size.height - 1) / 2),
                   (std::min)(inset, (size.width - 1) / 2)};
  return rule == FirstCell::zero && mines <= room_for_mines(size, rule, inner) ? inner : Cell{};
}

}  // namespace detail

/// The move of a new `Player`, or its error. An error that flags cause says so.
inline Expected<Move> try_choose(const View& view, const PlayerOptions& options = {},
                                 const Limits& limits = {});

/// Plays one game at a time: `choose` a cell, open it, and tell the player what it `saw`.
/// Its choices depend only on the view, the options and what it has been told in this game.
class Player {
 public:
  /// Throws an `InputError` if the view has no total of mines.
  explicit Player(const View& view, const PlayerOptions& options = {})
      : rules_(options.rules),
        search_(detail::trained_network(), detail::settings_for(options.effort)),
        start_view_(view),
        start_board_(view),
        view_(view) {
    restart(view);
  }

  /// Starts another game under the same options. This is quicker than making another player.
  void restart(const View& view) {
    if (!view.mines()) {
      gridwit::detail::raise(detail::no_total());
    }
    if (view != start_view_) {
      start_view_ = view;
      start_board_ = detail::Board(view);
      book_.clear();
    }
    view_ = view;
    board_ = start_board_;
    lives_ = rules_.lives;
    book_.start_game();
  }

  /// Takes in what a cell showed: a clue, or `Tile::mine`, which costs a life. Where zeros spread,
  /// pass on every cell that opened, or use the other overload.
  /// Throws an `InputError` if the cell is off the board or is known to be otherwise.
  void saw(Cell cell, Tile tile) {
    detail::check_on_board(view_.size(), cell);
    if (tile == view_[cell] || tile == Tile::hidden) {
      return;
    }
    const detail::CellId id = board_.id_of(cell);
    if (is_open(view_[cell]) || !board_.show(id, tile)) {
      gridwit::detail::raise(detail::conflict_at(cell));
    }
    view_[cell] = tile;
    lives_ = (std::max)(lives_ - (tile == Tile::mine ? 1 : 0), 0);
    book_.saw(id, tile);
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
    return board_.has_safe_cell() ? safe_move() : think(limits).value();
  }

 private:
  friend Expected<Move> try_choose(const View&, const PlayerOptions&, const Limits&);

  Move safe_move() const { return {board_.cell_of(board_.safe_cells().back())}; }

  GRIDWIT_NOINLINE Expected<Move> think(const Limits& limits) {
    if (rules_.first_cell != FirstCell::unprotected && board_.unknowns() == view_.size().area()) {
      return Move{detail::first_cell(view_.size(), board_.mines_left(), rules_.first_cell)};
    }
    detail::Budget budget(detail::without_work(limits));
    detail::Meter meter = detail::meter_for(budget, limits);
    switch (deduce(board_, search_.counter(), meter)) {
      case detail::Situation::has_safe_cell: return safe_move();
      case detail::Situation::must_guess: return guess(meter);
      case detail::Situation::too_tangled: return safest_by_estimate();
      case detail::Situation::impossible: return no_field_fits(board_);
      case detail::Situation::finished: break;
    }
    return detail::input_error("no cell is left to open: every hidden cell is a mine");
  }

  Move guess(detail::Meter& meter) {
    if (const Move* const known = book_.find()) {
      return *known;
    }
    const auto guesses = search_.rank(board_, lives_, meter);
    Move move{board_.cell_of(guesses[0].cell), guesses[0].risk};
    if (guesses[0].solved) {
      move.win_chance = guesses[0].value;
    }
    if (!meter.stopped()) {
      book_.store(move);
    }
    return move;
  }

  Move safest_by_estimate() {
    Move safest{.risk = 2};
    for (detail::CellId id = 0; id < board_.id_count(); ++id) {
      const double risk = search_.counter().chance(id);
      if (board_[id].kind == detail::Kind::unknown && risk < safest.risk) {
        safest = {.cell = board_.cell_of(id), .risk = risk, .exact = false};
      }
    }
    return safest;
  }

  Rules rules_;
  detail::Expectimax search_;
  detail::OpeningBook book_;
  /// The position that the game started from, and the one that it has reached.
  View start_view_;
  detail::Board start_board_;
  View view_;
  detail::Board board_;
  int lives_ = 0;
};

inline Expected<Move> try_choose(const View& view, const PlayerOptions& options,
                                 const Limits& limits) {
  if (!view.mines()) {
    return detail::no_total();
  }
  Move move;
  const auto error = detail::blaming_flags(view, [&](const View& tried) -> detail::MaybeError {
    const Expected<Move> found = Player(tried, options).think(limits);
    if (!found) {
      return found.error();
    }
    move = *found;
    return {};
  });
  return error ? Expected<Move>(*error) : move;
}

/// As `try_choose`, but it throws the error.
[[nodiscard]] inline Move choose(const View& view, const PlayerOptions& options = {},
                                 const Limits& limits = {}) {
  return try_choose(view, options, limits).value();
}

}  // namespace gridwit::mines
