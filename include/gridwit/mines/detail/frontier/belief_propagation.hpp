// Chances by loopy belief propagation, for frontiers too tangled to count. Each clue tells each of
// its cells what the others make likely, as if they were independent, until the messages settle.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <optional>

namespace gridwit::mines::detail {

constexpr double odds_of(double chance) { return chance / (1 - chance); }

class BeliefPropagation {
 public:
  /// Without a `density`, one is fitted so that the chances add up to the mines left.
  /// If the budget's time is up, it stops after one round or a few quick ones.
  BeliefPropagation(const Board& board, std::optional<double> density, Meter& meter) {
    assert(board.unknown_count() > 0);
    evidence_.assign(board.id_count(), 1);
    const double even = static_cast<double>(board.mines_left()) / board.unknown_count();
    prior_odds_ = odds_of(std::clamp(density.value_or(even), least, 1 - least));
    PodVector<Messages> clues;
    for (CellId id = 0; id < board.id_count(); ++id) {
      if (board[id].is_clue()) {
        clues.push_back({id});
      }
    }
    const int rounds = std::clamp(max_updates / board.id_count(), 4, max_rounds);
    const int quick_rounds = quick_updates / board.id_count();
    for (int round = 0; round < rounds && (round <= quick_rounds || !is_interrupted(meter));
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
  double prior_odds() const { return prior_odds_; }

  /// Never 0 or 1: an estimate proves nothing.
  double chance(CellId cell) const { return chance_at(prior_odds_ * evidence_[cell]); }

 private:
  static constexpr double least = 1e-4;
  static constexpr int max_rounds = 60, quick_updates = 4'000, max_updates = 4'000'000;

  /// The factor that one clue gives the odds of each of its cells.
  struct Messages {
    CellId clue;
    std::array<double, 8> factors{1, 1, 1, 1, 1, 1, 1, 1};
  };

  static double chance_at(double odds) { return std::clamp(odds / (1 + odds), least, 1 - least); }

  void update(const Board& board, Messages& messages) {
    const auto need = static_cast<unsigned>(board[messages.clue].need);
    std::array<double, 8> chances{};  // of the clue's cells, going by the other clues alone
    unsigned count = 0;
    for (const CellId cell : board.unknown_around(messages.clue)) {
      evidence_[cell] /= messages.factors[count];
      chances[count++] = chance(cell);
    }
    unsigned index = 0;
    for (const CellId cell : board.unknown_around(messages.clue)) {
      std::array<double, 9> others{1};  // the chance of each number of mines on the other cells
      for (unsigned other = 0; other < count; ++other) {
        const double mine = other == index ? 0 : chances[other];
        for (unsigned mines = need; mines > 0; --mines) {
          others[mines] += mine * (others[mines - 1] - others[mines]);
        }
        others[0] *= 1 - mine;
      }
      // Going half way damps the swings that loops cause.
      double& factor = messages.factors[index++];
      factor = odds_of((chance_at(factor) + chance_at(others[need - 1] / others[need])) / 2);
      evidence_[cell] *= factor;
    }
  }

  /// Scales the prior by the ratio of the odds that the total asks for to those that it gives now.
  void fit_prior(const Board& board) {
    double expected = 0;
    for (CellId id = 0; id < board.id_count(); ++id) {
      expected += board[id].kind == Kind::unknown ? chance(id) : 0;
    }
    const double cells = board.unknown_count();
    const double wanted = std::clamp<double>(board.mines_left(), least, cells - least);
    const double correction = wanted / expected * (cells - expected) / (cells - wanted);
    prior_odds_ = std::clamp(prior_odds_ * correction, least, 1 / least);
  }

  /// By cell: the product of the factors that its clues give it.
  PodVector<double> evidence_;
  double prior_odds_ = 1;
};

}  // namespace gridwit::mines::detail
