// One step of Life turns a blinker on its end.
#include <gridwit/bitboard.hpp>
#include <iostream>

int main() {
  const gridwit::Bitboard<8, 8> alive{{1, 0}, {1, 1}, {1, 2}};
  const auto counts = gridwit::neighbour_counts(alive);
  for (const gridwit::Cell cell : counts.exactly(3) | (alive & counts.exactly(2))) {
    std::cout << cell.row << ' ' << cell.column << '\n';
  }
}
