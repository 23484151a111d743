// Prints the engine's reply to a connect-four opening.
#include <gridwit/connect4/engine.hpp>
#include <gridwit/connect4/notation.hpp>
#include <iostream>

int main() {
  using namespace gridwit::connect4;
  const Reply reply = Engine<9, 8>().search(from_moves<9, 8>("554"), {.work = 5000});
  std::cout << reply.column.index << ' ' << reply.score << '\n';
}
