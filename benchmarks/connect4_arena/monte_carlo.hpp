// Opponents that play by chance: at random, and by Monte Carlo tree search. Its
// tree and its playouts take a win that is on offer, and shun moves that lose at once.
#pragma once

#include <gridwit/connect4/engine_options.hpp>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/search/monte_carlo.hpp>
#include <utility>
#include <vector>

#include "player.hpp"

namespace arena {

class RandomPlayer : public Player {
 public:
  void begin_game(std::uint64_t seed) override { random_ = gridwit::Random(seed); }

  Reply choose(const Game& game) override {
    const std::vector<Column> moves = game.legal_moves();
    return plain_reply(moves[random_.below(moves.size())]);
  }

 private:
  gridwit::Random random_{0};
};

/// Connect four without the moves that lose at once; who has no other move has lost. A move is the
/// bit of its cell. Precondition: the mover cannot win at once, which then holds for good.
struct SensibleGame {
  static constexpr int max_moves = Shape::width();

  Situation<Shape> node;

  [[nodiscard]] Shape::Board moves() const {
    return safe_moves(Shape{}, node.occupied(), node.opponent_threats);
  }
  void play(int bit) { node = node.after({}, Shape::Board::single(bit)); }
  [[nodiscard]] int mover() const { return node.empty % 2; }
  [[nodiscard]] int score() const { return node.empty == 0 ? 0 : -1; }
  [[nodiscard]] auto key() const { return Game(node.mover, node.occupied()).key().words(); }
};

class MonteCarloPlayer : public Player {
 public:
  /// `Limits::work` counts playouts.
  MonteCarloPlayer(const EngineOptions& options, Limits limits)
      : search_({.pool_mib = 256,
                 .threads = options.threads,
                 .kernel = options.kernel,
                 .clock = options.clock}),
        limits_(std::move(limits)) {}

  void begin_game(std::uint64_t seed) override { search_.clear(seed); }

  Reply choose(const Game& game) override {
    const SensibleGame root{Situation<Shape>::of(game)};
    if (const auto wins = game.playable() & root.node.mover_threats; wins.any()) {
      return plain_reply(column_of(Shape{}, wins.lowest()));
    }
    if (root.moves().none()) {
      return plain_reply(game.legal_moves().front());
    }
    const auto found = search_.search(root, limits_);
    Reply reply = plain_reply(column_of(Shape{}, found.move), found.playouts);
    reply.proven = found.proven;
    reply.bounds = {found.bounds.lower, found.bounds.upper};
    return reply;
  }

 private:
  search::MonteCarlo<SensibleGame> search_;
  Limits limits_;
};

}  // namespace arena
