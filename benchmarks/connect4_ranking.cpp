// Fits the weights of the solver's move order, in connect4/detail/solver/ranking.hpp, by
// simultaneous perturbation (Spall's SPSA). Each trial nudges all the weights at random, proves a
// random position's score with the nudge added and with it taken away, and moves towards whichever
// took fewer nodes. Whole searches are the only fair judge: an order that finds a winning move
// sooner often shares fewer proofs.
#include <algorithm>
#include <array>
#include <cmath>
#include <gridwit/connect4/solver.hpp>
#include <gridwit/core/random.hpp>
#include <iostream>
#include <optional>
#include <utility>

#include "common/program.hpp"

namespace {

using namespace gridwit;
using namespace gridwit::connect4;
using connect4::detail::feature_count;
using connect4::detail::RankWeights;

using G = DynamicGeometry<64>;
constexpr std::array<Size, 5> sizes{{{7, 6}, {7, 6}, {6, 7}, {7, 7}, {8, 6}}};

constexpr std::size_t weight_count = sizeof(RankWeights) / sizeof(int);
using Point = std::array<double, weight_count>;

// In inverse proportion to how much each feature varies among a node's children.
constexpr std::array<double, feature_count> nudge_sizes{20, 24, 32, 40, 28, 18, 28,
                                                        15, 9,  5,  32, 6,  19, 4};

struct Rounded {
  RankWeights rows{};

  explicit Rounded(const Point& point) {
    for (std::size_t i = 0; i < weight_count; ++i) {
      rows[i / feature_count][i % feature_count] = static_cast<int>(std::lround(point[i]));
    }
  }
};

/// Plays safe moves at random. Nothing if the game is decided first.
std::optional<BasicPosition<G>> random_position(const G& geometry, int empty, Random& random) {
  BasicPosition<G> position(geometry);
  while (true) {
    auto moves = safe_moves(geometry, position.occupied(), position.opponent_threats());
    if (moves.none() || (position.playable() & position.mover_threats()).any()) return {};
    if (position.empty_count() <= empty) return position;
    for (int skip = random.below(moves.count()); skip > 0; --skip) moves = moves.without_lowest();
    position.play(column_of(geometry, moves.lowest()));
  }
}

/// The nodes that it takes to prove `score` from both sides, up to `cap`.
double cost(const BasicPosition<G>& position, int score, const Point& point, std::uint64_t cap) {
  const G& geometry = position.geometry();
  const Rounded weights(point);
  connect4::detail::SharedState<G> shared{
      geometry, connect4::detail::Dispatcher<G>(best_kernel()), {geometry, 2}, &weights.rows};
  gridwit::detail::Budget budget({.work = cap});
  for (const int target : {score, score + 1}) {
    connect4::detail::Search<G>(shared, budget, nullptr, cap)
        .run({position.mover(), position.occupied(), position.mover_threats(),
              position.opponent_threats(), position.empty_count(), target},
             safe_moves(geometry, position.occupied(), position.opponent_threats()));
  }
  return static_cast<double>(budget.spent());
}

/// One step of descent, of about `rate` nudges.
void descend(Point& point, const BasicPosition<G>& position, int score, double rate,
             std::uint64_t cap, Random& random) {
  Point more = point;
  Point less = point;
  for (std::size_t i = 0; i < weight_count; ++i) {
    const double nudge = nudge_sizes[i % feature_count] * (random.below(2) == 0 ? 1 : -1);
    more[i] += nudge;
    less[i] -= nudge;
  }
  // The constant keeps small searches, whose ratios are mostly noise, from counting for much.
  const double damping = static_cast<double>(cap) / 20;
  const double gain = std::log((cost(position, score, less, cap) + damping) /
                               (cost(position, score, more, cap) + damping));
  for (std::size_t i = 0; i < weight_count; ++i) {
    point[i] += rate * std::clamp(gain, -0.5, 0.5) * (more[i] - point[i]);
  }
}

cli::Exit run(const cli::Arguments& arguments) {
  const int trials = arguments.integer("--trials", 1).value_or(16'000);
  const int empty = arguments.integer("--empty", 20, 42).value_or(30);
  const auto cap = arguments.integer<std::uint64_t>("--nodes", 1000).value_or(60'000);
  Random random(arguments.integer<std::uint64_t>("--seed").value_or(1));
  Point point{};
  for (std::size_t i = 0; const auto& row : connect4::detail::fitted_weights) {
    for (const int weight : row) point[i++] = weight;
  }
  for (int trial = 0; trial < trials;) {
    const G geometry(sizes[random.below(sizes.size())]);
    const auto position = random_position(geometry, empty, random);
    if (!position) continue;
    const Solution solution =
        BasicSolver({.table_mib = 1}, geometry).solve(*position, {.work = cap / 2});
    if (!solution.bounds.exact() || solution.nodes < cap / 30) continue;
    for (int repeat = 0; repeat < 6; ++repeat, ++trial) {
      descend(point, *position, solution.bounds.lower, 0.1 * (trials - trial) / trials, cap,
              random);
    }
  }
  for (const Rounded weights(point); const auto& row : weights.rows) {
    for (const char* before = "    {"; const int weight : row) {
      std::cout << std::exchange(before, ", ") << weight;
    }
    std::cout << "},\n";
  }
  return cli::Exit::done;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "connect4_ranking",
       .summary = "Improves the weights of the solver's move order, and prints them as the rows\n"
                  "of fitted_weights in connect4/detail/solver/ranking.hpp.",
       .options = {{"--trials", "N", "Pairs of searches (16000)"},
                   {"--empty", "N", "Empty cells in the positions (30)"},
                   {"--nodes", "N", "The most that a search may take (60000)"},
                   {"--seed", "S", "Of the positions and the nudges (1)"}},
       .example = "connect4_ranking --empty 34 --nodes 400000",
       .run = run});
}
