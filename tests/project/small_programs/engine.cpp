// Prints the engine's reply to a connect-four opening.
#include <gridwit/connect4/engine.hpp>
#include <iostream>

int main() {
  gridwit::connect4::Position<9, 8> position;
  for (const int column : {4, 4, 3}) position.play({column});
  const auto reply = gridwit::connect4::Engine<9, 8>().search(position, {.work = 5000});
  std::cout << reply.column.index << ' ' << reply.score << '\n';
}
