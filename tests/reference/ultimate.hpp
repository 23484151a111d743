// Ultimate tic-tac-toe by CodinGame's rules, on a plain grid. A cell is 9 * row + column.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace reference {

class Ultimate {
 public:
  /// 0 or 1.
  [[nodiscard]] int mover() const { return mover_; }
  /// The cell of the last move, or -1.
  [[nodiscard]] int last_cell() const { return last_cell_; }

  /// None once the game is over.
  [[nodiscard]] std::vector<int> legal_cells() const {
    std::vector<int> cells;
    if (has_line(boards_, mark_of(1 - mover_))) return cells;
    cells.reserve(81);
    if (last_cell_ >= 0) add_empty_cells(place_of(last_cell_), cells);
    if (!cells.empty()) return cells;
    for (std::size_t board = 0; board < 9; ++board) add_empty_cells(board, cells);
    return cells;
  }

  void play(int cell) {
    const std::size_t board = board_of(cell);
    marks_[board][place_of(cell)] = mark_of(mover_);
    if (has_line(marks_[board], mark_of(mover_))) boards_[board] = mark_of(mover_);
    last_cell_ = cell;
    mover_ = 1 - mover_;
  }

  /// For a finished game: 1 if `player` has won, 0 for a draw, and -1 for a loss.
  [[nodiscard]] int result_for(int player) const {
    const auto standing = [&](char mark) {
      return has_line(boards_, mark) ? 10 : std::ranges::count(boards_, mark);
    };
    const auto lead = standing(mark_of(player)) - standing(mark_of(1 - player));
    return lead > 0 ? 1 : lead < 0 ? -1 : 0;
  }

  static std::string name_of(int cell) {
    return cell < 0 ? "-1 -1" : std::to_string(cell / 9) + ' ' + std::to_string(cell % 9);
  }

 private:
  /// In reading order, with zero for an empty square.
  using Grid = std::array<char, 9>;

  static char mark_of(int player) { return player == 0 ? 'X' : 'O'; }
  static std::size_t board_of(int cell) {
    return static_cast<std::size_t>(cell / 27 * 3 + cell % 9 / 3);
  }
  static std::size_t place_of(int cell) {
    return static_cast<std::size_t>(cell / 9 % 3 * 3 + cell % 3);
  }

  static bool has_line(const Grid& grid, char mark) {
    const auto line = [&](std::size_t first, std::size_t step) {
      return grid[first] == mark && grid[first + step] == mark && grid[first + 2 * step] == mark;
    };
    return line(0, 1) || line(3, 1) || line(6, 1) || line(0, 3) || line(1, 3) || line(2, 3) ||
           line(0, 4) || line(2, 2);
  }

  // A board that is won has none.
  void add_empty_cells(std::size_t board, std::vector<int>& cells) const {
    for (std::size_t place = 0; place < 9 && boards_[board] == 0; ++place) {
      const std::size_t row = board / 3 * 3 + place / 3;
      const std::size_t column = board % 3 * 3 + place % 3;
      if (marks_[board][place] == 0) cells.push_back(static_cast<int>(9 * row + column));
    }
  }

  std::array<Grid, 9> marks_{};
  /// Who has won each.
  Grid boards_{};
  int last_cell_ = -1;
  int mover_ = 0;
};

}  // namespace reference
