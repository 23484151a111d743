// Makes training examples: positions just after a reply, each linked to the next of its game.
//
// No game is lost here. A guess that hits a mine gets a fresh field that fits everything seen and
// has that cell safe, and the exact risk stands in for the sampled death.
#pragma once

#include <gridwit/core/random.hpp>
#include <gridwit/mines.hpp>
#include <optional>
#include <span>
#include <vector>

namespace mines_trainer {

namespace mines = gridwit::mines;
using gridwit::Random;
using mines::detail::Features;
using mines::detail::Network;

struct Example {
  Features features;
  /// On average its chance of winning is `offset + scale *` that of the next example. The offset
  /// takes out the luck of the next reply, as far as the network could judge it.
  float offset = 1;
  float scale = 0;
  float label = 0;
};

/// Temporal differences: each label blends the network's opinion of the next position with that
/// position's own label. Far-off luck then adds little noise to what a guess is seen to be worth.
inline void relabel(std::span<Example> examples, const Network& network) {
  constexpr double hindsight = 0.5;
  double next = 0;
  for (std::size_t index = examples.size(); index-- > 0;) {
    Example& example = examples[index];
    example.label = static_cast<float>(example.offset + example.scale * next);
    next = hindsight * example.label + (1 - hindsight) * network.win_chance(example.features);
  }
}

class SelfPlay {
 public:
  /// Both must outlive it.
  SelfPlay(const Network& network, std::vector<Example>& examples)
      : network_(&network),
        examples_(&examples),
        appraiser_(network),
        lookahead_(network, {.width = 6, .endgame_fields = 40, .inner_endgame_fields = 40}) {}

  /// Plays one game and adds its examples.
  void play(const mines::Deal& deal, mines::FirstCell rule) {
    Random random(deal.seed, 1);
    const mines::Cell first = mines::detail::first_cell(deal.size, deal.mines, rule);
    mines::Field field = mines::random_field(deal, rule, first);
    Board board(mines::View(deal.size, deal.mines));
    board.show(board.spot_of(first), field.tile(first));
    first_example_ = examples_->size();
    for (int streak = 0;;) {  // the telling cells opened since the last guess
      Budget budget;
      const Situation situation = deduce(board, lookahead_.census(), budget);
      if (situation == Situation::has_safe_cell) {
        const Spot cell = board.safe_cells().front();
        // Examples thin out as the guess recedes.
        if (board[cell].unknown != 0 && random.unit() < 0.05 + 0.6 / ++streak) {
          board.apply_rules();
          record(board, cell, field, std::nullopt);
        }
        board.show(cell, field.tile(board.cell_of(cell)));
        continue;
      }
      if (situation != Situation::must_guess) {
        return;
      }
      const auto guesses = lookahead_.rank(board, 0, budget);
      if (guesses[0].solved) {
        link(guesses[0].value, 0);
        return;
      }
      const Spot cell =
          guesses[random.unit() < exploration ? random.below(guesses.size()) : 0].cell;
      make_safe(board, cell, field, random);
      record(board, cell, field, guesses[0].value);
      board.show(cell, field.tile(board.cell_of(cell)));
      streak = 0;
    }
  }

 private:
  using Board = mines::detail::Board;
  using Budget = mines::detail::Budget;
  using Situation = mines::detail::Situation;
  using Spot = mines::detail::Spot;

  /// How often any of the weighed guesses is played in place of the best.
  static constexpr double exploration = 0.4;

  void make_safe(const Board& board, Spot cell, mines::Field& field, Random& random) {
    if (field.has_mine(board.cell_of(cell))) {
      Budget budget;
      lookahead_.census().take(board, budget);
      while (field.has_mine(board.cell_of(cell))) {
        field = mines::detail::draw_field(board, lookahead_.census(), random);
      }
    }
  }

  void link(double offset, double scale) {
    if (examples_->size() > first_example_) {
      examples_->back().offset = static_cast<float>(offset);
      examples_->back().scale = static_cast<float>(scale);
    }
  }

  /// Adds the position that opening `cell` leads to. `best` is the value of the best guess, if a
  /// guess was needed.
  void record(const Board& board, Spot cell, const mines::Field& field,
              std::optional<double> best) {
    Budget budget;
    lookahead_.census().take(board, budget);
    appraiser_.survey(board, lookahead_.census());
    std::optional<Features> reached;
    double reached_value = 1;
    double safety = 0;
    double mean = 0;
    appraiser_.for_each_reply(
        board, cell, lookahead_.census(), budget,
        [&](mines::Tile tile, double chance, const Features* features) {
          const double value = features == nullptr ? 1 : network_->win_chance(*features);
          safety += chance;
          mean += chance * value;
          if (features != nullptr && tile == field.tile(board.cell_of(cell))) {
            reached = *features;
            reached_value = value;
          }
        });
    if (reached) {
      link(best.value_or(mean) - safety * reached_value, safety);
      examples_->push_back({*reached});
    } else {
      link(best.value_or(mean), 0);
      first_example_ = examples_->size();
    }
  }

  const Network* network_;
  std::vector<Example>* examples_;
  mines::detail::Appraiser appraiser_;
  mines::detail::Lookahead lookahead_;
  std::size_t first_example_ = 0;
};

}  // namespace mines_trainer
