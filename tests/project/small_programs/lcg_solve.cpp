// Prints the seed of the java.util.Random that gave ten values of nextInt(100).
#include <gridwit/lcg/presets.hpp>
#include <gridwit/lcg/solve.hpp>
#include <iostream>

int main() {
  namespace lcg = gridwit::lcg;
  lcg::Problem problem(lcg::java);
  for (const int n : {30, 63, 48, 84, 70, 25, 5, 18, 19, 93}) problem.saw(lcg::bounded(100), n);
  std::cout << *lcg::solve(problem).solutions.at(0).seed << '\n';
}
