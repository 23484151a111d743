#include <doctest/doctest.h>

#include <array>
#include <forward_list>
#include <gridwit/search/perft.hpp>

#include "reference/small_games.hpp"

using gridwit::InputError;
using gridwit::search::perft;

namespace {

template <class G>
std::uint64_t naive_perft(const G& game, int depth, bool count_early_ends) {
  if (depth == 0) return 1;
  std::uint64_t total = game.moves().empty() && count_early_ends ? 1 : 0;
  for (const auto move : game.moves()) {
    G next = game;
    next.play(move);
    total += naive_perft(next, depth - 1, count_early_ends);
  }
  return total;
}

template <class G>
void check_against_naive(const G& game, int deepest) {
  for (int depth = 0; depth <= deepest; ++depth) {
    CHECK(perft(game, depth) == naive_perft(game, depth, true));
    CHECK(perft(game, depth, {}) == naive_perft(game, depth, true));
    CHECK(perft(game, depth, {.count_early_ends = false}) == naive_perft(game, depth, false));
  }
}

/// Its range of moves cannot say how long it is.
struct Unsized : reference::TicTacToe {
  [[maybe_unused]] static constexpr int max_moves = 9;
  [[nodiscard]] std::forward_list<int> moves() const {
    const auto list = TicTacToe::moves();
    return {list.begin(), list.end()};
  }
};

}  // namespace

TEST_CASE("perft finds the 255,168 games of tic-tac-toe, of which 127,872 take nine moves") {
  CHECK(perft(reference::TicTacToe{}, 9) == 255'168);
  CHECK(perft(reference::TicTacToe{}, 1000) == 255'168);
  CHECK(perft(reference::TicTacToe{}, 9, {.count_early_ends = false}) == 127'872);
}

TEST_CASE("perft agrees with a naive count, with passes, extra moves, cycles and any range") {
  check_against_naive(reference::TinyOthello{}, 12);
  check_against_naive(reference::DotsAndBoxes{}, 4);
  check_against_naive(reference::Maze<20>{7}, 10);
  check_against_naive(reference::Nim{{200, 100}}, 2);
  check_against_naive(reference::Nim{}, 3);
  check_against_naive(Unsized{}, 6);
}

TEST_CASE("perft gives no count if a limit cuts it short, and refuses an impossible depth") {
  const reference::Nim vast{{300, 300}};
  CHECK_FALSE(perft(vast, 50, {.limits = {.work = 10'000}}));
  CHECK_FALSE(perft(vast, 50, {.limits = {.time = gridwit::Seconds{0}}}));
  CHECK(perft(vast, 1, {.limits = {.work = 10'000}}) == 600);
  CHECK_THROWS_WITH_AS((void)perft(vast, -1), "the depth of perft must be from 0 to 1000, not -1",
                       InputError);
  CHECK_THROWS_AS((void)perft(vast, 1001, {}), InputError);
}
