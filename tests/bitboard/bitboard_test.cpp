#include <doctest/doctest.h>

#include <algorithm>
#include <gridwit/bitboard.hpp>
#include <gridwit/core/random.hpp>

namespace {

using namespace gridwit;

static_assert(sizeof(Bitboard<8, 8>) == 8);
static_assert(Bitboard<3, 3>{{0, 2}, {1, 1}, {2, 0}}.has_line(3));
static_assert(Bitboard<3, 3>{{0, 2}}.shifted(direction::east).none());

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

template <class Board>
int neighbours_of(const Board& board, Cell cell) {
  return static_cast<int>(std::ranges::count_if(
      direction::all, [&](Direction step) { return has(board, cell + step); }));
}

TEST_CASE_TEMPLATE("Shifts, neighbours, lines and counts agree with a plain grid", Board,
                   Bitboard<1, 5>, Bitboard<8, 8>, Bitboard<9, 9>, Bitboard<30, 16>) {
  gridwit::Random random(2);
  for (int round = 0; round < 60; ++round) {
    const auto board = random_board<Board>(random);
    const Direction step{random.below(21) - 10, random.below(21) - 10};
    CHECK(board.shifted(step) == cells_where<Board>([&](Cell c) { return has(board, c + -step); }));
    CHECK(board.neighbours() ==
          cells_where<Board>([&](Cell c) { return neighbours_of(board, c) > 0; }));

    const int length = 1 + random.below(7);
    const auto lines = cells_where<Board>([&](Cell cell) {
      return std::ranges::any_of(direction::axes, [&](Direction axis) {
        return run_length(board, cell, axis) + run_length(board, cell, -axis) > length;
      });
    });
    CHECK(board.lines(length) == lines);
    CHECK(board.has_line(length) == lines.any());

    const auto counts = neighbour_counts(board);
    const int n = random.below(19) - 1;
    CHECK(counts.exactly(n) ==
          cells_where<Board>([&](Cell c) { return neighbours_of(board, c) == n; }));
    CHECK(counts.at_least(n) ==
          cells_where<Board>([&](Cell c) { return neighbours_of(board, c) >= n; }));

    Board visited;
    for (const Cell cell : board) {
      REQUIRE(counts[cell] == neighbours_of(board, cell));
      visited.set(cell);
    }
    CHECK(visited == board);
  }
}

TEST_CASE("A Life step in two lines agrees with a plain grid") {
  using World = Bitboard<20, 13>;
  gridwit::Random random(3);
  for (int round = 0; round < 50; ++round) {
    const auto alive = random_board<World>(random);
    const auto around = neighbour_counts(alive);
    const World next = around.exactly(3) | (alive & around.exactly(2));
    CHECK(next == cells_where<World>([&](Cell cell) {
            const int n = neighbours_of(alive, cell);
            return n == 3 || (n == 2 && alive.test(cell));
          }));
  }
}

using Othello = Bitboard<8, 8>;

constexpr Othello othello_moves(Othello own, Othello theirs) {
  Othello moves;
  for (const Direction step : direction::all) {
    for (Othello run = own.shifted(step) & theirs; run.any(); run = run.shifted(step) & theirs) {
      moves |= run.shifted(step);
    }
  }
  return moves & ~(own | theirs);
}

TEST_CASE("Othello moves in a few lines agree with a plain grid") {
  static_assert(othello_moves({{3, 4}, {4, 3}}, {{3, 3}, {4, 4}}) ==
                Othello{{2, 3}, {3, 2}, {4, 5}, {5, 4}});
  gridwit::Random random(4);
  for (int round = 0; round < 300; ++round) {
    const auto own = random_board<Othello>(random);
    const auto theirs = random_board<Othello>(random) & ~own;
    CHECK(othello_moves(own, theirs) == cells_where<Othello>([&](Cell cell) {
            return !(own | theirs).test(cell) &&
                   std::ranges::any_of(direction::all, [&](Direction step) {
                     const int run = run_length(theirs, cell + step, step);
                     return run > 0 && has(own, cell + step * (run + 1));
                   });
          }));
  }
}

}  // namespace
