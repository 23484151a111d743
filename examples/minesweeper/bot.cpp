// minesweeper bot: plays game after game against a judge, in the Crazy minesweeper protocol.
#include <gridwit/mines/player.hpp>
#include <iostream>
#include <optional>

#include "common/interrupt.hpp"
#include "crazy-minesweeper/conversation.hpp"
#include "minesweeper/commands.hpp"
#include "minesweeper/seeded.hpp"

namespace minesweeper {

namespace {

cli::Exit bot(const cli::Arguments& arguments) {
  using namespace gridwit::mines;
  (void)cli::interrupt_token();  // So that Ctrl-C ends the wait for the judge.
  const int lives = lives_of(arguments);
  const FirstCell first_cell = lives == 0 ? FirstCell::safe : FirstCell::unprotected;
  const PlayerOptions options{{first_cell, lives}, effort_of(arguments)};
  if (names_a_generator(arguments)) {
    return joined_bot(arguments, options);
  }
  gridwit::crazy::Conversation judge(std::cin, std::cout);
  std::optional<Player> player;
  while (const auto game = judge.next_game()) {
    const View blank(game->size, game->mines);
    if (player) {
      player->restart(blank);
    } else {
      player.emplace(blank, options);
    }
    judge.play(*player);
  }
  return cli::Exit::done;
}

}  // namespace

cli::Command bot_command() {
  return {.name = "bot",
          .summary = "Plays games of any size in the Crazy minesweeper protocol, until stdin ends.",
          .options = with_generator_options({lives_option, effort_option}),
          .example = "crazy-minesweeper-judge --mines 100 -- minesweeper bot --lives 6",
          .run = bot};
}

}  // namespace minesweeper
