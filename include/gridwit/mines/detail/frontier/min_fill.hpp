// The min-fill heuristic for an elimination order.
//
// Two clues are neighbours in a graph if they share a cell. Eliminating a clue joins all its
// neighbours to each other, and the edges that this adds are its fill-in. Next goes the clue with
// the least, give or take some noise, so that each try finds another order.
#pragma once

#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <gridwit/mines/detail/frontier/packed_counts.hpp>
#include <gridwit/mines/detail/ranked.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <vector>

namespace gridwit::mines::detail {

class MinFill {
 public:
  /// `random` must outlive it.
  MinFill(const Component& component, Random& random)
      : graph_(static_cast<std::size_t>(component.clues.size())),
        random_(random),
        has_query_(component.has_query()) {
    for (const Group& group : component.groups) {
      connect(group.clues.begin(), group.clues.end());
    }
  }

  /// Ranks the clues, the first to go the highest. Call it once. Returns false if the budget runs
  /// out, or if every clue that is left has too many neighbours for a `PackedCounts`.
  [[nodiscard]] bool rank(PodVector<int>& ranks, Meter& meter) {
    int remaining = static_cast<int>(graph_.size());
    ranks.assign(remaining);
    keys_.assign(remaining);
    for (int clue = 0; clue < remaining; ++clue) {
      rescore(clue);
    }
    while (!queue_.empty()) {
      const auto [key, clue] = queue_.pop();
      if (key != keys_[clue]) {
        continue;
      }
      const int degree = neighbours(clue).size();
      if (degree >= slot_count || !spend(meter, 100 + 8 * degree * degree * degree)) {
        return false;
      }
      ranks[clue] = --remaining;
      eliminate(clue);
    }
    return true;
  }

 private:
  PodVector<int>& neighbours(int clue) { return graph_.data()[clue]; }
  bool has_edge(int clue, int other) { return find_index(neighbours(clue), other) >= 0; }

  /// Joins these clues to each other.
  void connect(const int* first, const int* last) {
    for (const int* clue = first; clue != last; ++clue) {
      for (const int* other = first; other != last; ++other) {
        if (clue != other && !has_edge(*clue, *other)) {
          neighbours(*clue).push_back(*other);
        }
      }
    }
  }

  void rescore(int clue) {
    if (has_query_ && clue == 0) {
      return;  // a query is never eliminated, and keeps rank 0
    }
    int fill = neighbours(clue).size() < slot_count ? 0 : slot_count * slot_count;
    for (const int one : neighbours(clue)) {
      for (const int other : neighbours(clue)) {
        fill += one < other && !has_edge(one, other) ? 1 : 0;
      }
    }
    const double noisy_fill = fill * (1 + random_.unit() / 2);
    keys_[clue] = ~key_of(noisy_fill + random_.unit());  // inverted, for the least to come first
    queue_.push({keys_[clue], clue});
  }

  void eliminate(int clue) {
    const PodVector<int>& others = neighbours(clue);
    keys_[clue] = 0;
    for (const int other : others) {
      neighbours(other).erase(clue);
    }
    connect(others.begin(), others.end());
    for (const int other : others) {
      rescore(other);
    }
  }

  std::vector<PodVector<int>> graph_;
  Random& random_;
  bool has_query_;
  MaxHeap queue_;
  /// Each clue's latest key. An entry of the queue with any other is stale.
  PodVector<std::uint64_t> keys_;
};

}  // namespace gridwit::mines::detail
