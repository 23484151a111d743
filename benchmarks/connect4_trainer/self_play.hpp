// Training data: the engine plays itself, and each position is labelled by what came after it.
#pragma once

#include <cmath>
#include <functional>
#include <gridwit/connect4/network.hpp>
#include <gridwit/core/random.hpp>
#include <vector>

namespace trainer {

using namespace gridwit;            // NOLINT(google-build-using-namespace)
using namespace gridwit::connect4;  // NOLINT(google-build-using-namespace)
using gridwit::Random;

using Shape = DynamicGeometry<128>;
using Board = Shape::Board;

struct Sample {
  Board mover;
  Board occupied;
  double result = 0;  ///< What the mover can expect: 1 for a win, 0.5 for a draw, 0 for a loss.
};

struct Style {
  int depth = 2;
  double lambda = 0.8;  ///< How much of a label comes from later play.
  int solve_from = 0;   ///< The solver labels endings with this many empty cells or fewer.
};

class SelfPlay {
 public:
  /// A network of either size, so that the engine is compiled once.
  using AnyNetwork = std::function<int(const Situation<Shape>&)>;

  SelfPlay(const Shape& shape, const AnyNetwork& network, const Style& style)
      : shape_(shape),
        style_(style),
        engine_({.table_mib = 1, .depth = style.depth, .techniques = {.solver = false}}, shape,
                network),
        solver_({.table_mib = 1}, shape) {}

  /// Plays one game, and appends its quiet positions to `samples`.
  void play(Random& random, std::vector<Sample>& samples) {
    std::vector<Turn> turns;
    BasicPosition position(shape_);
    const int opening = random.below(longest_opening);
    while (!position.is_over()) {
      const Reply reply = reply_to(position);
      const Board safe = safe_moves(shape_, position.occupied(), position.opponent_threats());
      const bool quiet = safe.several() && (position.playable() & position.mover_threats()).none();
      const bool stray = position.ply() < opening || random.unit() < stray_chance;
      const Column column = quiet && stray ? any_of(safe, random) : reply.column;
      turns.push_back({{position.mover(), position.occupied(), result_of(reply)},
                       quiet,
                       is_certain(reply) || column != reply.column});
      position.play(column);
    }
    label(turns, samples);
  }

 private:
  // Random moves lead to the unbalanced positions that a search meets, and good play does not.
  static constexpr int longest_opening = 10;
  static constexpr double stray_chance = 0.1;

  struct Turn {
    Sample sample;
    bool quiet;
    bool stands_alone;  ///< Later play says nothing more about it.
  };

  Reply reply_to(const BasicPosition<Shape>& position) {
    Reply reply = engine_.search(position);
    if (position.empty_count() <= style_.solve_from && !is_certain(reply)) {
      reply.score = solver_.solve(position, {}, Precision::weak).bounds.lower;
      reply.proven = true;
    }
    return reply;
  }

  static bool is_certain(const Reply& reply) {
    return reply.proven || reply.bounds.lower > 0 || reply.bounds.upper < 0;
  }

  static double result_of(const Reply& reply) {
    const int estimate = reply.proven ? reply.score * max_estimate : reply.score;
    return 0.5 + 0.5 * std::tanh(estimate / 200.0);
  }

  [[nodiscard]] Column any_of(Board cells, Random& random) const {
    for (int skipped = random.below(cells.count()); skipped > 0; --skipped) {
      cells = cells.without_lowest();
    }
    return column_of(shape_, cells.lowest());
  }

  /// TD(lambda): a label blends the search's value with the label of the next position.
  void label(std::vector<Turn>& turns, std::vector<Sample>& samples) const {
    const double lambda = style_.lambda;
    double next = 0.5;
    for (; !turns.empty(); turns.pop_back()) {
      auto& [sample, quiet, stands_alone] = turns.back();
      if (!stands_alone) {
        sample.result = (1 - lambda) * sample.result + lambda * (1 - next);
      }
      next = sample.result;
      if (quiet) {
        samples.push_back(sample);
      }
    }
  }

  Shape shape_;
  Style style_;
  BasicEngine<Shape, AnyNetwork> engine_;
  BasicSolver<Shape> solver_;
};

}  // namespace trainer
