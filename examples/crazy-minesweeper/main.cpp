// crazy-minesweeper: plays Baekjoon 23617 on stdin and stdout. It is also bundled into one file for
// the judge, so it uses the standard library alone.
#include <exception>
#include <gridwit/core/error.hpp>
#include <iostream>

#include "contestant.hpp"
#include "conversation.hpp"

int main() {
  using namespace gridwit;
  std::ios::sync_with_stdio(false);
  try {
    crazy::Conversation judge(std::cin, std::cout);
    const auto opening = judge.next_game();
    if (!opening) {
      throw InputError("the input ended before the game's first line, such as '16 30 137'");
    }
    crazy::Contestant player(*opening);
    return judge.play(player) == mines::Status::won ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "crazy-minesweeper: " << error.what() << '\n';
    return 2;
  }
}
