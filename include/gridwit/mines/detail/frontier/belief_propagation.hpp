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
    assert(board.unknowns() > 0);
    evidence_.assign(board.id_count(), 1);
    double even = static_cast<double>(board.mines_left()) / board.unknowns();
    prior_ = odds_of(std::clamp(density.value_or(even), least, 1 - least));
    PodVector<Messages> clues;
    for (CellId id = 0; id < board.id_count(); ++id) {
      if (board[id].is_clue()) {
        clues.push_back({id});
      }
    }
    int rounds = std::clamp(max_updates / board.id_count(), 4, max_rounds);
    for (int round = 0;
         round < rounds && (round * board.id_count() <= quick_updates || !is_interrupted(meter));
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
  double prior_odds() const { return prior_; }

  /// Never 0 or 1: an estimate proves nothing. Around a short loop, such as two clues on one 50/50,
  /// a message comes back as its own support and runs away. Of the cells whose evidence has done
  /// that, one in five is the opposite of what it says, so their chance is pulled back that far.
  double chance(CellId cell) const {
    double evidence = evidence_[cell], weak = 80 * (std::min)(evidence, 1 / evidence);
    return belief(cell) + (1 - 2 * belief(cell)) * 0.2 / (1 + weak * weak);
  }

 private:
  static constexpr double least = 1e-4;
  static constexpr int max_rounds = 60, quick_updates = 4'000, max_updates = 4'000'000;

  /// The factor that one clue gives the odds of each of its cells.
  struct Messages {
    CellId clue;
    std::array<double, 8> factors{1, 1, 1, 1, 1, 1, 1, 1};
  };

  static double chance_at(double odds) { return std::clamp(odds / (1 + odds), least, 1 - least); }

  double belief(CellId cell) const { return chance_at(prior_ * evidence_[cell]); }

  void update(const Board& board, Messages& sent) {
    auto need = static_cast<unsigned>(board[sent.clue].need);
    std::array<double, 8> chances{};  // of the clue's cells, going by the other clues alone
    unsigned count = 0;
    for (CellId cell : board.unknown_around(sent.clue)) {
      evidence_[cell] /= sent.factors[count];
      chances[count++] = belief(cell);
    }
    unsigned index = 0;
    for (CellId cell : board.unknown_around(sent.clue)) {
      std::array<double, 9> others{1};  // the chance of each number of mines on the other cells
      for (unsigned other = 0; other < count; ++other) {
        double mine = other == index ? 0 : chances[other];
        for (unsigned mines = need; mines > 0; --mines) {
          others[mines] += mine * (others[mines - 1] - others[mines]);
        }
        others[0] *= 1 - mine;
      }
      // Going half way damps the swings that loops cause.
      double& factor = sent.factors[index++];
      factor = odds_of((chance_at(factor) + chance_at(others[need - 1] / others[need])) / 2);
      evidence_[cell] *= factor;
    }
  }

  /// Scales the prior by the ratio of the odds that the total asks for to those that it gives now.
  /// It stays near the mean, since the clues may leave the total no say.
  void fit_prior(const Board& board) {
    double expected = 0;
    for (CellId id = 0; id < board.id_count(); ++id) {
      expected += board[id].kind == Kind::unknown ? chance(id) : 0;
    }
    double cells = board.unknowns();
    double wanted = std::clamp<double>(board.mines_left(), least, cells - least);
    double correction = wanted / expected * (cells - expected) / (cells - wanted);
    double even = odds_of(wanted / cells);
    prior_ = std::clamp(prior_ * correction, even / 4, even * 4);
  }

  /// By cell: the product of the factors that its clues give it.
  PodVector<double> evidence_;
  /// As odds.
  double prior_ = 1;
};

}  // namespace gridwit::mines::detail
