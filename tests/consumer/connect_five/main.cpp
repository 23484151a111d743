// A connect-five bot on 9x6 with its own evaluation. Each line of stdin is a game so far, as
// columns from 1 ("-" for a new game), and is answered with the column to play.
#include <gridwit/connect4.hpp>
#include <gridwit/core.hpp>
#include <iostream>

namespace {

using namespace gridwit::connect4;

constexpr int width = 9;
constexpr int height = 6;
using Five = FixedGeometry<width, height, 5>;
using CellSet = Five::Board;

template <class Predicate>
constexpr CellSet cells_where(Predicate wanted) {
  CellSet cells;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      if (wanted(row, column)) cells.set(bit_of(Five{}, gridwit::Cell{row, column}));
    }
  }
  return cells;
}

// As the board fills, the first player gets rows 0, 2 and 4, and the second player the others.
constexpr CellSet first_rows = cells_where([](int row, int) { return row % 2 == 0; });
constexpr CellSet second_rows = cells_where([](int row, int) { return row % 2 == 1; });
// Every line of five that is not vertical crosses the middle column.
constexpr CellSet middle = cells_where([](int, int column) { return column == 4; });
constexpr CellSet centre = cells_where([](int, int column) { return column >= 3 && column <= 5; });

int worth(CellSet discs, CellSet threats, CellSet own_rows) {
  return 40 * threats.count() + 80 * (threats & own_rows).count() + 8 * (discs & middle).count() +
         4 * (discs & centre).count();
}

struct ParityAndCentre {
  int operator()(const Situation<Five>& now) const {
    const bool first = (width * height - now.empty) % 2 == 0;
    return worth(now.mover, now.mover_threats, first ? first_rows : second_rows) -
           worth(now.opponent, now.opponent_threats, first ? second_rows : first_rows);
  }
};

}  // namespace

int main() try {
  BasicEngine<Five, ParityAndCentre> engine({.table_mib = 4});
  gridwit::LineReader lines(std::cin);
  while (const auto moves = lines.next_nonblank()) {
    const auto position = from_moves(Five{}, *moves);
    engine.clear();  // So that an answer does not depend on earlier lines.
    std::cout << to_letter(engine.search(position, {.work = 20'000}).column) << std::endl;
  }
} catch (const gridwit::InputError& error) {
  std::cerr << "connect_five: " << error.what() << '\n';
  return 2;
}
