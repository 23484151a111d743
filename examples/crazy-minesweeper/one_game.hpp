// The whole of a contest program but its player: one game on stdin and stdout.
#pragma once

#include <exception>
#include <gridwit/core/error.hpp>
#include <gridwit/mines/player_like.hpp>
#include <iostream>

#include "conversation.hpp"

namespace gridwit::crazy {

/// Plays with a `P` made from the judge's opening line, and returns the program's exit code.
template <mines::PlayerLike P>
int play_one_game() {
  std::ios::sync_with_stdio(false);
  try {
    Conversation judge(std::cin, std::cout);
    const auto opening = judge.next_game();
    if (!opening) {
      throw InputError("the input ended before the game's first line, such as '16 30 137'");
    }
    P player(*opening);
    return judge.play(player) == mines::Status::won ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "crazy-minesweeper: " << error.what() << '\n';
    return 2;
  }
}

}  // namespace gridwit::crazy
