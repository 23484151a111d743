// The chances on a board, laid out to be read cell by cell, with its pockets and possible 50/50s.
// One survey of a board serves the board itself and every position that is one reply away.
#pragma once

#include <algorithm>
#include <array>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/guess/fifty_fifties.hpp>
#include <gridwit/mines/detail/guess/pockets.hpp>

namespace gridwit::mines::detail {

/// The variance of a cell that is a mine with this chance. It is zero if the cell is certain.
constexpr float variance_of(float chance) { return chance * (1 - chance); }

/// What the cells around one are like, taken as independent.
struct NeighbourSummary {
  /// The summed variance of frontier cells of other groups, and of those of the cell's own group.
  float frontier_variance = 0;
  float own_variance = 0;
  /// The number of interior cells.
  unsigned interior = 0;
  /// The chance that the interior cells are all safe, and that every cell in doubt is.
  float interior_safe = 1;
  float all_safe = 1;

  bool in_doubt() const { return interior > 0 || frontier_variance + own_variance > 0; }

  /// A rough chance that the number here makes progress: that it proves another cell safe.
  float progress() const {
    const float informative = (std::min)(frontier_variance * 3 + own_variance, 0.8F);
    return (std::max)(interior > 0 ? all_safe : 0, interior_safe * informative);
  }
};

class ChanceMap {
 public:
  /// Finds all that does not depend on the chances.
  GRIDWIT_NOINLINE void survey(const Board& board) {
    fifty_fifties_.find(board);
    pockets_.find(board);
    entries_.resize(board.id_count());
    interior_.clear();
    interior_edge_.clear();
    for (CellId id = 0, end = board.id_count(); id < end; ++id) {
      const CellState cell = board[id];
      entries_[id] = {.chance = cell.kind >= Kind::mine ? 1.0F : 0.0F};  // a wall counts as a mine
      if (cell.is_interior()) {
        interior_.push_back(id);
        if (cell.unknowns < 8) {
          interior_edge_.push_back(id);
        }
      }
    }
  }

  /// Takes the chances of the frontier's groups, on the surveyed board with `opened` open.
  GRIDWIT_NOINLINE void set_chances(const Frontier& frontier, double interior_chance,
                                    CellId opened = no_cell) {
    const auto inside = static_cast<float>(interior_chance);
    interior_chance_ = inside;
    for (unsigned cells = 1; cells < interior_safe_.size(); ++cells) {
      interior_safe_[cells] = interior_safe_[cells - 1] * (1 - inside);
    }
    Entry entry{.chance = inside, .one_of_two = 2 * variance_of(inside), .group = interior_group};
    for (const CellId cell : interior_) {
      entries_[cell] = entry;
    }
    for (const Component* component : frontier.components) {
      for (const Group& group : component->groups) {
        const auto chance = static_cast<float>(group.chance);
        entry = {chance, static_cast<float>(group.one_of_two), variance_of(chance),
                 chance < 1 ? 1 - chance : 1, entry.group + 1};
        for (const CellId cell : group.cells) {
          entries_[cell] = entry;
        }
      }
    }
    if (opened != no_cell) {
      entries_[opened] = {};
    }
  }

  float chance(CellId cell) const { return entries_[cell].chance; }
  float interior_chance() const { return interior_chance_; }
  /// The chance that so many interior cells, up to eight, are all safe.
  float interior_safe(unsigned cells) const { return interior_safe_[cells]; }
  const FiftyFifties& fifty_fifties() const { return fifty_fifties_; }
  const Pockets& pockets() const { return pockets_; }

  /// The surveyed board's interior, and the part of it with fewer than eight unknown neighbours.
  const PodVector<CellId>& interior() const { return interior_; }
  const PodVector<CellId>& interior_edge() const { return interior_edge_; }

  GRIDWIT_NOINLINE NeighbourSummary summary(const Board& board, CellId cell) const {
    const Entry* const own = &entries_[cell];
    NeighbourSummary around;
    int own_cells = 0;
    GRIDWIT_UNROLL
    for (const int step : board.steps()) {
      const Entry& next = own[step];
      around.all_safe *= next.safety;
      around.frontier_variance += next.variance;
      around.interior += next.group == interior_group ? 1 : 0;
      own_cells += next.group == own->group ? 1 : 0;
    }
    around.own_variance = static_cast<float>(own_cells) * own->variance;
    const float others = around.frontier_variance - around.own_variance;
    around.frontier_variance = others > rounding_error ? others : 0;
    around.interior_safe = interior_safe_[around.interior];
    around.all_safe *= around.interior_safe;
    return around;
  }

  /// The chance that every observer is a mine, as if they were independent.
  float chance_unobserved(const FiftyFifty& place) const {
    return chance(place.observers[0]) * chance(place.observers[1]) * chance(place.observers[2]);
  }

  /// The chance that a pair ends as a 50/50.
  float chance_of_pair(const FiftyFifty& pair) const {
    return (std::min)(entries_[pair.cells[0]].one_of_two, entries_[pair.cells[1]].one_of_two) *
           chance_unobserved(pair);
  }

 private:
  static constexpr int interior_group = 1;
  static constexpr float rounding_error = 1e-6F;

  struct Entry {
    /// These two are as in `Group`.
    float chance = 0;
    float one_of_two = 0;
    /// These two keep their neutral values except on frontier cells that are in doubt.
    float variance = 0;
    float safety = 1;
    /// Zero for a cell that is known, then `interior_group`, then the frontier's groups.
    int group = 0;
  };

  FiftyFifties fifty_fifties_;
  Pockets pockets_;
  PodVector<Entry> entries_;
  PodVector<CellId> interior_, interior_edge_;
  float interior_chance_ = 0;
  std::array<float, 9> interior_safe_{1};
};

}  // namespace gridwit::mines::detail
