// codingame-connect4: plays CodinGame's connect four on stdin and stdout.
#include "common/optimise.hpp"
// The rest must come below it.
#include <chrono>
#include <gridwit/connect4/weights/9x7.hpp>

#include "bot.hpp"

namespace {

using namespace std::chrono_literals;

// The judge allows 1,000 ms and 100 ms. The rest is for starting up, and for a busy machine.
constexpr auto first_turn_time = 700ms;
constexpr auto turn_time = 80ms;

void play(codingame::Judge& judge) {
  gridwit::connect4::LearnedEngine<9, 7> engine;
  const char own_mark = read_players(judge);
  for (auto time = first_turn_time; judge.await_turn(); time = turn_time) {
    const codingame::Turn turn = read_turn(judge, own_mark);
    codingame::answer(to_string(choose(engine, turn, time - judge.elapsed())));
  }
}

}  // namespace

int main() { return codingame::run_bot("codingame-connect4", play); }
