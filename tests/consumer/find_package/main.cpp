// Looks for five stones in a row on a gomoku board.
#include <gridwit/bitboard.hpp>
#include <iostream>

int main() {
  const gridwit::Bitboard<15, 15> stones{{2, 14}, {3, 13}, {4, 12}, {5, 11}, {6, 10}};
  std::cout << (stones.has_line(5) ? "five in a row\n" : "no line\n");
}
