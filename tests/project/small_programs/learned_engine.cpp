// Prints the learned engine's reply to a connect-four opening.
#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/weights/9x8.hpp>
#include <iostream>

int main() {
  using namespace gridwit::connect4;
  const Reply reply = LearnedEngine<9, 8>().search(from_moves<9, 8>("554"), {.work = 5000});
  std::cout << reply.column.index << ' ' << reply.score << '\n';
}
