// Prints the exact score of a connect-four position.
#include <gridwit/connect4/solver.hpp>
#include <iostream>

int main() {
  gridwit::connect4::Position<7, 6> position;
  for (const char move : std::string_view("5455174361263362")) position.play({move - '1'});
  std::cout << gridwit::connect4::Solver<7, 6>().solve(position) << '\n';
}
