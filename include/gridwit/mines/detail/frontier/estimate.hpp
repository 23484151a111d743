// Chances by belief propagation, for frontiers too tangled to count. Each clue tells each of its
// cells what the others make likely, as if they were independent, until the messages settle.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/budget.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

class Beliefs {
 public:
  /// Without a `density`, it is fitted so that the chances add up to the mines left.
  /// If the budget's time is up, it stops after one round or a few quick ones.
  Beliefs(const Board& board, std::optional<double> density, Budget& budget)
      : evidence_(board.spots(), 1) {
    std::vector<Messages> clues;
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      if (board[spot].is_clue()) {
        clues.push_back({spot});
      }
    }
    const double even = static_cast<double>(board.mines_left()) / board.unknown_count();
    const double start = std::clamp(density.value_or(even), least, 1 - least);
    prior_odds_ = start / (1 - start);
    const std::size_t rounds = std::clamp<std::size_t>(max_updates / board.spots(), 4, max_rounds);
    const std::size_t quick_rounds = quick_updates / board.spots();
    for (std::size_t round = 0; round < rounds && (round <= quick_rounds || !budget.interrupted());
         ++round) {
      for (Messages& clue : clues) {
        update(board, clue);
      }
      if (!density) {
        fit_prior(board);
      }
    }
  }

  /// The odds of a mine on a cell that no clue touches.
  [[nodiscard]] double prior_odds() const noexcept { return prior_odds_; }

  /// Never 0 or 1: an estimate proves nothing.
  [[nodiscard]] double chance(Spot spot) const noexcept {
    return chance_at(prior_odds_ * evidence_[spot]);
  }

 private:
  static constexpr double least = 1e-4;
  static constexpr std::size_t max_rounds = 60;
  static constexpr std::size_t quick_updates = 4'000;
  static constexpr std::size_t max_updates = 4'000'000;

  /// The factor that one clue gives the odds of each of its cells.
  struct Messages {
    Spot spot;
    std::array<double, 8> factors{1, 1, 1, 1, 1, 1, 1, 1};
  };

  [[nodiscard]] static double chance_at(double odds) noexcept {
    return std::clamp(odds / (1 + odds), least, 1 - least);
  }

  void update(const Board& board, Messages& clue) {
    const Square& square = board[clue.spot];
    const auto need = static_cast<std::size_t>(square.need);
    std::array<double, 8> chances{};
    std::size_t count = 0;
    board.for_each(clue.spot, square.unknown, [&](Spot cell) {
      evidence_[cell] /= clue.factors[count];
      chances[count++] = chance(cell);
    });
    std::size_t index = 0;
    board.for_each(clue.spot, square.unknown, [&](Spot cell) {
      std::array<double, 9> others{1};  // the chance of each number of mines on the other cells
      for (std::size_t other = 0; other < count; ++other) {
        const double mine = other == index ? 0 : chances[other];
        for (std::size_t mines = need; mines > 0; --mines) {
          others[mines] += mine * (others[mines - 1] - others[mines]);
        }
        others[0] *= 1 - mine;
      }
      // Going half way damps the swings that loops cause.
      const double old = chance_at(clue.factors[index]);
      const double damped = (old + chance_at(others[need - 1] / others[need])) / 2;
      clue.factors[index] = damped / (1 - damped);
      evidence_[cell] *= clue.factors[index++];
    });
  }

  void fit_prior(const Board& board) {
    double expected = 0;
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      expected += board[spot].kind == Kind::unknown ? chance(spot) : 0;
    }
    const double cells = board.unknown_count();
    const double wanted = std::clamp<double>(board.mines_left(), least, cells - least);
    const double correction = wanted / expected * (cells - expected) / (cells - wanted);
    prior_odds_ = std::clamp(prior_odds_ * correction, least, 1 / least);
  }

  std::vector<double> evidence_;
  double prior_odds_ = 1;
};

}  // namespace gridwit::mines::detail
