// The order in which a component's clues are eliminated: a tree decomposition.
//
// Clues go from the highest rank down. When one goes, the table of partial layouts must remember
// a sum for it and for every remaining clue that it is tied to. Those clues are its bag, and the
// table grows exponentially with the bag, so a tangled component is worth a search for an order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/frontier/budget.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <limits>
#include <numeric>
#include <queue>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

/// A table's key has four bits for each clue of the bag.
inline constexpr std::uint32_t max_bag = 16;

/// Orders clues greedily: next goes the one that ties the fewest others together afresh.
class FewestNewTies {
 public:
  explicit FewestNewTies(const Component& component) : ties_(component.clues.size()) {
    for (const Group& group : component.groups) {
      for (const std::uint32_t clue : group.clues) {
        for (const std::uint32_t other : group.clues) {
          tie(clue, other);
        }
      }
    }
    pinned_ = component.clues[0].need == Clue::question;
  }

  /// The rank of each clue, or nothing if the budget ran out or every bag left is too large.
  [[nodiscard]] std::vector<std::uint32_t> ranks(Random& random, Budget& budget) && {
    auto remaining = static_cast<std::uint32_t>(ties_.size());
    std::vector<std::uint32_t> ranks(remaining);
    scores_.resize(remaining);
    for (std::uint32_t clue = 0; clue < remaining; ++clue) {
      rescore(clue, random);
    }
    while (!queue_.empty()) {
      const auto [score, clue] = queue_.top();
      queue_.pop();
      if (score != scores_[clue]) {
        continue;
      }
      const std::size_t ties = ties_[clue].size();
      if (ties >= max_bag || !budget.spend(100 + 8 * ties * ties * ties)) {
        return {};
      }
      ranks[clue] = --remaining;
      eliminate(clue, random);
    }
    return ranks;
  }

 private:
  [[nodiscard]] bool are_tied(std::uint32_t clue, std::uint32_t other) const {
    return std::find(ties_[clue].begin(), ties_[clue].end(), other) != ties_[clue].end();
  }

  void tie(std::uint32_t clue, std::uint32_t other) {
    if (clue != other && !are_tied(clue, other)) {
      ties_[clue].push_back(other);
    }
  }

  void rescore(std::uint32_t clue, Random& random) {
    if (pinned_ && clue == 0) {
      return;
    }
    double new_ties = ties_[clue].size() < max_bag ? 0 : max_bag * max_bag;
    for (const std::uint32_t one : ties_[clue]) {
      for (const std::uint32_t other : ties_[clue]) {
        new_ties += one < other && !are_tied(one, other) ? 1 : 0;
      }
    }
    scores_[clue] = new_ties * (1 + random.unit() / 2) + random.unit();
    queue_.emplace(scores_[clue], clue);
  }

  void eliminate(std::uint32_t clue, Random& random) {
    scores_[clue] = -1;
    for (const std::uint32_t one : ties_[clue]) {
      std::erase(ties_[one], clue);
      for (const std::uint32_t other : ties_[clue]) {
        tie(one, other);
      }
    }
    for (const std::uint32_t one : ties_[clue]) {
      rescore(one, random);
    }
  }

  using Scored = std::pair<double, std::uint32_t>;

  std::vector<std::vector<std::uint32_t>> ties_;
  std::vector<double> scores_;
  std::priority_queue<Scored, std::vector<Scored>, std::greater<>> queue_;
  bool pinned_ = false;  // a question keeps rank 0
};

class Plan {
 public:
  struct Step {
    /// The index of the clue that goes.
    std::uint32_t clue = 0;
    /// The ranks of the other clues in the bag, all lower.
    std::array<std::uint32_t, max_bag - 1> others{};
    std::uint32_t other_count = 0;
    /// The rank that takes this step's table.
    std::uint32_t parent = 0;
    /// The position in a key of this clue's four bits.
    unsigned shift = 0;

    [[nodiscard]] std::span<const std::uint32_t> bag() const noexcept {
      return {others.data(), other_count};
    }
  };

  /// Returns false if no order was found whose bags fit in a key.
  bool make(const Component& component, Budget& budget) {
    ranks_.resize(component.clues.size());
    std::iota(ranks_.begin(), ranks_.end(), 0U);
    double best_cost = fill_bags(component);
    // Searching for an order should cost less than following it.
    const double cost_of_search = 100.0 * static_cast<double>(ranks_.size());
    if (best_cost > cost_of_search) {
      Random random(ranks_.size());
      std::vector<std::uint32_t> best = ranks_;
      for (int tries = 0; tries < max_tries && best_cost > cost_of_search * (1 + tries); ++tries) {
        ranks_ = FewestNewTies(component).ranks(random, budget);
        const double cost = ranks_.empty() ? too_wide : fill_bags(component);
        if (cost < best_cost) {
          best_cost = cost;
          best = ranks_;
        } else if (best_cost == too_wide && (tries == 2 || budget.exhausted())) {
          return false;
        }
      }
      ranks_ = best;
      fill_bags(component);
    }
    assign_shifts();
    return true;
  }

  [[nodiscard]] const std::vector<Step>& steps() const noexcept { return steps_; }
  [[nodiscard]] std::uint32_t rank_of(std::uint32_t clue) const noexcept { return ranks_[clue]; }

  /// The step at which a group enters: the first that takes one of its clues.
  [[nodiscard]] std::uint32_t entry_of(const Group& group) const noexcept {
    std::uint32_t entry = 0;
    for (const std::uint32_t clue : group.clues) {
      entry = std::max(entry, ranks_[clue]);
    }
    return entry;
  }

 private:
  static constexpr int max_tries = 24;
  static constexpr double too_wide = std::numeric_limits<double>::infinity();

  /// Returns false if the bag is full.
  bool add_to_bag(std::uint32_t rank, std::uint32_t other) noexcept {
    Step& step = steps_[rank];
    if (other == rank ||
        std::find(step.bag().begin(), step.bag().end(), other) != step.bag().end()) {
      return true;
    }
    if (step.other_count == step.others.size()) {
      return false;
    }
    step.others[step.other_count++] = other;
    step.parent = std::max(step.parent, other);
    return true;
  }

  /// Returns a guess at the rows of all the tables.
  double fill_bags(const Component& component) {
    steps_.assign(ranks_.size(), {});
    bool fits = true;
    for (std::uint32_t clue = 0; clue < ranks_.size(); ++clue) {
      steps_[ranks_[clue]].clue = clue;
    }
    for (const Group& group : component.groups) {
      const std::uint32_t entry = entry_of(group);
      for (const std::uint32_t clue : group.clues) {
        fits &= add_to_bag(entry, ranks_[clue]);
      }
    }
    double cost = 0;
    for (std::size_t rank = steps_.size(); fits && rank-- > 0;) {
      double rows = 1;
      for (const std::uint32_t other : steps_[rank].bag()) {
        fits &= add_to_bag(steps_[rank].parent, other);
        const Clue& clue = component.clues[steps_[other].clue];
        rows *= std::min<int>(clue.need, clue.cell_count - clue.need) > 1 ? 2.5 : 1.8;
      }
      cost += rows;
    }
    return fits ? cost : too_wide;
  }

  // A clue keeps one place in the key through every bag that holds it, so joining is adding.
  void assign_shifts() noexcept {
    for (Step& step : steps_) {
      std::uint64_t used = 0;
      for (const std::uint32_t other : step.bag()) {
        used |= std::uint64_t{0xF} << steps_[other].shift;
      }
      step.shift = static_cast<unsigned>(std::countr_one(used));
    }
  }

  std::vector<std::uint32_t> ranks_;
  std::vector<Step> steps_;
};

}  // namespace gridwit::mines::detail
