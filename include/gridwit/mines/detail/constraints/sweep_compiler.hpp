// Compiles a cluster that is too wide for `CircuitCompiler`, such as one on a board of three
// dimensions, by a sweep over its groups (the transfer-matrix method). After each group there is a
// row for each distinct list of the mines that the open constraints have so far:
//
//     a + b = 1       after a:  [0] 1       after b:  [1] 1 * x       after c:  [] x + x * x
//     b + c = 1                 [1] x                 [0] x * 1
#pragma once

#include <cstddef>
#include <gridwit/mines/detail/constraints/sweep_order.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class SweepCompiler {
 public:
  /// All three must outlive it. Precondition: `part` has the groups of `cluster`, in their order.
  SweepCompiler(const Cluster& cluster, Component& part, Meter& meter)
      : cluster_(cluster), part_(part), meter_(meter) {
    for (const Cluster::Sum& sum : cluster.sums) {
      tallies_.push_back({sum.mines, sum.cells});
    }
  }

  /// Sets `part.compiled`, unless the budget runs out or there is no layout. Returns the index in
  /// the set of a constraint that cannot be met, or -1.
  [[nodiscard]] int compile() {
    part_.circuit.clear();
    rows_.push_back({{}, no_node});
    for (const int group : best_sweep_order(cluster_, meter_)) {
      add_group(group);
      if (meter_.stopped()) {
        return -1;
      }
      if (rows_.empty()) {
        return cluster_.sum(cluster_.group(group).sums[0]).constraint;
      }
    }
    part_.root_id = rows_[0].second;
    part_.compiled = !meter_.stopped();
    return -1;
  }

 private:
  /// A count for each slot. It is a string for the sake of its hash function.
  using Counts = std::u32string;
  using Row = std::pair<Counts, NodeId>;

  struct Tally {
    int need;
    int cells_left;
    /// Its place in a row while it is open.
    std::size_t slot = SIZE_MAX;
  };

  void add_group(int index) {
    Circuit& circuit = part_.circuit;
    Group& group = part_.groups[index];
    const std::vector<int>& sums = cluster_.group(index).sums;
    group.first_leaf = circuit.node_count();
    for (int mines = 0; mines <= group.cells.size(); ++mines) {
      circuit.add_node({mines, mines});
    }
    for (const int sum : sums) {
      cover(tallies_[sum], group.cells.size());
    }
    std::unordered_map<Counts, NodeId> nodes;
    Counts counts;
    for (const auto& [before, node] : std::exchange(rows_, {})) {
      for (int mines = 0; mines <= group.cells.size() && !meter_.stopped(); ++mines) {
        (counts = before).resize(slots_);
        if (add_mines(sums, mines, counts)) {
          add_to_row(counts, node, group.first_leaf + mines, nodes);
        }
        spend(meter_, 20 + 2 * std::ssize(counts) + circuit.cost() - charged_);
        charged_ = circuit.cost();
      }
    }
    circuit.seal();
    spend(meter_, circuit.cost() - charged_);
    charged_ = circuit.cost();
    for (const int sum : sums) {
      if (tallies_[sum].cells_left == 0) {
        free_slots_.push_back(tallies_[sum].slot);
      }
    }
  }

  void cover(Tally& tally, int cells) {
    if (tally.slot == SIZE_MAX) {
      tally.slot = free_slots_.empty() ? slots_++ : free_slots_.pop_back();
    }
    tally.cells_left -= cells;
  }

  /// Returns false if that leaves a constraint with too many mines or too few.
  bool add_mines(const std::vector<int>& sums, int mines, Counts& counts) const {
    for (const int sum : sums) {
      const auto [need, cells_left, slot] = tallies_[sum];
      const int count = static_cast<int>(counts[slot]) + mines;
      if (count > need || count + cells_left < need) {
        return false;
      }
      counts[slot] = cells_left == 0 ? 0 : static_cast<char32_t>(count);
    }
    return true;
  }

  /// The rows of the first group are its leaves, as nothing comes before it.
  void add_to_row(const Counts& counts, NodeId before, NodeId leaf,
                  std::unordered_map<Counts, NodeId>& nodes) {
    const auto [row, is_new] = nodes.try_emplace(counts, leaf);
    if (is_new) {
      row->second = before == no_node ? leaf : part_.circuit.add_node();
      rows_.emplace_back(*row);
      // Two steps' rows are in memory at once, so only a new record for them is charged in full.
      const Steps bytes = std::ssize(rows_) * 3 * (64 + 4 * std::ssize(counts));
      spend(meter_, 200 + 8 * (std::max)(bytes - most_bytes_, Steps{0}));
      most_bytes_ = (std::max)(most_bytes_, bytes);
    }
    if (before != no_node) {
      part_.circuit.add({row->second, before, leaf});
    }
  }

  const Cluster& cluster_;
  Component& part_;
  Meter& meter_;
  /// By constraint.
  PodVector<Tally> tallies_;
  /// In the order in which they were made, so that rounding does not depend on the hash table.
  std::vector<Row> rows_;
  std::size_t slots_ = 0;
  PodVector<std::size_t> free_slots_;
  Steps charged_ = 0, most_bytes_ = 0;
};

}  // namespace gridwit::mines::detail
