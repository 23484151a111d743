// Works out the `Features` of a position from its chances. The constants here only bring each
// feature near to one.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/guess/chance_map.hpp>
#include <gridwit/mines/detail/guess/features.hpp>

namespace gridwit::mines::detail {

class FeatureExtractor {
 public:
  /// `map` has the chances of this frontier. `entropy` is the logarithm of the fields left.
  GRIDWIT_NOINLINE const Features& extract(const Board& board, const Frontier& frontier,
                                           const ChanceMap& map, double entropy) {
    features_ = {};
    totals_ = {};
    pockets_.assign(map.pockets().sizes().size());
    for (const Component* component : frontier.components) {
      add_component(board, *component, map);
    }
    for (const CellId cell : board.safe_cells()) {
      add_safe_cell(map.summary(board, cell), pockets_[map.pockets().of(cell)]);
    }
    if (frontier.interior > 0 && map.interior_chance() < 1) {
      add_interior(board, static_cast<float>(frontier.interior), map);
    }
    add_fifty_fifties(board, map);
    add_pockets(map);
    add_totals(static_cast<float>(board.mines_left()), static_cast<float>(entropy));
    return features_;
  }

 private:
  /// What is gathered cell by cell, and goes into the features at the end.
  struct Totals {
    std::array<float, 3> lowest_risks{0.5F, 0.5F, 0.5F};
    float best_guess = 0.5F;
    float no_progress = 1, no_zero = 1;
    float safe_cells = 0, uncertain_cells = 0, certain_mines = 0;
  };

  struct Pocket {
    /// Cells that were unknown at the survey and no longer are.
    int settled = 0;
    bool has_safe_cell = false;
    float no_progress = 1;
    float lowest_risk = 1;
  };

  /// A safe cell counts only if it has something to tell.
  GRIDWIT_NOINLINE void add_safe_cell(const NeighbourSummary& around, Pocket& pocket) {
    if (around.in_doubt()) {
      const float no_progress = 1 - around.progress();
      ++totals_.safe_cells;
      totals_.no_progress *= no_progress;
      totals_.no_zero *= 1 - around.all_safe;
      pocket.has_safe_cell = true;
      pocket.no_progress *= no_progress;
      features_.safe_cells[(std::min)(around.interior, 4U)].add(4 * around.frontier_variance, 1);
    }
  }

  /// It is binned linearly both ways: between two rows, and within each.
  void add_uncertain_cell(float chance, const NeighbourSummary& around) {
    ++totals_.uncertain_cells;
    const float variance = around.frontier_variance + 0.16F * static_cast<float>(around.interior);
    const float height = (std::min)(3.5F * std::sqrt(variance), 2.9999F);
    const auto row = static_cast<int>(height);
    const float share = height - static_cast<float>(row);
    const float position = (std::min)(8 * chance, 2 + 4 * chance);  // finer at low risks
    Histogram<7>* const rows = features_.uncertain_cells.data() + row;
    rows[0].add(position, 0.2F * (1 - share));
    rows[1].add(position, 0.2F * share);
    offer_guess(chance, around.progress());
  }

  void offer_guess(float chance, float progress) {
    totals_.best_guess = (std::max)(totals_.best_guess, (1 - chance) * (0.85F + 0.15F * progress));
  }

  /// Keeps the lowest three, in order.
  void offer_risk(float chance) {
    for (float& risk : totals_.lowest_risks) {
      const float lower = (std::min)(risk, chance);
      chance = (std::max)(risk, chance);
      risk = lower;
    }
  }

  void add_component(const Board& board, const Component& component, const ChanceMap& map) {
    float variance = 0;
    bool closed = true;
    for (const Group& group : component.groups) {
      const auto chance = static_cast<float>(group.chance);
      const int cells = group.cells.size();
      Pocket& pocket = pockets_[map.pockets().of(*group.cells.begin())];
      pocket.settled += group.chance == 0 || group.chance == 1 ? cells : 0;
      if (group.chance == 1) {
        totals_.certain_mines += static_cast<float>(cells);
        continue;
      }
      bool worth_opening = cells > 2;
      for (const CellId cell : group.cells) {
        const NeighbourSummary around = map.summary(board, cell);
        group.chance == 0 ? add_safe_cell(around, pocket) : add_uncertain_cell(chance, around);
        worth_opening |= around.interior > 0 || around.frontier_variance > 0;
        closed &= around.interior == 0;
      }
      if (group.chance > 0) {
        offer_risk(worth_opening ? chance : 1);
        pocket.lowest_risk = (std::min)(pocket.lowest_risk, chance);
      }
      variance += static_cast<float>(cells) * variance_of(chance);
      features_.variance_by_group_size.data()[(std::min)(cells, 4) - 1] += variance_of(chance);
    }
    features_.frontier_variance += variance / 6;
    features_.components += variance > 0 ? 0.3F : 0;
    features_.closed_variance += closed ? variance / 2 : 0;
    features_.closed_components += closed && variance > 0 ? 1 : 0;
  }

  void add_interior(const Board& board, float cells, const ChanceMap& map) {
    const float chance = map.interior_chance();
    features_.interior_cells = Amount::of(cells / 240);
    features_.interior_chance = 4 * chance;
    std::array<int, 8> by_neighbours{};
    for (const CellId cell : map.interior_edge()) {
      by_neighbours[board[cell].unknowns] += board[cell].is_interior() ? 1 : 0;
    }
    static constexpr std::array<unsigned, 8> bin_by_neighbours{0, 0, 0, 1, 2, 3, 4, 4};
    static constexpr std::array<float, 5> scales{1, 0.5F, 0.3F, 0.02F, 0.1F};
    unsigned fewest = 8;  // the best interior guess is the one likeliest to be a zero
    for (unsigned neighbours = 8; neighbours-- > 0;) {
      const unsigned bin = bin_by_neighbours[neighbours];
      features_.interior_edge[bin] += scales[bin] * static_cast<float>(by_neighbours[neighbours]);
      fewest = by_neighbours[neighbours] > 0 && neighbours > 0 ? neighbours : fewest;
    }
    offer_risk(chance);
    offer_guess(chance, map.interior_safe(fewest));
    totals_.safe_cells += chance == 0 ? cells : 0;
  }

  void add_fifty_fifties(const Board& board, const ChanceMap& map) {
    float interior_pairs = 0, boxes = 0;
    for (const FiftyFifty& pair : map.fifty_fifties().pairs()) {
      const float chance = map.chance_of_pair(pair);
      if (board[pair.cells[0]].open == 0) {
        interior_pairs += chance;
      } else {
        features_.frontier_pairs += Features::pair_scale * chance;
        features_.pairs_by_chance.add(3 * chance, Features::pair_scale * chance);
      }
    }
    const auto variance = [&map](CellId cell) { return variance_of(map.chance(cell)); };
    for (const FiftyFifty& box : map.fifty_fifties().boxes()) {
      // The root is the geometric mean of the chances of the box's two diagonals.
      const auto [first, last] = box.cells;
      boxes += map.chance_unobserved(box) * std::sqrt(variance(first) * variance(last) *
                                                      variance(first + 1) * variance(last - 1));
    }
    features_.interior_pairs = Features::interior_pair_scale * interior_pairs;
    features_.boxes = Features::box_scale * boxes;
  }

  void add_pockets(const ChanceMap& map) {
    for (int index = 1; index < pockets_.size(); ++index) {
      const Pocket& pocket = pockets_[index];
      const int cells = map.pockets().sizes()[index] - pocket.settled;
      if (cells < 2) {
        continue;
      }
      const float position = 0.75F * std::log2(static_cast<float>(cells) / 2);
      const float risk = pocket.lowest_risk < 1 ? pocket.lowest_risk : map.interior_chance();
      PocketFeatures& kind =
          pocket.has_safe_cell ? features_.pockets_with_safe_cell : features_.stuck_pockets;
      kind.count.add(position, 1);
      kind.danger.add(position, pocket.has_safe_cell ? pocket.no_progress : 3 * risk);
    }
  }

  void add_totals(float mines_left, float entropy) {
    features_.cells_left =
        Amount::of(totals_.uncertain_cells / 240 + features_.interior_cells.value);
    features_.mines_left = Amount::of((mines_left - totals_.certain_mines) / 50);
    features_.entropy.add(1.25F * std::log(1 + (std::max)(entropy, 0.0F)), 1);
    features_.frontier_cells = totals_.uncertain_cells / 30;
    NextGuess next{totals_.lowest_risks, NextGuess::scale * (1 - totals_.best_guess)};
    for (float& risk : next.risks) {
      risk *= NextGuess::scale;
    }
    if (totals_.safe_cells == 0) {
      features_.stuck = 1;
      features_.guess_now = next;
      return;
    }
    features_.guess_later = next;
    features_.safe_count.add(std::log2(totals_.safe_cells), 1);
    features_.no_progress = totals_.no_progress;
    features_.no_zero = totals_.no_zero;
    const float scale = 1 / std::sqrt(totals_.safe_cells);
    for (Histogram<4>& row : features_.safe_cells) {
      for (float& cells : row.bins) {
        cells *= scale;
      }
    }
  }

  Features features_{};
  Totals totals_;
  PodVector<Pocket> pockets_;
};

}  // namespace gridwit::mines::detail
