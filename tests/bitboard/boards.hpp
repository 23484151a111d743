// Boards made cell by cell, to which the bitboards' own operations are held.
#pragma once

#include <gridwit/bitboard.hpp>
#include <gridwit/core/random.hpp>

namespace test {

using gridwit::Cell;
using gridwit::Direction;

template <class Board, class Predicate>
Board cells_where(Predicate holds) {
  Board board;
  for (int index = 0; index < Board::size.area(); ++index) {
    if (holds(Board::size.cell_at(index))) {
      board.set(Board::size.cell_at(index));
    }
  }
  return board;
}

template <class Board>
Board random_board(gridwit::Random& random) {
  const double density = random.unit();
  return cells_where<Board>([&](Cell) { return random.unit() < density; });
}

template <class Board>
bool has(const Board& board, Cell cell) {
  return Board::size.contains(cell) && board.test(cell);
}

template <class Board>
int run_length(const Board& board, Cell from, Direction step) {
  return has(board, from) ? 1 + run_length(board, from + step, step) : 0;
}

}  // namespace test
