// codingame-ultimate-tic-tac-toe: plays CodinGame's ultimate tic-tac-toe on stdin and stdout.
#include "common/optimise.hpp"
// The rest must come below it.
#include <chrono>
#include <gridwit/search/monte_carlo.hpp>

#include "protocol.hpp"

namespace {

using namespace std::chrono_literals;

// The judge allows 1,000 ms and 100 ms. The rest is for starting up, and for a busy machine.
constexpr auto first_turn_time = 700ms;
constexpr auto turn_time = 80ms;

// This game does better with a narrower tree than the default.
constexpr double exploration = 0.45;

void play(codingame::Judge& judge) {
  gridwit::search::MonteCarlo<ultimate::Game> ai({.exploration = exploration});
  ultimate::Game game;
  for (auto time = first_turn_time; judge.await_turn(); time = turn_time) {
    game = ultimate::read_turn(judge, game);
    const auto reply = ai.search(game, {.time = time - judge.elapsed()});
    codingame::answer(notation(reply.move));
    game.play(reply.move);
  }
}

}  // namespace

int main() { return codingame::run_bot("codingame-ultimate-tic-tac-toe", play); }
