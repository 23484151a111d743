// The order in which a component's clues are eliminated, and the tree decomposition that it gives.
//
// Clues go from the highest rank down. When one goes, the table of partial layouts must remember
// a count for it and for every remaining clue that it is tied to. Those clues are its bag, and the
// table grows exponentially with the bag, so a tangled component is worth a search for an order.
#pragma once

#include <algorithm>
#include <bit>
#include <cfloat>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <gridwit/mines/detail/frontier/min_fill.hpp>
#include <gridwit/mines/detail/frontier/nibbles.hpp>
#include <gridwit/mines/detail/work.hpp>

namespace gridwit::mines::detail {

class TreeDecomposition {
 public:
  struct Bag {
    /// The index of the clue that goes here, and the shift of its slot in a `Nibbles`.
    int clue = 0, shift = 0;
    /// The ranks of the other clues, which are all lower.
    InplaceVector<int, slot_count - 1> others;
    /// The highest of those, whose bag takes this one's table.
    int parent = 0;
  };

  /// What `build` finds, by rank.
  PodVector<Bag> bags;

  /// Returns false if it finds no order whose bags fit a `Nibbles`.
  [[nodiscard]] bool build(const Component& part, Meter& meter) {
    int clues = part.clues.size();
    // The first order is the one in which the clues were found.
    ranks_.clear();
    for (int clue = 0; clue < clues; ++clue) {
      ranks_.push_back(clue);
    }
    // Searching for an order should cost less than following it. Three tries that are all
    // too wide end the search.
    double cost_of_try = 100.0 * clues;
    if (double best_cost = fill_bags(part); best_cost > cost_of_try) {
      Random random(static_cast<unsigned>(clues));
      PodVector<int> best = ranks_;
      for (int tries = 0; tries < max_tries && best_cost > cost_of_try * (1 + tries); ++tries) {
        double cost = MinFill(part, random).rank(ranks_, meter) ? fill_bags(part) : too_wide;
        if (cost < best_cost) {
          best_cost = cost;
          best = ranks_;
        } else if (best_cost == too_wide && (tries == 2 || meter.stopped())) {
          return false;
        }
      }
      ranks_ = best;
      fill_bags(part);
    }
    assign_slots();
    return true;
  }

  int shift_of(int clue) const { return bags[ranks_[clue]].shift; }

  /// The rank of the bag at which a group enters: that of the first of its clues to go.
  int entry_of(const Group& group) const {
    int entry = 0;
    for (int clue : group.clues) {
      entry = (std::max)(entry, ranks_[clue]);
    }
    return entry;
  }

 private:
  static constexpr int max_tries = 24;
  /// The cost of an order whose bags do not fit.
  static constexpr double too_wide = DBL_MAX;

  /// Returns false if the bag is full.
  bool add_to_bag(int rank, int other) {
    Bag& bag = bags[rank];
    if (other != rank && find_index(bag.others, other) < 0) {
      if (bag.others.size() == slot_count - 1) {
        return false;
      }
      bag.others.push_back(other);
      bag.parent = (std::max)(bag.parent, other);
    }
    return true;
  }

  /// Makes the bags for `ranks_`, and returns an estimate of the rows of all their tables.
  double fill_bags(const Component& part) {
    bags.assign(ranks_.size());
    for (int clue = 0; clue < ranks_.size(); ++clue) {
      bags[ranks_[clue]].clue = clue;
    }
    bool fits = true;
    for (const Group& group : part.groups) {
      int entry = entry_of(group);
      for (int clue : group.clues) {
        fits &= add_to_bag(entry, ranks_[clue]);
      }
    }
    double cost = 0;
    for (int rank = bags.size(); fits && rank-- > 0;) {
      double rows = 1;
      for (int other : bags[rank].others) {
        fits &= add_to_bag(bags[rank].parent, other);
        // A clue with room for several mines and several safe cells can have more counts.
        Clue clue = part.clues[bags[other].clue];
        rows *= clue.need > 1 && clue.cell_count - clue.need > 1 ? 2.5 : 1.8;
      }
      cost += rows;
    }
    return fits ? cost : too_wide;
  }

  /// Gives each clue the lowest slot that the others of its bag leave free. It keeps that slot in
  /// every bag that holds it, so that to join two rows is to add their counts.
  void assign_slots() {
    for (Bag& bag : bags) {
      Nibbles used = 0;
      for (int other : bag.others) {
        used |= slot_mask(bags[other].shift);
      }
      bag.shift = std::countr_one(used);
    }
  }

  /// By clue.
  PodVector<int> ranks_;
};

}  // namespace gridwit::mines::detail
