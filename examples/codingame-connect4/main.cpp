// codingame-connect4: plays CodinGame's connect four on stdin and stdout. It is also bundled into
// one file, which the judge compiles without optimisation unless the file asks for it.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__OPTIMIZE__) && \
    !defined(__SANITIZE_ADDRESS__)
#pragma GCC optimize("O3,inline")
#define NDEBUG
#endif

#include <chrono>
#include <exception>
#include <gridwit/connect4/weights/9x7.hpp>
#include <iostream>

#include "bot.hpp"

int main() {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  // The judge allows 1,000 ms and 100 ms. The rest is for starting up, and for a busy machine.
  constexpr auto first_turn_time = 700ms;
  constexpr auto turn_time = 80ms;

  std::ios::sync_with_stdio(false);
  try {
    gridwit::connect4::LearnedEngine<9, 7> engine;
    codingame::Judge judge(std::cin);
    for (auto time = first_turn_time; judge.await_turn(); time = turn_time) {
      const auto deadline = Clock::now() + time;
      const codingame::Turn turn = judge.read_turn();
      if (!(std::cout << to_string(choose(engine, turn, deadline - Clock::now())) << std::endl)) {
        throw std::runtime_error("the answer could not be written");
      }
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "codingame-connect4: " << error.what() << '\n';
    return 2;
  }
}
