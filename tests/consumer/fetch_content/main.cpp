// Jumps to the 10,000th value of minstd, which the C++ standard gives as a check.
#include <gridwit/lcg/engine.hpp>
#include <iostream>

int main() {
  gridwit::lcg::Minstd engine;
  engine.discard(9'999);
  std::cout << engine() << '\n';
}
