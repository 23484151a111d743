// Minesweeper hints. Reads a position under a WxHxM line from stdin, and prints the safe cells, the
// certain mines and, if no cell is safe, the best guess. Rows and columns count from 0.
#include <gridwit/core.hpp>
#include <gridwit/mines.hpp>
#include <iomanip>
#include <iostream>

int main() try {
  namespace mines = gridwit::mines;
  const mines::View view = mines::read_view(std::cin);
  const mines::Odds odds = mines::probabilities(view);

  for (const gridwit::Cell cell : odds.safe) std::cout << "safe: " << cell << '\n';
  for (const gridwit::Cell cell : odds.certain_mines) std::cout << "mine: " << cell << '\n';
  if (!odds.exact) std::cout << "too hard to count exactly, so these lists may be short\n";
  if (!odds.safe.empty()) return 0;

  if (odds.won()) {
    std::cout << "the game is won\n";
    return 0;
  }

  // The best guess is the likeliest to win the game, which is not always the safest.
  const mines::Move move = mines::choose(view, {.effort = mines::Effort::best});
  std::cout << std::fixed << std::setprecision(1) << "guess: " << move.cell << ", risk "
            << (move.exact ? "" : "about ") << 100 * move.risk << "%\n";
  if (move.win_chance) std::cout << "chance of winning: " << 100 * *move.win_chance << "%\n";
} catch (const gridwit::InputError& error) {
  std::cerr << "mine_hints: " << error.what() << '\n';
  return 2;
}
