// Prints the minesweeper player's guess on an expert board, and its risk.
#include <gridwit/mines/player.hpp>
#include <iostream>

int main() {
  gridwit::mines::View view({30, 16}, 99);
  view[{0, 0}] = gridwit::mines::clue(1);
  const gridwit::mines::Move move = gridwit::mines::Player(view).choose();
  std::cout << move.cell << ' ' << move.risk << '\n';
}
