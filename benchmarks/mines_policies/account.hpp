// Plays one game, and keeps account of how it was lost and how lucky its guesses were.
//
// A guess's luck is the network's opinion of the position after it, less the mean of that opinion
// over all that the cell could have shown. Its expectation is zero however poor the network is, so
// it is a control variate: the result less the luck has the same mean, and much less variance.
#pragma once

#include <cstdint>
#include <gridwit/mines.hpp>
#include <optional>

namespace policies {

namespace mines = gridwit::mines;

/// The opening lasts until a tenth of the cells are settled, and the ending starts at nine tenths.
enum class Phase : std::uint8_t { opening, middle, ending };

struct Loss {
  Phase phase;
  /// Whether the guess had even odds, or worse.
  bool coin_toss;
};

struct Account {
  std::optional<Loss> loss{};
  double luck = 0;

  [[nodiscard]] double result() const { return loss ? 0 : 1; }
};

class Accountant {
 public:
  /// Plays the field that `simulate` would. Precondition: the player is at the start of a game.
  Account play(const mines::Deal& deal, mines::FirstCell rule, mines::Player& player) {
    mines::Game game(deal, {.first_cell = rule});
    Board board(game.view());
    Account account;
    while (game.status() == mines::Status::playing) {
      const mines::Move move = player.choose();
      const mines::Tile tile = game.open(move.cell);
      if (move.risk > 0) {
        account.luck += luck_of(board, move.cell, tile);
      }
      if (tile == mines::Tile::mine) {
        account.loss = {phase_of(board), move.risk > 0.499};
      }
      board.show(board.id_of(move.cell), tile);
      player.saw(move.cell, tile);
    }
    return account;
  }

 private:
  using Board = mines::detail::Board;

  static Phase phase_of(const Board& board) {
    const int tenths = 10 * board.unknowns() / board.size().area();
    return tenths >= 9 ? Phase::opening : tenths >= 1 ? Phase::middle : Phase::ending;
  }

  double luck_of(Board& board, gridwit::Cell cell, mines::Tile tile) {
    mines::detail::Meter meter = mines::detail::meter_for(budget_, {});
    if (deduce(board, counter_, meter) != mines::detail::Situation::must_guess) {
      return 0;
    }
    evaluator_.survey(board, counter_);
    const auto guess = evaluator_.evaluate(board, board.id_of(cell), 0, counter_, meter);
    double luck = -guess.value;
    for (const auto& reply : guess.replies) {
      luck += reply.tile == tile ? reply.value : 0;
    }
    return luck;
  }

  mines::detail::Budget budget_;
  mines::detail::FieldCounter counter_;
  mines::detail::Evaluator evaluator_{mines::detail::trained_network()};
};

}  // namespace policies
