// Describes a position to the value network: how much is left, how promising its safe cells are,
// how safe the next guess would be, and how much is likely to end in 50/50s.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/frontier/board.hpp>
#include <gridwit/mines/frontier/frontier.hpp>
#include <gridwit/mines/guess/traps.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

/// Where each feature, or run of features, starts.
namespace feature {
enum Index : std::size_t {
  cells_left,
  interior = cells_left + 2,
  mines_left = interior + 2,
  interior_chance = mines_left + 2,
  entropy,
  frontier_doubt = entropy + 8,
  components = frontier_doubt + 2,
  closed_doubt,
  closed_components,
  groups_by_size,
  nooks = groups_by_size + 4,
  stuck = nooks + 5,
  /// The three lowest risks and the best promise, when stuck and then when not.
  next_guess,
  safe_count = next_guess + 8,
  dry_chance = safe_count + 5,
  safe_cells = dry_chance + 2,
  doubtful_cells = safe_cells + 20,
  frontier_traps = doubtful_cells + 28,
  interior_traps,
  square_traps,
  traps_by_chance,
  count = traps_by_chance + 4,
};
}  // namespace feature

using Features = std::array<float, feature::count>;

/// What the cells around one are like.
struct Surroundings {
  /// The variance of the mines on frontier cells of other groups, as if they were independent.
  float frontier_doubt = 0;
  /// The same for the cell's own group.
  float own_doubt = 0;
  /// The chance that the interior cells are all safe.
  float interior_clear = 1;
  /// The chance that every cell in doubt is safe.
  float all_clear = 1;
  std::size_t interior = 0;

  [[nodiscard]] bool in_doubt() const noexcept {
    return interior > 0 || frontier_doubt + own_doubt > 0;
  }

  /// A rough chance that the number here proves another cell safe.
  [[nodiscard]] float promise() const noexcept {
    const float telling = std::min(frontier_doubt * 3 + own_doubt, 0.8F);
    return std::max(interior > 0 ? all_clear : 0, interior_clear * telling);
  }
};

/// The chances on a board, laid out to be read cell by cell. One survey serves the board itself
/// and every position that is one reply away.
class Outlook {
 public:
  void survey(const Board& board) {
    traps_.find(board);
    prospects_.resize(board.spots());
    interior_.clear();
    nooks_.clear();
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      const Square& square = board[spot];
      prospects_[spot] = {square.kind >= Kind::mine ? 1.0F : 0.0F, 0, nullptr};
      if (square.kind == Kind::unknown && square.open == 0) {
        interior_.push_back(spot);
        if (square.unknown_count < 8) {
          nooks_.push_back(spot);
        }
      }
    }
  }

  /// Takes the chances of the frontier's groups, on the surveyed board with `opened` open.
  void take_chances(const Frontier& frontier, double interior_chance, Spot opened = 0) {
    interior_chance_ = static_cast<float>(interior_chance);
    const Prospect inside{interior_chance_, 2 * doubt_of(interior_chance_), nullptr};
    for (const Spot cell : interior_) {
      prospects_[cell] = inside;
    }
    for (const Component* component : frontier.components()) {
      for (const Group& group : component->groups) {
        for (const Spot cell : group.cells) {
          prospects_[cell] = {static_cast<float>(group.chance), static_cast<float>(group.split),
                              &group};
        }
      }
    }
    if (opened != 0) {
      prospects_[opened] = {};
    }
  }

  [[nodiscard]] const Traps& traps() const noexcept { return traps_; }
  [[nodiscard]] const std::vector<Spot>& interior() const noexcept { return interior_; }

  [[nodiscard]] Surroundings surroundings(const Board& board, Spot cell) const {
    Surroundings around;
    board.for_each(cell, board[cell].unknown, [&](Spot spot) {
      const Prospect& next = prospects_[spot];
      const bool own = next.group == prospects_[cell].group;
      const bool inside = next.group == nullptr;
      around.all_clear *= next.chance < 1 ? 1 - next.chance : 1;
      around.interior += inside ? 1 : 0;
      around.interior_clear *= inside ? 1 - next.chance : 1;
      around.own_doubt += !inside && own ? doubt_of(next.chance) : 0;
      around.frontier_doubt += !inside && !own ? doubt_of(next.chance) : 0;
    });
    return around;
  }

  /// The chance that a pair ends as a 50/50, as if its witnesses were independent.
  [[nodiscard]] float chance_of(const Trap& pair) const noexcept {
    return std::min(prospects_[pair.cells[0]].split, prospects_[pair.cells[1]].split) *
           all_mines(pair.witnesses);
  }

  /// After `take_chances`. `entropy` is the natural logarithm of the number of fields.
  [[nodiscard]] Features describe(const Board& board, const Frontier& frontier,
                                  double entropy) const {
    Tally tally;
    for (const Component* component : frontier.components()) {
      tally_component(board, *component, tally);
    }
    for (const Spot cell : board.safe_cells()) {
      tally.add_safe(surroundings(board, cell));
    }
    tally_interior(board, frontier.interior(), tally);
    tally_traps(board, tally.features);
    return tally.finish(board, static_cast<float>(entropy));
  }

 private:
  struct Prospect {
    float chance = 0;
    float split = 0;
    const Group* group = nullptr;
  };

  [[nodiscard]] static float doubt_of(float chance) noexcept { return chance * (1 - chance); }

  /// Shares `weight` between the two of `bins` that lie either side of `position`.
  static void spread(std::span<float> bins, float position, float weight) noexcept {
    position = std::min(position, static_cast<float>(bins.size()) - 1.0001F);
    const auto below = static_cast<std::size_t>(static_cast<int>(position));
    const float above = position - static_cast<float>(static_cast<int>(position));
    bins[below] += weight * (1 - above);
    bins[below + 1] += weight * above;
  }

  struct Tally {
    Features features{};
    std::array<float, 3> risks{0.5F, 0.5F, 0.5F};
    float best_promise = 0.5F;
    float safe = 0;
    float dry = 1;
    float no_zero = 1;
    float doubtful = 0;
    float certain_mines = 0;

    std::span<float> bins(std::size_t first, std::size_t count) noexcept {
      return {&features[first], count};
    }

    void add_safe(const Surroundings& around) noexcept {
      if (around.in_doubt()) {
        ++safe;
        dry *= 1 - around.promise();
        no_zero *= 1 - around.all_clear;
        const std::size_t row = std::min<std::size_t>(around.interior, 4);
        spread(bins(feature::safe_cells + 4 * row, 4), 4 * around.frontier_doubt, 1);
      }
    }

    void add_doubtful(float chance, const Surroundings& around) noexcept {
      ++doubtful;
      const float exposure = around.frontier_doubt + 0.16F * static_cast<float>(around.interior);
      std::array<float, 4> rows{};
      spread(rows, 3.5F * std::sqrt(exposure), 0.2F);
      const float position = chance < 0.5F ? 8 * chance : 2 + 4 * chance;
      for (std::size_t row = 0; row < rows.size(); ++row) {
        spread(bins(feature::doubtful_cells + 7 * row, 7), position, rows[row]);
      }
      add_promise(chance, around.promise());
    }

    void add_promise(float chance, float promise) noexcept {
      best_promise = std::max(best_promise, (1 - chance) * (0.85F + 0.15F * promise));
    }

    void add_risk(float chance) noexcept {
      for (float& risk : risks) {
        const float lower = std::min(risk, chance);
        chance = std::max(risk, chance);
        risk = lower;
      }
    }

    void set_size(std::size_t first, float share) noexcept {
      features[first] = share;
      features[first + 1] = std::sqrt(std::max(share, 0.0F));
    }

    Features finish(const Board& board, float entropy) noexcept {
      set_size(feature::cells_left, (doubtful + features[feature::interior] * 240) / 240);
      set_size(feature::mines_left, (static_cast<float>(board.mines_left()) - certain_mines) / 50);
      spread(bins(feature::entropy, 8), 1.25F * std::log1p(std::max(entropy, 0.0F)), 1);
      features[feature::frontier_doubt + 1] = doubtful / 30;
      features[feature::stuck] = safe == 0 ? 1 : 0;
      const auto next = bins(feature::next_guess + (safe == 0 ? 0 : 4), 4);
      std::ranges::transform(risks, next.begin(), [](float risk) { return 5 * risk; });
      next[3] = 5 * (1 - best_promise);
      if (safe > 0) {
        spread(bins(feature::safe_count, 5), std::log2(safe), 1);
        features[feature::dry_chance] = dry;
        features[feature::dry_chance + 1] = no_zero;
        for (float& cells : bins(feature::safe_cells, 20)) {
          cells /= std::sqrt(safe);
        }
      }
      return features;
    }
  };

  void tally_component(const Board& board, const Component& component, Tally& tally) const {
    float doubt = 0;
    bool closed = true;
    for (const Group& group : component.groups) {
      const auto chance = static_cast<float>(group.chance);
      const auto size = static_cast<float>(group.cells.size());
      if (group.chance == 1) {
        tally.certain_mines += size;
        continue;
      }
      bool telling = false;
      for (const Spot cell : group.cells) {
        const Surroundings around = surroundings(board, cell);
        group.chance == 0 ? tally.add_safe(around) : tally.add_doubtful(chance, around);
        telling |= around.interior > 0 || around.frontier_doubt > 0 || size > 2;
        closed &= around.interior == 0;
      }
      if (group.chance > 0 && telling) {
        tally.add_risk(chance);
      }
      doubt += size * doubt_of(chance);
      tally.features[feature::groups_by_size + std::min(group.cells.size(), 4U) - 1] +=
          doubt_of(chance);
    }
    tally.features[feature::frontier_doubt] += doubt / 6;
    tally.features[feature::components] += doubt > 0 ? 0.3F : 0;
    tally.features[feature::closed_doubt] += closed ? doubt / 2 : 0;
    tally.features[feature::closed_components] += closed && doubt > 0 ? 1 : 0;
  }

  void tally_interior(const Board& board, int cells, Tally& tally) const {
    if (cells == 0 || interior_chance_ == 1) {
      return;
    }
    tally.set_size(feature::interior, static_cast<float>(cells) / 240);
    tally.features[feature::interior_chance] = 4 * interior_chance_;
    constexpr std::array<std::size_t, 8> kinds{0, 0, 0, 1, 2, 3, 4, 4};
    constexpr std::array<float, 5> weights{1, 0.5F, 0.3F, 0.02F, 0.1F};
    int fewest = 8;
    for (const Spot cell : nooks_) {
      if (const Square& square = board[cell]; square.kind == Kind::unknown && square.open == 0) {
        const std::size_t kind = kinds[square.unknown_count];
        tally.features[feature::nooks + kind] += weights[kind];
        fewest = std::min<int>(fewest, square.unknown_count == 0 ? 8 : square.unknown_count);
      }
    }
    float all_clear = 1;
    for (; fewest > 0; --fewest) {
      all_clear *= 1 - interior_chance_;
    }
    tally.add_risk(interior_chance_);
    tally.add_promise(interior_chance_, all_clear);
    tally.safe += interior_chance_ == 0 ? static_cast<float>(cells) : 0;
  }

  [[nodiscard]] float all_mines(const Trap::Witnesses& cells) const noexcept {
    return prospects_[cells[0]].chance * prospects_[cells[1]].chance * prospects_[cells[2]].chance;
  }

  void tally_traps(const Board& board, Features& features) const {
    for (const Trap& pair : traps_.pairs()) {
      const float chance = chance_of(pair);
      if (prospects_[pair.cells[0]].group == nullptr) {
        features[feature::interior_traps] += 3 * chance;
      } else {
        features[feature::frontier_traps] += 2 * chance;
        spread({&features[feature::traps_by_chance], 4}, 3 * chance, 2 * chance);
      }
    }
    for (const Trap& square : traps_.squares()) {
      const float first = prospects_[square.cells[0]].chance;
      const float last = prospects_[square.cells[1]].chance;
      const float right = prospects_[square.cells[0] + 1].chance;
      const float below = prospects_[square.cells[0] + board.stride()].chance;
      const float doubts = doubt_of(first) * doubt_of(last) * doubt_of(right) * doubt_of(below);
      features[feature::square_traps] += 12 * std::sqrt(doubts) * all_mines(square.witnesses);
    }
  }

  Traps traps_;
  std::vector<Prospect> prospects_;
  std::vector<Spot> interior_;
  /// Interior cells with fewer than eight unknown neighbours.
  std::vector<Spot> nooks_;
  float interior_chance_ = 0;
};

}  // namespace gridwit::mines::detail
