// The judge's side of CodinGame's ultimate tic-tac-toe, and the plain opponent: 3,000 playouts.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>
#include <string>
#include <vector>

#include "reference/ultimate.hpp"

namespace judge {

/// Monte Carlo tree search as the textbooks have it: UCT, uniform playouts and a new tree each
/// turn.
class PlainUltimate {
 public:
  using Ultimate = reference::Ultimate;

  /// The cell with the most visits. Precondition: the game is not over.
  static int choose(const Ultimate& game, gridwit::Random& random) {
    Node root;
    for (int playout = 0; playout < playouts; ++playout) visit(root, game, random);
    return std::ranges::max_element(root.children, {}, &Node::visits)->cell;
  }

 private:
  static constexpr int playouts = 3000;

  struct Node {
    int cell = -1;
    int visits = 0;
    /// For the player who took the cell. A draw is half of one.
    double wins = 0;
    std::vector<Node> children{};
  };

  /// Returns the result for the player who has just moved.
  static double visit(Node& node, Ultimate game, gridwit::Random& random) {
    if (node.visits == 1) {
      for (const int cell : game.legal_cells()) node.children.push_back({.cell = cell});
      std::ranges::shuffle(node.children, random);
    }
    double result = 0;
    if (node.children.empty()) {
      result = play_out(game, random);
    } else {
      Node& child = most_urgent_child(node);
      game.play(child.cell);
      result = 1 - visit(child, game, random);
    }
    ++node.visits;
    node.wins += result;
    return result;
  }

  static Node& most_urgent_child(Node& parent) {
    const double log_visits = std::log(parent.visits);
    return *std::ranges::max_element(parent.children, {}, [&](const Node& child) {
      if (child.visits == 0) return HUGE_VAL;
      return child.wins / child.visits + std::sqrt(2 * log_visits / child.visits);
    });
  }

  static double play_out(Ultimate game, gridwit::Random& random) {
    const int player = 1 - game.mover();
    for (auto cells = game.legal_cells(); !cells.empty(); cells = game.legal_cells()) {
      game.play(cells[random.below(cells.size())]);
    }
    return (game.result_for(player) + 1) / 2.0;
  }
};

class UltimateReferee {
 public:
  using Ultimate = reference::Ultimate;
  static constexpr gridwit::Seconds first_turn_limit{1.0};
  static constexpr gridwit::Seconds turn_limit{0.100};

  /// The protocol cannot tell of an opening, so games differ by the players' chance alone.
  explicit UltimateReferee(gridwit::Random& /*random*/) {}

  [[nodiscard]] int mover() const { return game_.mover(); }

  [[nodiscard]] std::vector<std::string> actions() const {
    std::vector<std::string> names;
    for (const int cell : game_.legal_cells()) names.push_back(Ultimate::name_of(cell));
    return names;
  }

  void play(const std::string& action) { game_.play(9 * (action[0] - '0') + action[2] - '0'); }

  [[nodiscard]] int lead_of(int player) const { return game_.result_for(player); }

  [[nodiscard]] static std::string greeting(int /*player*/) { return ""; }

  [[nodiscard]] std::string turn_text(gridwit::Random& random) const {
    std::vector<std::string> names = actions();
    std::ranges::shuffle(names, random);
    std::string text =
        Ultimate::name_of(game_.last_cell()) + '\n' + std::to_string(names.size()) + '\n';
    for (const std::string& name : names) text += name + '\n';
    return text;
  }

  [[nodiscard]] std::string plain_action(gridwit::Random& random) const {
    return Ultimate::name_of(PlainUltimate::choose(game_, random));
  }

 private:
  Ultimate game_;
};

}  // namespace judge
