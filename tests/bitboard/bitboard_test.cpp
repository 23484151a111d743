#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_set>
#include <vector>

#include "bitboard/boards.hpp"

namespace {

using namespace gridwit;
using namespace test;

static_assert(sizeof(Bitboard<8, 8>) == 8);
static_assert(Bitboard<3, 3>{{0, 2}, {1, 1}, {2, 0}}.has_line(3));
static_assert(Bitboard<3, 3>{{0, 2}}.shifted(direction::east).none());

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

TEST_CASE_TEMPLATE("Rows, columns, the nth cell and the order agree with a plain grid", Board,
                   Bitboard<1, 5>, Bitboard<64, 1>, Bitboard<8, 8>, Bitboard<30, 16>) {
  for (int row = 0; row < Board::size.height; ++row) {
    CHECK(Board::row(row) == cells_where<Board>([&](Cell c) { return c.row == row; }));
  }
  for (int column = 0; column < Board::size.width; ++column) {
    CHECK(Board::column(column) == cells_where<Board>([&](Cell c) { return c.column == column; }));
  }
  gridwit::Random random(5);
  for (int round = 0; round < 100; ++round) {
    const auto board = round == 0 ? ~Board{} : random_board<Board>(random);
    const auto other = round == 1 ? board : random_board<Board>(random);
    auto order = std::strong_ordering::equal;
    for (int index = 0, n = 0; index < Board::size.area(); ++index) {
      const Cell cell = Board::size.cell_at(index);
      if (board.test(cell)) REQUIRE(board.nth(n++) == cell);
      if (board.test(cell) != other.test(cell)) order = board.test(cell) <=> other.test(cell);
    }
    CHECK(((board <=> other) == order));
  }
}

TEST_CASE("Boards are keys of the standard's containers") {
  using Board = Bitboard<9, 9>;
  const std::initializer_list<Board> boards{{{0, 0}}, {{8, 8}}, {}, {{8, 8}}};
  CHECK(std::set<Board>(boards).size() == 3);
  CHECK(std::unordered_set<Board>(boards).size() == 3);
  CHECK(std::hash<Board::Storage>{}(Board::row(8).bits()) == std::hash<Board>{}(Board::row(8)));
}

TEST_CASE("A change of one cell or of the seed changes half of a hash's bits") {
  using Board = Bitboard<13, 11>;
  constexpr int rounds = 400;
  gridwit::Random random(6);
  for (const Cell cell : ~Board{}) {
    int by_cell = 0;
    int by_seed = 0;
    for (int round = 0; round < rounds; ++round) {
      const Board board(Board::Storage{Board::Storage::Words{random(), random(), random()}});
      by_cell += std::popcount(hash_of(board) ^ hash_of(board ^ Board{cell}));
      by_seed += std::popcount(hash_of(board) ^ hash_of(board, 1));
    }
    CHECK(std::abs(by_cell - 32 * rounds) < rounds);  // Five standard deviations.
    CHECK(std::abs(by_seed - 32 * rounds) < rounds);
  }
}

TEST_CASE("Chained hashes tell apart every way to give two cells to two players") {
  using Board = Bitboard<8, 8>;
  std::vector<Board> sets{Board{}};
  for (const Cell cell : ~Board{}) sets.push_back({cell});
  std::set<std::uint64_t> hashes;
  for (const Board own : sets) {
    for (const Board theirs : sets) hashes.insert(hash_of(theirs, hash_of(own)));
  }
  CHECK(hashes.size() == 65 * 65);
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
