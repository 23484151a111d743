// Prints the chance of a mine on a cell.
#include <gridwit/mines/probabilities.hpp>
#include <iostream>

int main() {
  gridwit::mines::View view({4, 3}, 3);
  view[{0, 0}] = gridwit::mines::clue(1);
  view[{1, 1}] = gridwit::mines::clue(2);
  std::cout << gridwit::mines::probabilities(view)[{0, 1}] << '\n';
}
