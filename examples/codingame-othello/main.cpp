// codingame-othello: plays CodinGame's Othello on stdin and stdout.
#include "common/optimise.hpp"
// The rest must come below it.
#include <chrono>
#include <gridwit/search/alpha_beta.hpp>

#include "evaluation.hpp"
#include "protocol.hpp"

namespace {

using namespace std::chrono_literals;

// The judge allows 2,000 ms and 150 ms. The rest is for starting up, and for a busy machine.
constexpr auto first_turn_time = 1000ms;
constexpr auto turn_time = 110ms;

void play(codingame::Judge& judge) {
  gridwit::search::AlphaBeta<othello::GuidedPosition> ai;
  const char own_mark = othello::read_greeting(judge);
  for (auto time = first_turn_time; judge.await_turn(); time = turn_time) {
    const othello::GuidedPosition game{othello::read_turn(judge, own_mark)};
    const auto reply = ai.search(game, {.time = time - judge.elapsed()});
    codingame::answer(othello::notation(reply.move));
  }
}

}  // namespace

int main() { return codingame::run_bot("codingame-othello", play); }
