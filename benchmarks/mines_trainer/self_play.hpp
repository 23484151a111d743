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

/// TD(lambda): each label blends the network's opinion of the next position with that
/// position's own label. Far-off luck then adds little noise to what a guess is seen to be worth.
inline void relabel(std::span<Example> examples, const Network& network) {
  constexpr double lambda = 0.5;
  double next = 0;
  for (std::size_t index = examples.size(); index-- > 0;) {
    Example& example = examples[index];
    example.label = static_cast<float>(example.offset + example.scale * next);
    next = lambda * example.label + (1 - lambda) * network.win_chance(example.features);
  }
}

class SelfPlay {
 public:
  /// Both must outlive it.
  SelfPlay(const Network& network, std::vector<Example>& examples)
      : network_(&network),
        examples_(&examples),
        evaluator_(network),
        search_(network, {.width = 6, .endgame_fields = 40, .inner_endgame_fields = 40}) {}

  /// Plays one game and adds its examples.
  void play(const mines::Deal& deal, mines::FirstCell rule) {
    Random random(deal.seed, 1);
    const mines::Cell first = mines::detail::first_cell(deal.size, deal.mines, rule);
    mines::Field field = mines::random_field(deal, rule, first);
    Board board(mines::View(deal.size, deal.mines));
    board.show(board.id_of(first), field.tile(first));
    first_example_ = examples_->size();
    for (int streak = 0;;) {  // the telling cells opened since the last guess
      Meter meter = new_meter();
      const Situation situation = deduce(board, search_.counter(), meter);
      if (situation == Situation::has_safe_cell) {
        const CellId cell = board.safe_cells()[0];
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
      const auto guesses = search_.rank(board, 0, meter);
      if (guesses[0].solved) {
        link(guesses[0].value, 0);
        return;
      }
      const CellId cell =
          guesses[random.unit() < exploration ? random.below(guesses.size()) : 0].cell;
      make_safe(board, cell, field, random);
      record(board, cell, field, guesses[0].value);
      board.show(cell, field.tile(board.cell_of(cell)));
      streak = 0;
    }
  }

 private:
  using Board = mines::detail::Board;
  using Meter = mines::detail::Meter;
  using Situation = mines::detail::Situation;
  using CellId = mines::detail::CellId;

  /// How often any of the weighed guesses is played in place of the best.
  static constexpr double exploration = 0.4;

  /// Each question may take the default work.
  Meter new_meter() { return mines::detail::meter_for(budget_, {}); }

  /// Redraws the field until `cell` is safe.
  void make_safe(Board& board, CellId cell, mines::Field& field, Random& random) {
    if (field.has_mine(board.cell_of(cell))) {
      Meter meter = new_meter();
      search_.counter().run(board, meter);
      mines::detail::FieldSampler sampler(board, search_.counter(), random);
      while (field.has_mine(board.cell_of(cell))) {
        field = sampler.draw();
      }
    }
  }

  /// Says how the last example of this game depends on the next.
  void link(double offset, double scale) {
    if (examples_->size() > first_example_) {
      examples_->back().offset = static_cast<float>(offset);
      examples_->back().scale = static_cast<float>(scale);
    }
  }

  /// Adds the position that opening `cell` leads to. `best` is the value of the best guess, if a
  /// guess was needed.
  void record(Board& board, CellId cell, const mines::Field& field, std::optional<double> best) {
    Meter meter = new_meter();
    search_.counter().run(board, meter);
    evaluator_.survey(board, search_.counter());
    std::optional<Features> reached;
    double reached_value = 1;
    double safety = 0;
    double mean = 0;
    evaluator_.for_each_reply(
        board, cell, search_.counter(), meter,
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
  mines::detail::Evaluator evaluator_;
  mines::detail::Expectimax search_;
  mines::detail::Budget budget_;
  std::size_t first_example_ = 0;
};

}  // namespace mines_trainer
