// Describes a position to the value network: how much is left, how promising its safe cells are,
// how safe the next guess would be, and how much is likely to end in 50/50s. The constants only
// bring each feature near to one; after any change here, train the network again.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/guess/outlook.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

namespace feature {

/// Where each feature, or run of features, starts.
enum Index : std::size_t {
  cells_left,
  interior = cells_left + 2,
  mines_left = interior + 2,
  interior_chance = mines_left + 2,
  entropy,
  frontier_doubt = entropy + 8,
  frontier_cells,
  components,
  closed_doubt,
  closed_components,
  groups_by_size,
  nooks = groups_by_size + 4,
  stuck = nooks + 5,
  /// The three lowest risks and the best promise: four when stuck, and four when not.
  next_guess,
  safe_count = next_guess + 8,
  /// The chance that no safe cell leads on, and that none is a zero.
  dry_chance = safe_count + 5,
  /// By interior neighbours and by the doubt on the others.
  safe_cells = dry_chance + 2,
  /// By exposure and by chance.
  doubtful_cells = safe_cells + 20,
  frontier_traps = doubtful_cells + 28,
  interior_traps,
  square_traps,
  traps_by_chance,
  /// By size: pockets with no safe cell, their lowest risks, the others, and their dry chances.
  pockets = traps_by_chance + 4,
  count = pockets + 24,
};

}  // namespace feature

using Features = std::array<float, feature::count>;

class Describer {
 public:
  /// `outlook` has the chances of this frontier. `entropy` is the logarithm of the fields left.
  [[nodiscard]] const Features& describe(const Board& board, const Frontier& frontier,
                                         const Outlook& outlook, double entropy) {
    features_ = {};
    sums_ = {};
    pockets_.assign(outlook.pockets().sizes().size(), {});
    for (const Component* component : frontier.components()) {
      add_component(board, *component, outlook);
    }
    for (const Spot cell : board.safe_cells()) {
      add_safe(outlook.surroundings(board, cell), pockets_[outlook.pockets().of(cell)]);
    }
    if (frontier.interior() > 0 && outlook.interior_chance() < 1) {
      add_interior(board, frontier.interior(), outlook);
    }
    add_traps(board, outlook);
    add_pockets(outlook);
    add_totals(board, static_cast<float>(entropy));
    return features_;
  }

 private:
  struct Sums {
    std::array<float, 3> lowest_risks{0.5F, 0.5F, 0.5F};
    float best_promise = 0.5F;
    float safe = 0;
    float dry = 1;
    float no_zero = 1;
    float doubtful = 0;
    float certain_mines = 0;
  };

  struct Pocket {
    /// Cells that were unknown at the survey and no longer are.
    int settled = 0;
    bool has_safe_cell = false;
    float dry = 1;
    float lowest_risk = 1;
  };

  /// Shares `weight` between the two of `bins` features from `first` that lie around `position`.
  void spread(std::size_t first, int bins, float position, float weight) noexcept {
    position = std::min(position, static_cast<float>(bins) - 1.0001F);
    const auto below = static_cast<int>(position);
    const float share = position - static_cast<float>(below);
    features_[first + static_cast<std::size_t>(below)] += weight * (1 - share);
    features_[first + static_cast<std::size_t>(below) + 1] += weight * share;
  }

  void set_with_root(std::size_t first, float value) noexcept {
    features_[first] = value;
    features_[first + 1] = std::sqrt(std::max(value, 0.0F));
  }

  void add_safe(const Surroundings& around, Pocket& pocket) noexcept {
    if (around.in_doubt()) {
      ++sums_.safe;
      sums_.dry *= 1 - around.promise();
      sums_.no_zero *= 1 - around.all_clear;
      pocket.has_safe_cell = true;
      pocket.dry *= 1 - around.promise();
      const std::size_t row = std::min<std::size_t>(around.interior, 4);
      spread(feature::safe_cells + 4 * row, 4, 4 * around.frontier_doubt, 1);
    }
  }

  void add_doubtful(float chance, const Surroundings& around) noexcept {
    ++sums_.doubtful;
    const float exposure = around.frontier_doubt + 0.16F * static_cast<float>(around.interior);
    const float height = std::min(3.5F * std::sqrt(exposure), 2.9999F);
    const auto row = static_cast<std::size_t>(static_cast<int>(height));
    const float share = height - static_cast<float>(static_cast<int>(height));
    const float position = std::min(8 * chance, 2 + 4 * chance);
    spread(feature::doubtful_cells + 7 * row, 7, position, 0.2F * (1 - share));
    spread(feature::doubtful_cells + 7 * row + 7, 7, position, 0.2F * share);
    add_promise(chance, around.promise());
  }

  void add_promise(float chance, float promise) noexcept {
    sums_.best_promise = std::max(sums_.best_promise, (1 - chance) * (0.85F + 0.15F * promise));
  }

  void add_risk(float chance) noexcept {
    for (float& risk : sums_.lowest_risks) {
      const float lower = std::min(risk, chance);
      chance = std::max(risk, chance);
      risk = lower;
    }
  }

  /// A component is closed if it touches no interior cell.
  void add_component(const Board& board, const Component& component, const Outlook& outlook) {
    float doubt = 0;
    bool closed = true;
    for (const Group& group : component.groups) {
      const auto chance = static_cast<float>(group.chance);
      const std::uint32_t size = group.cells.size();
      Pocket& pocket = pockets_[outlook.pockets().of(group.cells.front())];
      pocket.settled += group.chance == 0 || group.chance == 1 ? static_cast<int>(size) : 0;
      if (group.chance == 1) {
        sums_.certain_mines += static_cast<float>(size);
        continue;
      }
      bool telling = size > 2;
      for (const Spot cell : group.cells) {
        const Surroundings around = outlook.surroundings(board, cell);
        group.chance == 0 ? add_safe(around, pocket) : add_doubtful(chance, around);
        telling |= around.interior > 0 || around.frontier_doubt > 0;
        closed &= around.interior == 0;
      }
      if (group.chance > 0) {
        add_risk(telling ? chance : 1);
        pocket.lowest_risk = std::min(pocket.lowest_risk, chance);
      }
      doubt += static_cast<float>(size) * doubt_of(chance);
      features_[feature::groups_by_size + std::min(size, 4U) - 1] += doubt_of(chance);
    }
    features_[feature::frontier_doubt] += doubt / 6;
    features_[feature::components] += doubt > 0 ? 0.3F : 0;
    features_[feature::closed_doubt] += closed ? doubt / 2 : 0;
    features_[feature::closed_components] += closed && doubt > 0 ? 1 : 0;
  }

  void add_interior(const Board& board, int cells, const Outlook& outlook) {
    const float chance = outlook.interior_chance();
    set_with_root(feature::interior, static_cast<float>(cells) / 240);
    features_[feature::interior_chance] = 4 * chance;
    constexpr std::array<std::size_t, 8> kind_by_neighbours{0, 0, 0, 1, 2, 3, 4, 4};
    constexpr std::array<float, 5> weights{1, 0.5F, 0.3F, 0.02F, 0.1F};
    std::array<int, 8> nooks{};
    for (const Spot cell : outlook.nooks()) {
      const Square& square = board[cell];
      nooks[square.unknown_count] += square.kind == Kind::unknown && square.open == 0 ? 1 : 0;
    }
    std::size_t fewest = 8;
    for (std::size_t neighbours = nooks.size(); neighbours-- > 0;) {
      const std::size_t kind = kind_by_neighbours[neighbours];
      features_[feature::nooks + kind] += weights[kind] * static_cast<float>(nooks[neighbours]);
      fewest = nooks[neighbours] > 0 && neighbours > 0 ? neighbours : fewest;
    }
    add_risk(chance);
    add_promise(chance, outlook.interior_clear(fewest));
    sums_.safe += chance == 0 ? static_cast<float>(cells) : 0;
  }

  void add_traps(const Board& board, const Outlook& outlook) {
    float inside = 0;
    for (const Trap& pair : outlook.traps().pairs()) {
      const float chance = outlook.chance_of(pair);
      if (board[pair.cells[0]].open == 0) {
        inside += chance;
      } else {
        features_[feature::frontier_traps] += 2 * chance;
        spread(feature::traps_by_chance, 4, 3 * chance, 2 * chance);
      }
    }
    float squares = 0;
    for (const Trap& square : outlook.traps().squares()) {
      const auto doubt = [&](Spot cell) { return doubt_of(outlook.chance(cell)); };
      const auto [first, last] = square.cells;
      squares += outlook.all_mines(square.witnesses) *
                 std::sqrt(doubt(first) * doubt(last) * doubt(first + 1) * doubt(last - 1));
    }
    features_[feature::interior_traps] = 3 * inside;
    features_[feature::square_traps] = 12 * squares;
  }

  void add_pockets(const Outlook& outlook) {
    for (std::size_t index = 1; index < pockets_.size(); ++index) {
      const Pocket& pocket = pockets_[index];
      const int cells = outlook.pockets().sizes()[index] - pocket.settled;
      if (cells < 2) {
        continue;
      }
      const float position = 0.75F * std::log2(static_cast<float>(cells) / 2);
      const std::size_t first = feature::pockets + (pocket.has_safe_cell ? 12 : 0);
      const float risk = pocket.lowest_risk < 1 ? pocket.lowest_risk : outlook.interior_chance();
      spread(first, 6, position, 1);
      spread(first + 6, 6, position, pocket.has_safe_cell ? pocket.dry : 3 * risk);
    }
  }

  void add_totals(const Board& board, float entropy) noexcept {
    set_with_root(feature::cells_left, sums_.doubtful / 240 + features_[feature::interior]);
    set_with_root(feature::mines_left,
                  (static_cast<float>(board.mines_left()) - sums_.certain_mines) / 50);
    spread(feature::entropy, 8, 1.25F * std::log(1 + std::max(entropy, 0.0F)), 1);
    features_[feature::frontier_cells] = sums_.doubtful / 30;
    features_[feature::stuck] = sums_.safe == 0 ? 1 : 0;
    const auto next = std::span(features_).subspan(feature::next_guess + (sums_.safe == 0 ? 0 : 4));
    std::transform(sums_.lowest_risks.begin(), sums_.lowest_risks.end(), next.begin(),
                   [](float risk) { return 5 * risk; });
    next[3] = 5 * (1 - sums_.best_promise);
    if (sums_.safe > 0) {
      spread(feature::safe_count, 5, std::log2(sums_.safe), 1);
      features_[feature::dry_chance] = sums_.dry;
      features_[feature::dry_chance + 1] = sums_.no_zero;
      const float scale = 1 / std::sqrt(sums_.safe);
      for (float& cells : std::span(features_).subspan(feature::safe_cells, 20)) {
        cells *= scale;
      }
    }
  }

  Features features_{};
  Sums sums_;
  std::vector<Pocket> pockets_;
};

}  // namespace gridwit::mines::detail
