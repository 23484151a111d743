// Prints the exact score of a connect-four position.
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/solver.hpp>
#include <iostream>

int main() {
  using namespace gridwit::connect4;
  std::cout << Solver<7, 6>().solve(from_moves<7, 6>("5455174361263362")) << '\n';
}
