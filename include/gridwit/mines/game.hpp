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
  /// a mine then costs another life. A flag guards its cell, from this and from a spreading zero.
  /// Throws an `InputError` if the cell is off the board, if the game is over, or if protecting
  /// this first cell leaves no room for the mines.
  Tile open(Cell cell) {
    check_move(cell);
    if (view_[cell] == Tile::flag) {
      return Tile::flag;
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

  /// Puts a flag on a hidden cell or takes it off, and returns the tile. Other cells stay as they
  /// are. Throws an `InputError` if the cell is off the board or the game is over.
  Tile toggle_flag(Cell cell) {
    check_move(cell);
    if (Tile& tile = view_[cell]; tile == Tile::hidden || tile == Tile::flag) {
      tile = tile == Tile::hidden ? Tile::flag : Tile::hidden;
    }
    return view_[cell];
  }

  /// If an open cell touches as many flags and mines that were hit as its number, opens its hidden
  /// neighbours, until the game is over. Says whether it opened any. Throws as `toggle_flag` does.
  bool chord(Cell cell) {
    check_move(cell);
    int marked = 0;
    for (const Cell next : Neighbours(view_.size(), cell)) {
      marked += view_[next] == Tile::flag || view_[next] == Tile::mine ? 1 : 0;
    }
    if (view_[cell] != clue(marked)) {
      return false;
    }
    bool opened = false;
    for (const Cell next : Neighbours(view_.size(), cell)) {
      if (view_[next] == Tile::hidden && status() == Status::playing) {
        open(next);
        opened = true;
      }
    }
    return opened;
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
  void check_move(Cell cell) const {
    detail::check_on_board(view_.size(), cell);
    if (status() != Status::playing) {
      gridwit::detail::refuse("the game is over");
    }
  }

  /// Shows a safe cell if it is hidden, and says whether it was.
  bool uncover(Cell cell) noexcept {
    if (view_[cell] != Tile::hidden) {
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
