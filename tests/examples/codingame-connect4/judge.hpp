// The judge's side of CodinGame's connect four, for tests of the program and of its bundle.
#pragma once

#include <doctest/doctest.h>

#include <gridwit/connect4/position.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/core/text.hpp>
#include <string>

#include "common/process.hpp"

namespace test::codingame {

using Game = gridwit::connect4::Position<9, 7>;

/// What the judge writes to player `id`, whose turn it is in `game`.
inline std::string turn_text(const Game& game, int id, int index, int last_action) {
  using gridwit::connect4::Disc;
  std::string text = std::to_string(index) + "\n";
  for (int row = 6; row >= 0; --row) {
    for (int column = 0; column < 9; ++column) {
      const Disc disc = game.at({row, column});
      text += disc == Disc::none ? '.' : (disc == Disc::mover) == (id == 0) ? '0' : '1';
    }
    text += '\n';
  }
  text += std::to_string(game.legal_moves().size() + (index == 1 ? 1 : 0)) + "\n";
  for (const auto column : game.legal_moves()) {
    text += std::to_string(column.index) + "\n";
  }
  return text + (index == 1 ? "-2\n" : "") + std::to_string(last_action) + "\n";
}

/// Plays `program` as player `id` against random moves and a steal. Says whether it won.
inline bool beats_random_play(const std::string& program, int id) {
  cli::Process bot({program});
  bot.write(id == 0 ? "0 1\n" : "1 0\n");
  gridwit::Random random(1);
  Game game;
  int index = 0;
  for (int action = -1; !game.is_over(); ++index) {
    if (index % 2 == id) {
      bot.write(turn_text(game, id, index, action));
      const std::string answer = bot.read_line().value_or("nothing");
      action =
          answer == "STEAL" && index == 1 ? -2 : gridwit::parse_integer(answer, "a move", 0, 8);
    } else {
      const auto moves = game.legal_moves();
      action = index == 1 ? -2 : moves[random.below(moves.size())].index;
    }
    // After a steal the side to move still faces one chip of the other's.
    if (action != -2) {
      REQUIRE(game.can_play({action}));
      game.play({action});
    }
  }
  CHECK(bot.finish().code == 0);
  return game.is_lost() && index % 2 != id;
}

}  // namespace test::codingame
