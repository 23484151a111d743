// The referee of one game of minesweeper.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/mines/field.hpp>
#include <gridwit/mines/rules.hpp>
#include <gridwit/mines/view.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::mines {

enum class Status : std::uint8_t { playing, won, lost };

class Game {
 public:
  /// A game on a given field. The field stays as it is, whatever `rules.first_cell` says.
  explicit Game(Field field, Rules rules = {})
      : field_(std::move(field)),
        view_(field_.size(), field_.mines()),
        rules_(rules),
        safe_left_(field_.size().area() - field_.mines()) {}

  /// A game whose mines are laid when the first cell is opened, so as to keep `rules.first_cell`.
  /// Throws an `InputError` if they cannot fit.
  Game(const Deal& deal, Rules rules) : Game(Field(deal.size), rules) {
    detail::check_room(deal, rules.first_cell, Cell{});
    view_.set_mines(deal.mines);
    safe_left_ -= deal.mines;
    undealt_ = deal;
  }

  /// Opens `cell` and returns what it shows: a clue or `Tile::mine`. A cell may be opened again;
  /// a mine then costs another life. Throws an `InputError` if the cell is off the board, if the
  /// game is over, or if protecting this first cell leaves no room for the mines.
  Tile open(Cell cell) {
    detail::check_on_board(view_.size(), cell);
    if (status() != Status::playing) {
      gridwit::detail::refuse("the game is over");
    }
    if (undealt_) {
      field_ = random_field(*undealt_, rules_.first_cell, cell);
      undealt_.reset();
    }
    if (field_.has_mine(cell)) {
      view_[cell] = Tile::mine;
      ++mines_hit_;
    } else if (uncover(cell) && rules_.zeros_spread) {
      spread_from(cell);
    }
    return view_[cell];
  }

  [[nodiscard]] Status status() const noexcept {
    if (mines_hit_ > rules_.lives) {
      return Status::lost;
    }
    return safe_left_ == 0 ? Status::won : Status::playing;
  }

  [[nodiscard]] const View& view() const noexcept { return view_; }
  [[nodiscard]] const Rules& rules() const noexcept { return rules_; }
  [[nodiscard]] int mines_hit() const noexcept { return mines_hit_; }

  /// For judges and pictures, not for players. A dealt game's has no mines before the first `open`.
  [[nodiscard]] const Field& field() const noexcept { return field_; }

 private:
  /// Shows a safe cell, and says whether it was hidden.
  bool uncover(Cell cell) noexcept {
    if (is_open(view_[cell])) {
      return false;
    }
    view_[cell] = field_.tile(cell);
    --safe_left_;
    return true;
  }

  void spread_from(Cell start) {
    std::vector<Cell> pending{start};
    while (!pending.empty()) {
      const Cell cell = pending.back();
      pending.pop_back();
      if (field_.number(cell) != 0) {
        continue;
      }
      for (const Cell next : Neighbours(view_.size(), cell)) {
        if (uncover(next)) {
          pending.push_back(next);
        }
      }
    }
  }

  Field field_;
  View view_;
  Rules rules_;
  std::optional<Deal> undealt_;
  int safe_left_;
  int mines_hit_ = 0;
};

}  // namespace gridwit::mines
