// The chances on a board, laid out to be read cell by cell. One survey of a board serves the board
// itself and every position that is one reply away.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/guess/pockets.hpp>
#include <gridwit/mines/detail/guess/traps.hpp>
#include <vector>

namespace gridwit::mines::detail {

/// The variance of a cell that is a mine with this chance.
[[nodiscard]] constexpr float doubt_of(float chance) noexcept { return chance * (1 - chance); }

/// What the cells around one are like, taken as independent.
struct Surroundings {
  /// The doubt on frontier cells of other groups, and on those of the cell's own group.
  float frontier_doubt = 0;
  float own_doubt = 0;
  /// The chance that the interior cells are all safe, and that every cell in doubt is.
  float interior_clear = 1;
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

class Outlook {
 public:
  void survey(const Board& board) {
    traps_.find(board);
    prospects_.resize(board.spots());
    interior_.clear();
    nooks_.clear();
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      const Square& square = board[spot];
      prospects_[spot] = {.chance = square.kind >= Kind::mine ? 1.0F : 0.0F};
      if (square.kind == Kind::unknown && square.open == 0) {
        interior_.push_back(spot);
        if (square.unknown_count < 8) {
          nooks_.push_back(spot);
        }
      }
    }
    pockets_.find(board);
  }

  /// Takes the chances of the frontier's groups, on the surveyed board with `opened` open.
  void take_chances(const Frontier& frontier, double interior_chance, Spot opened = 0) {
    const auto chance = static_cast<float>(interior_chance);
    interior_chance_ = chance;
    for (std::size_t cells = 1; cells < interior_clear_.size(); ++cells) {
      interior_clear_[cells] = interior_clear_[cells - 1] * (1 - chance);
    }
    const Prospect inside{.chance = chance, .split = 2 * doubt_of(chance), .group = interior_group};
    for (const Spot cell : interior_) {
      prospects_[cell] = inside;
    }
    std::uint32_t number = interior_group;
    for (const Component* component : frontier.components()) {
      for (const Group& group : component->groups) {
        const Prospect prospect = prospect_of(group, ++number);
        for (const Spot cell : group.cells) {
          prospects_[cell] = prospect;
        }
      }
    }
    if (opened != 0) {
      prospects_[opened] = {};
    }
  }

  [[nodiscard]] float chance(Spot cell) const noexcept { return prospects_[cell].chance; }
  [[nodiscard]] float interior_chance() const noexcept { return interior_chance_; }
  [[nodiscard]] float interior_clear(std::size_t cells) const { return interior_clear_[cells]; }
  [[nodiscard]] const Traps& traps() const noexcept { return traps_; }
  [[nodiscard]] const Pockets& pockets() const noexcept { return pockets_; }

  /// The surveyed board's interior, and the part of it with fewer than eight unknown neighbours.
  [[nodiscard]] const std::vector<Spot>& interior() const noexcept { return interior_; }
  [[nodiscard]] const std::vector<Spot>& nooks() const noexcept { return nooks_; }

  [[nodiscard]] Surroundings surroundings(const Board& board, Spot cell) const noexcept {
    const Prospect& own = prospects_[cell];
    Surroundings around;
    int own_cells = 0;
    GRIDWIT_UNROLL
    for (const Spot step : board.steps()) {
      const Prospect& next = prospects_[cell + step];
      around.all_clear *= next.clear;
      around.frontier_doubt += next.doubt;
      around.interior += next.group == interior_group ? 1 : 0;
      own_cells += next.group == own.group ? 1 : 0;
    }
    around.own_doubt = static_cast<float>(own_cells) * own.doubt;
    const float others = around.frontier_doubt - around.own_doubt;
    around.frontier_doubt = others > rounding_error ? others : 0;
    around.interior_clear = interior_clear_[around.interior];
    around.all_clear *= around.interior_clear;
    return around;
  }

  [[nodiscard]] float all_mines(const Trap::Witnesses& cells) const noexcept {
    return chance(cells[0]) * chance(cells[1]) * chance(cells[2]);
  }

  /// The chance that a pair ends as a 50/50, as if its witnesses were independent.
  [[nodiscard]] float chance_of(const Trap& pair) const noexcept {
    return std::min(prospects_[pair.cells[0]].split, prospects_[pair.cells[1]].split) *
           all_mines(pair.witnesses);
  }

 private:
  static constexpr std::uint32_t interior_group = 1;
  static constexpr float rounding_error = 1e-6F;

  struct Prospect {
    float chance = 0;
    /// As in `Group`.
    float split = 0;
    /// These two are neutral except on frontier cells that are in doubt.
    float doubt = 0;
    float clear = 1;
    /// Zero for a cell that is known.
    std::uint32_t group = 0;
  };

  [[nodiscard]] static Prospect prospect_of(const Group& group, std::uint32_t number) noexcept {
    const auto chance = static_cast<float>(group.chance);
    return {chance, static_cast<float>(group.split), doubt_of(chance), chance < 1 ? 1 - chance : 1,
            number};
  }

  Traps traps_;
  Pockets pockets_;
  std::vector<Prospect> prospects_;
  std::vector<Spot> interior_;
  std::vector<Spot> nooks_;
  float interior_chance_ = 0;
  std::array<float, 9> interior_clear_{1};
};

}  // namespace gridwit::mines::detail
