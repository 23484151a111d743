// Ultimate tic-tac-toe as a `gridwit::search::Game`. Nine small boards make a large one. A move's
// cell names the board of the next move; if that one is won or full, any open board will do. Three
// won boards in a line win the game, and failing that, more boards do.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/search/game.hpp>

#include "squares.hpp"

namespace ultimate {

struct Move {
  std::uint8_t board = 0;
  std::uint8_t cell = 0;

  bool operator==(const Move&) const = default;
};

class Game {
 public:
  // ---- What every search needs ----

  [[nodiscard]] gridwit::search::MoveList<Move, 81> moves() const {
    gridwit::search::MoveList<Move, 81> list;
    for (Squares boards = playable_; boards != 0; boards &= boards - 1) {
      const std::uint8_t board = first_of(boards);
      for (Squares cells = empty_cells(board); cells != 0; cells &= cells - 1) {
        list.push_back({board, first_of(cells)});
      }
    }
    return list;
  }

  void play(Move move) {
    const Squares marks = marks_[mover_][move.board] |= 1U << move.cell;
    const Squares won = Squares{tables.has_line[marks]} << move.board;
    const Squares full = Squares{empty_cells(move.board) == 0} << move.board;
    won_[mover_] |= won;
    open_ &= tables.has_line[won_[mover_]] ? 0 : ~(won | full);
    const Squares named = open_ & 1U << move.cell;
    playable_ = named != 0 ? named : open_;
    mover_ ^= 1U;
  }

  [[nodiscard]] unsigned mover() const { return mover_; }

  [[nodiscard]] int score() const {
    if (tables.has_line[won_[mover_ ^ 1U]]) return -1;
    const int lead = std::popcount(won_[mover_]) - std::popcount(won_[mover_ ^ 1U]);
    return lead > 0 ? 1 : lead < 0 ? -1 : 0;
  }

  /// Each word holds six sets of marks, and the first also the playable boards. The rest follows.
  [[nodiscard]] std::array<std::uint64_t, 3> key() const {
    std::array<std::uint64_t, 3> words{playable_};
    for (unsigned board = 0; board < 9; ++board) {
      words[board / 3] = words[board / 3] << 18U | marks_[0][board] << 9U | marks_[1][board];
    }
    return words;
  }

  // ---- What makes the playouts fast, and a little wiser ----

  [[nodiscard]] bool is_over() const { return playable_ == 0; }

  /// A move that makes a line of boards if there is one, and else any cell of any playable board.
  [[nodiscard]] Move playout_move(gridwit::Random& random) const {
    const Squares decisive = playable_ & tables.completions[won_[mover_]];
    for (Squares boards = decisive; boards != 0; boards &= boards - 1) {
      const std::uint8_t board = first_of(boards);
      const Squares wins = empty_cells(board) & tables.completions[marks_[mover_][board]];
      if (wins != 0) return {board, first_of(wins)};
    }
    const std::uint8_t board =
        std::has_single_bit(playable_) ? first_of(playable_) : any_of(playable_, random);
    return {board, any_of(empty_cells(board), random)};
  }

 private:
  [[nodiscard]] Squares empty_cells(std::uint8_t board) const {
    return all_squares & ~(marks_[0][board] | marks_[1][board]);
  }

  Squares marks_[2][9]{};  ///< Each player's cells on each board.
  Squares won_[2]{};       ///< Each player's boards.
  /// The boards that are neither won nor full. None are once the game is won.
  Squares open_ = all_squares;
  /// Those of them that the mover may choose from.
  Squares playable_ = all_squares;
  unsigned mover_ = 0;
};

static_assert(gridwit::search::Game<Game>);

}  // namespace ultimate
