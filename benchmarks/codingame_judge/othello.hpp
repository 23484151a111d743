// The judge's side of CodinGame's Othello, and the plain opponent: alpha-beta to depth 4.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>
#include <string>
#include <utility>
#include <vector>

#include "reference/othello.hpp"

namespace judge {

/// The usual first Othello program, with a table of the cells' worth and a bonus for mobility.
class PlainOthello {
 public:
  using Othello = reference::Othello;

  /// Of the cells that score best, the first. Precondition: the game is not over.
  static int choose(const Othello& game) {
    int best_cell = -1;
    int best = -infinity;
    for (const int cell : game.placements(game.mover)) {
      if (const int score = score_of(game, cell, depth, best, infinity); score > best) {
        best = score;
        best_cell = cell;
      }
    }
    return best_cell;
  }

 private:
  static constexpr int depth = 4;
  static constexpr int infinity = 1'000'000;
  static constexpr int final_disc_worth = 10'000;
  static constexpr int move_worth = 10;
  /// The top left quarter of the board.
  static constexpr std::array<std::array<int, 4>, 4> cell_worth{
      {{100, -20, 10, 5}, {-20, -50, -2, -2}, {10, -2, -1, -1}, {5, -2, -1, -1}}};

  static int worth_to(const Othello& game, int player) {
    int worth = move_worth * static_cast<int>(game.placements(player).size());
    for (std::size_t cell = 0; cell < 64; ++cell) {
      if (game.cells[cell] != Othello::mark_of(player)) continue;
      worth += cell_worth.at(std::min(cell / 8, 7 - cell / 8)).at(std::min(cell % 8, 7 - cell % 8));
    }
    return worth;
  }

  static int score_of(const Othello& game, int cell, int plies, int alpha, int beta) {
    Othello next = game;
    next.play(cell);
    return next.mover == game.mover ? search(next, plies - 1, alpha, beta)
                                    : -search(next, plies - 1, -beta, -alpha);
  }

  static int search(const Othello& game, int plies, int alpha, int beta) {
    const int other = 1 - game.mover;
    const std::vector<int> cells = game.placements(game.mover);
    if (cells.empty()) return final_disc_worth * (game.discs(game.mover) - game.discs(other));
    if (plies == 0) return worth_to(game, game.mover) - worth_to(game, other);
    for (const int cell : cells) {
      alpha = std::max(alpha, score_of(game, cell, plies, alpha, beta));
      if (alpha >= beta) break;
    }
    return alpha;
  }
};

class OthelloReferee {
 public:
  using Othello = reference::Othello;
  static constexpr gridwit::Seconds first_turn_limit{2.0};
  static constexpr gridwit::Seconds turn_limit{0.150};

  /// Opens with six random moves, too few to end a game.
  explicit OthelloReferee(gridwit::Random& random) {
    for (int ply = 0; ply < 6; ++ply) {
      const std::vector<int> cells = game_.placements(game_.mover);
      game_.play(cells[random.below(cells.size())]);
    }
  }
  explicit OthelloReferee(Othello game) : game_(std::move(game)) {}

  [[nodiscard]] int mover() const { return game_.mover; }

  [[nodiscard]] std::vector<std::string> actions() const {
    std::vector<std::string> names;
    for (const int cell : game_.placements(game_.mover)) names.push_back(Othello::name_of(cell));
    return names;
  }

  void play(const std::string& action) { game_.play(8 * (action[1] - '1') + action[0] - 'a'); }

  [[nodiscard]] int lead_of(int player) const {
    return game_.discs(player) - game_.discs(1 - player);
  }

  [[nodiscard]] static std::string greeting(int player) { return std::to_string(player) + "\n8\n"; }

  [[nodiscard]] std::string turn_text(gridwit::Random& /*random*/) const {
    std::string text;
    for (std::size_t row = 0; row < 8; ++row) text += game_.cells.substr(8 * row, 8) + '\n';
    text += std::to_string(actions().size()) + '\n';
    for (const std::string& action : actions()) text += action + '\n';
    return text;
  }

  [[nodiscard]] std::string plain_action(gridwit::Random& /*random*/) const {
    return Othello::name_of(PlainOthello::choose(game_));
  }

 private:
  Othello game_;
};

}  // namespace judge
