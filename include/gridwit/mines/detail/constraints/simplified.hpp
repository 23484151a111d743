// Checks a set of constraints, and settles what the single-clue rule can (unit propagation).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/constraint.hpp>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/vectors.hpp>
#include <gridwit/mines/grid.hpp>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

inline InputError contradiction_at(int constraint) {
  return input_error("the constraints contradict each other at constraint ", constraint);
}

inline MaybeError constraint_error(const ConstraintSet& set) {
  if (set.cells < 0 || set.cells > ConstraintSet::max_cells) {
    return input_error("the number of cells must be from 0 to ", ConstraintSet::max_cells, ", not ",
                       set.cells);
  }
  if (set.mines && (*set.mines < 0 || *set.mines > set.cells)) {
    return input_error(*set.mines, " mines cannot fit on ", set.cells, " cells");
  }
  PodVector<Index> last_named_by;
  last_named_by.assign(set.cells, -1);
  Index index = 0, mentions = 0;
  for (const auto& [cells, mines] : set.constraints) {
    if (mentions += (std::max<Index>)(std::ssize(cells), 1);
        mentions > ConstraintSet::max_mentions) {
      return input_error("the constraints may name at most ", ConstraintSet::max_mentions,
                         " cells in all");
    }
    if (mines < 0 || mines > std::ssize(cells)) {
      return input_error("constraint ", index, " puts ", mines, " mines on ", cells.size(),
                         " cells");
    }
    for (const int cell : cells) {
      if (cell < 0 || cell >= set.cells) {
        return input_error("constraint ", index, " names cell ", cell, ", but there are ",
                           set.cells, " cells, numbered from 0");
      }
      if (std::exchange(last_named_by[cell], index) == index) {
        return input_error("constraint ", index, " names cell ", cell, " twice");
      }
    }
    ++index;
  }
  return {};
}

class Simplified {
 public:
  /// What is left of a constraint.
  struct Rest {
    int cells, mines;
  };

  /// By cell.
  PodVector<Kind> kinds;
  /// By constraint.
  PodVector<Rest> rests;
  int certain_mines = 0;
  /// A constraint that cannot be met, or -1.
  int conflict = -1;

  /// `set` must outlive it. Precondition: it has no `constraint_error`.
  explicit Simplified(const ConstraintSet& set)
      : set_(set), constraints_on_(static_cast<std::size_t>(set.cells)) {
    kinds.assign(set.cells, Kind::unknown);
    for (const auto& [cells, mines] : set.constraints) {
      for (const int cell : cells) {
        constraints_on_.data()[cell].push_back(rests.size());
      }
      pending_.push_back(rests.size());
      rests.push_back({static_cast<int>(cells.size()), mines});
    }
    while (!pending_.empty() && conflict < 0) {
      apply_rule(pending_.pop_back());
    }
  }

  /// In ascending order.
  const std::vector<int>& constraints_on(int cell) const { return constraints_on_.data()[cell]; }
  const std::vector<int>& cells_of(int constraint) const {
    return set_.constraints.data()[constraint].cells;
  }

 private:
  void apply_rule(int constraint) {
    const Rest rest = rests[constraint];
    if (rest.mines < 0 || rest.mines > rest.cells) {
      conflict = constraint;
    } else if (rest.cells > 0 && (rest.mines == 0 || rest.mines == rest.cells)) {
      for (const int cell : cells_of(constraint)) {
        if (kinds[cell] == Kind::unknown) {
          settle(cell, rest.mines == 0 ? Kind::safe : Kind::mine);
        }
      }
    }
  }

  void settle(int cell, Kind kind) {
    const int mines = kind == Kind::mine ? 1 : 0;
    kinds[cell] = kind;
    certain_mines += mines;
    for (const int constraint : constraints_on(cell)) {
      --rests[constraint].cells;
      rests[constraint].mines -= mines;
      pending_.push_back(constraint);
    }
  }

  const ConstraintSet& set_;
  std::vector<std::vector<int>> constraints_on_;
  PodVector<int> pending_;
};

}  // namespace gridwit::mines::detail
