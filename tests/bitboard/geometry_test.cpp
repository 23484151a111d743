#include <doctest/doctest.h>

#include <algorithm>
#include <span>
#include <utility>

#include "bitboard/boards.hpp"

namespace {

using namespace gridwit;
using namespace test;

using Small = Bitboard<3, 2>;
static_assert(rotated_clockwise(Small::row(0) | Small{{1, 0}}) ==
              Bitboard<2, 3>{{0, 0}, {0, 1}, {1, 1}, {2, 1}});
static_assert(sliding_fill(Cell{0, 0}, ~Small{}, direction::east) == Small{{0, 1}, {0, 2}});
static_assert(jumps(Small{{0, 0}}, {{0, 1}}, direction::east) == Small{{0, 2}});
static_assert(flood_fill(Small{{0, 0}}, {{0, 0}, {1, 1}}).count() == 1);

TEST_CASE_TEMPLATE("Mirrors and rotations agree with a plain grid", Board, Bitboard<1, 1>,
                   Bitboard<7, 6>, Bitboard<8, 8>, Bitboard<11, 11>, Bitboard<16, 16>,
                   Bitboard<67, 3>) {
  constexpr int right = Board::size.width - 1;
  constexpr int bottom = Board::size.height - 1;
  using Turned = Bitboard<bottom + 1, right + 1>;
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const auto board = random_board<Board>(random);
    std::array<Board, 4> flat;
    std::array<Turned, 4> turned;
    for (const auto [row, column] : board) {
      flat[0].set({row, column});
      flat[1].set({row, right - column});
      flat[2].set({bottom - row, column});
      flat[3].set({bottom - row, right - column});
      turned[0].set({column, row});
      turned[1].set({column, bottom - row});
      turned[2].set({right - column, row});
      turned[3].set({right - column, bottom - row});
    }
    CHECK(mirrored_left_right(board) == flat[1]);
    CHECK(mirrored_top_bottom(board) == flat[2]);
    CHECK(rotated_half_turn(board) == flat[3]);
    CHECK(transposed(board) == turned[0]);
    CHECK(rotated_clockwise(board) == turned[1]);
    CHECK(rotated_anticlockwise(board) == turned[2]);
    const auto images = symmetries(board);
    CHECK(images.size() == (right == bottom ? 8 : 4));
    CHECK(std::equal(flat.begin(), flat.end(), images.begin()));
    if constexpr (right == bottom) CHECK(std::equal(turned.begin(), turned.end(), &images[4]));
  }
}

/// Walks from each cell of `from`, and notes where it passed and where it first could not.
template <class Board>
struct Walks {
  Board passed;
  Board landed;

  Walks(const Board& from, const Board& through, Direction step) {
    for (const Cell start : from) {
      Cell cell = start + step;
      for (; has(through, cell); cell = cell + step) passed.set(cell);
      if (cell != start + step && Board::size.contains(cell)) landed.set(cell);
    }
  }
};

TEST_CASE_TEMPLATE("Slides and jumps agree with walks on a plain grid", Board, Bitboard<1, 5>,
                   Bitboard<2, 2>, Bitboard<8, 8>, Bitboard<21, 3>, Bitboard<9, 10>,
                   Bitboard<10, 19>) {
  Random random(2);
  for (int round = 0; round < 1000; ++round) {
    const int reach = round % 4 == 0 ? 11 : round % 4 == 1 ? 2 : 1;
    const Direction step{random.below(2 * reach + 1) - reach, random.below(2 * reach + 1) - reach};
    if (step == Direction{}) continue;
    // With two gaps alone, the runs are as long as runs can be.
    const auto any_cell = [&] { return Board::size.cell_at(random.below(Board::size.area())); };
    const auto through =
        round % 3 == 0 ? ~Board{any_cell(), any_cell()} : random_board<Board>(random);
    const Cell start = any_cell();
    const auto from = round % 5 < 3 ? Board{start} : random_board<Board>(random);
    const Walks walks(from, through, step);
    REQUIRE(sliding_fill(from, through, step) == walks.passed);
    REQUIRE(jumps(from, through, step) == walks.landed);
    REQUIRE(sliding_fill(start, through, step) == Walks(Board{start}, through, step).passed);
  }
}

TEST_CASE("Slides and jumps cross a whole row of any length") {
  const auto check = []<int... Widths>(std::integer_sequence<int, Widths...>) {
    const auto crosses = []<class Row>(Row all) {
      const Cell last{0, Row::size.width - 1};
      return sliding_fill(Row{last}, all, direction::west) == (all ^ Row{last}) &&
             jumps(Row{last}, all ^ Row{{0, 0}}, direction::west) == Row{{0, 0}};
    };
    return (crosses(~Bitboard<Widths, 1>{}) && ...);
  };
  CHECK(check(std::integer_sequence<int, 3, 4, 5, 6, 7, 13, 14, 15, 33, 64>{}));
}

template <class Board>
void visit(Cell cell, const Board& within, std::span<const Direction> steps, Board& seen) {
  if (!has(within, cell) || seen.test(cell)) return;
  seen.set(cell);
  for (const Direction step : steps) visit(cell + step, within, steps, seen);
}

TEST_CASE_TEMPLATE("Flood fills agree with a depth-first search", Board, Bitboard<1, 5>,
                   Bitboard<8, 8>, Bitboard<11, 11>) {
  constexpr std::array<Direction, 3> one_way{{{2, 1}, {0, -1}, {-1, 0}}};
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const auto within = random_board<Board>(random);
    const auto from =
        cells_where<Board>([&](Cell) { return random.below(Board::size.area()) < 2; });
    const auto searched = [&](std::span<const Direction> steps) {
      Board seen;
      for (const Cell cell : from) visit(cell, within, steps, seen);
      return seen;
    };
    CHECK(flood_fill(from, within) == searched(direction::orthogonal));
    CHECK(flood_fill(from, within, direction::all) == searched(direction::all));
    CHECK(flood_fill(from, within, one_way) == searched(one_way));
  }
}

}  // namespace
