// Counts the fields that fit a set of constraints, as `FieldCounter` does for a board, and with the
// same circuits. It drives the other files of this folder.
#pragma once

#include <algorithm>
#include <cstdint>
#include <forward_list>
#include <gridwit/core/expected.hpp>
#include <gridwit/mines/detail/constraints/sweep_compiler.hpp>
#include <gridwit/mines/detail/frontier/belief_propagation.hpp>
#include <gridwit/mines/detail/frontier/frontier.hpp>
#include <gridwit/mines/detail/frontier/marginals.hpp>
#include <optional>
#include <vector>

namespace gridwit::mines::detail {

class ConstraintCounter {
 public:
  using Chances = std::optional<std::vector<double>>;

  /// Both must outlive it. Precondition: the set has no `constraint_error`.
  ConstraintCounter(const ConstraintSet& set, Meter& meter)
      : total_(set.mines), set_(set), meter_(meter) {}

  /// The chance for each cell, or nothing if the budget runs out. Call it once.
  /// Precondition: there is a total or a density.
  Expected<Chances> run(std::optional<double> density) {
    if (const int conflict = set_.conflict >= 0 ? set_.conflict : compile_all(); conflict >= 0) {
      return contradiction_at(conflict);
    }
    if (meter_.stopped()) {
      return Chances();
    }
    if (density) {
      for (Component* part : frontier_.components) {
        marginals_.set_by_odds(*part, odds_of(*density));
      }
      return chances(*density);
    }
    if (marginals_.count(frontier_, *total_ - set_.certain_mines, meter_) != BigFloat()) {
      return chances(marginals_.set_chances());
    }
    if (meter_.stopped()) {
      return Chances();
    }
    return input_error("no field with a total of ", *total_, *total_ == 1 ? " mine" : " mines",
                       " fits the constraints");
  }

 private:
  /// Returns a constraint that cannot be met, or -1.
  int compile_all() {
    frontier_.interior =
        static_cast<int>(std::count(set_.kinds.begin(), set_.kinds.end(), Kind::unknown));
    ClusterFinder finder(set_);
    Steps multiplications = 0;
    for (int first = 0; first < set_.rests.size() && !meter_.stopped(); ++first) {
      if (finder.is_new(first)) {
        Component& part = *frontier_.components.push_back(&storage_.emplace_front());
        if (const int conflict = compile(finder.find(first), part); conflict >= 0) {
          return conflict;
        }
        frontier_.interior -= part.cell_count;
        multiplications += part.circuit.multiplications;
      }
    }
    reserve_time(meter_, multiplications);
    return -1;
  }

  int compile(const Cluster& cluster, Component& part) {
    for (const Cluster::Cells& group : cluster.groups) {
      part.groups.push_back({group.cells, {}});
      part.cell_count += group.cells.size();
    }
    if (is_narrow(cluster)) {
      add_clues(cluster, part);
      if (const CellId conflict = compiler_.compile(part, meter_); conflict != no_cell) {
        return conflict - 1;
      }
    } else {
      part.clues.push_back({});  // Only to say that the first is no query.
    }
    return part.compiled || meter_.stopped() ? -1 : SweepCompiler(cluster, part, meter_).compile();
  }

  /// Whether it keeps to the bounds of the square grid, as hexagonal and wrapped boards do.
  static bool is_narrow(const Cluster& cluster) {
    return std::ranges::all_of(cluster.sums, [](const auto& sum) { return sum.cells <= 8; }) &&
           std::ranges::all_of(cluster.groups,
                               [](const auto& one) { return one.sums.size() <= 8; });
  }

  /// A clue's id is its constraint's index plus one, as zero is `no_cell`.
  static void add_clues(const Cluster& cluster, Component& part) {
    for (const Cluster::Sum& sum : cluster.sums) {
      part.clues.push_back({.id = sum.constraint + 1,
                            .cell_count = static_cast<std::uint8_t>(sum.cells),
                            .need = static_cast<std::int16_t>(sum.mines)});
    }
    for (int group = 0; group < part.groups.size(); ++group) {
      for (const int sum : cluster.group(group).sums) {
        part.groups[group].clues.push_back(sum);
      }
    }
  }

  Chances chances(double interior) const {
    std::vector<double> found;
    for (const Kind kind : set_.kinds) {
      found.push_back(kind == Kind::unknown ? interior : kind == Kind::mine ? 1 : 0);
    }
    for (const Component* part : frontier_.components) {
      for (const Group& group : part->groups) {
        for (const CellId cell : group.cells) {
          found.data()[cell] = group.chance;
        }
      }
    }
    return found;
  }

  std::optional<int> total_;
  Simplified set_;
  Meter& meter_;
  CircuitCompiler compiler_;
  std::forward_list<Component> storage_;
  Frontier frontier_;
  Marginals<BigFloat> marginals_;
};

}  // namespace gridwit::mines::detail
