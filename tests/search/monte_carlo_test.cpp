#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <gridwit/search/monte_carlo.hpp>
#include <set>

#include "reference/minimax.hpp"
#include "reference/small_games.hpp"

namespace {

using gridwit::InputError;
using gridwit::Random;
using gridwit::search::Bounds;
using gridwit::search::MonteCarlo;
using gridwit::search::MonteCarloOptions;
using gridwit::search::MoveList;
using reference::DotsAndBoxes;
using reference::Minimax;
using reference::Nim;
using reference::TicTacToe;
using reference::TinyOthello;
using Maze = reference::Maze<14>;
using namespace std::chrono_literals;

template <class G>
G after(G game, const auto& move) {
  game.play(move);
  return game;
}

bool is_legal(const auto& game, const auto& move) {
  const auto moves = game.moves();
  return std::find(moves.begin(), moves.end(), move) != moves.end();
}

/// One search serves all the positions, so most of them start from what another has left.
template <class G>
void check_every_position(const G& start, const MonteCarloOptions& options = {}) {
  const Minimax minimax(start);
  MonteCarlo<G> ai(options);
  for (const G& game : minimax.positions()) {
    if (game.moves().empty()) continue;
    const auto reply = ai.search(game);
    const int score = minimax.score(game);
    REQUIRE(reply.proven);
    REQUIRE(reply.bounds == Bounds{score, score});
    REQUIRE(minimax.score(game, reply.move) == score);
  }
}

}  // namespace

TEST_CASE("Monte Carlo search proves what minimax finds, in every position") {
  check_every_position(TicTacToe{});
  check_every_position(TinyOthello{});
  check_every_position(DotsAndBoxes{});
  check_every_position(Nim{{6, 5}});
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    check_every_position(Maze{seed}, {.pool_mib = 1, .max_playout_length = 30});
  }
}
