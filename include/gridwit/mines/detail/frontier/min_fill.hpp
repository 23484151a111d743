// The min-fill heuristic for an elimination order.
//
// Two clues are neighbours in a graph if they share a cell. Eliminating a clue joins all its
// neighbours to each other, and the edges that this adds are its fill-in. Next goes the clue with
// the least, give or take some noise, so that each try finds another order.
#pragma once

#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <gridwit/mines/detail/frontier/nibbles.hpp>
#include <gridwit/mines/detail/ranked.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <vector>

namespace gridwit::mines::detail {

class MinFill {
 public:
  /// `random` must outlive it.
  MinFill(const Component& part, Random& random)
      : graph_(static_cast<unsigned>(part.clues.size())),
        random_(random),
        has_query_(part.has_query()) {
    for (const Group& group : part.groups) {
      connect(group.clues);
    }
  }

  /// Ranks the clues, the first to go the highest. Call it once. Returns false if the budget runs
  /// out, or if every clue that is left has too many neighbours for a `Nibbles`.
  [[nodiscard]] bool rank(PodVector<int>& ranks, Meter& meter) {
    int remaining = static_cast<int>(graph_.size());
    ranks.assign(remaining);
    keys_.assign(remaining);
    beside_.assign(remaining);
    for (int clue = 0; clue < remaining; ++clue) {
      rescore(clue);
    }
    while (!queue_.empty()) {
      auto [key, clue] = queue_.pop();
      if (key == keys_[clue]) {
        int degree = edges(clue).size();
        if (degree >= slot_count || !spend(meter, 100 + 8 * degree * degree * degree)) {
          return false;
        }
        ranks[clue] = --remaining;
        eliminate(clue);
      }
    }
    return true;
  }

 private:
  /// The neighbours of a clue.
  PodVector<int>& edges(int clue) { return graph_.data()[clue]; }
  bool has_edge(int clue, int other) { return find_index(edges(clue), other) >= 0; }

  /// Joins these clues to each other.
  void connect(const auto& clues) {
    for (int clue : clues) {
      for (int other : clues) {
        if (clue != other && !has_edge(clue, other)) {
          edges(clue).push_back(other);
        }
      }
    }
  }

  /// A clue whose bag would not fit counts as worse than any other.
  int fill_in(int clue) {
    int degree = edges(clue).size(), ends = degree * (degree - 1);
    if (degree >= slot_count) {
      return slot_count * slot_count;
    }
    for (int one : edges(clue)) {
      beside_[one] = 1;
    }
    for (int one : edges(clue)) {
      for (int other : edges(one)) {
        ends -= beside_[other];
      }
    }
    for (int one : edges(clue)) {
      beside_[one] = 0;
    }
    return ends / 2;
  }

  void rescore(int clue) {
    if (has_query_ && clue == 0) {
      return;  // a query is never eliminated, and keeps rank 0
    }
    double noisy_fill = fill_in(clue) * (1 + random_.unit() / 2);
    keys_[clue] = ~key_of(noisy_fill + random_.unit());  // inverted, for the least to come first
    queue_.push({keys_[clue], clue});
  }

  void eliminate(int clue) {
    keys_[clue] = 0;
    for (int other : edges(clue)) {
      edges(other).erase(clue);
    }
    connect(edges(clue));
    for (int other : edges(clue)) {
      rescore(other);
    }
  }

  std::vector<PodVector<int>> graph_;
  Random& random_;
  bool has_query_;
  MaxHeap queue_;
  /// Each clue's latest key. An entry of the queue with any other is stale.
  PodVector<std::uint64_t> keys_;
  /// By clue: 1 on the neighbours of the one whose fill-in is being counted.
  PodVector<int> beside_;
};

}  // namespace gridwit::mines::detail
