// A connected component of constraints. It is a `Component` without the square grid's bounds: a
// constraint may have any number of cells, and a cell any number of constraints.
#pragma once

#include <gridwit/mines/detail/constraints/simplified.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <map>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

struct Cluster {
  struct Sum {
    /// Its index in the set.
    int constraint;
    int cells, mines;
    std::vector<int> groups{};
  };

  /// Cells under the same constraints. More than a `Group` holds are split into several.
  struct Cells {
    InplaceVector<CellId, 8> cells;
    std::vector<int> sums;
  };

  /// Breadth first. The lists in each are of indices into the other.
  std::vector<Sum> sums;
  std::vector<Cells> groups;

  const Sum& sum(int index) const { return sums.data()[index]; }
  const Cells& group(int index) const { return groups.data()[index]; }
};

class ClusterFinder {
 public:
  /// `set` must outlive it.
  explicit ClusterFinder(const Simplified& set) : set_(set) {
    indices_.assign(set.rests.size(), -1);
    grouped_.assign(set.kinds.size());
  }

  /// Whether a constraint has unknown cells, and is in no cluster yet.
  bool is_new(int constraint) const {
    return set_.rests[constraint].cells > 0 && indices_[constraint] < 0;
  }

  [[nodiscard]] Cluster find(int first) {
    Cluster cluster;
    std::map<std::vector<int>, int> latest_group;  // by its sums
    index_of(first, cluster);
    for (int next = 0; next < std::ssize(cluster.sums); ++next) {
      for (const int cell : set_.cells_of(cluster.sum(next).constraint)) {
        if (set_.kinds[cell] != Kind::unknown || std::exchange(grouped_[cell], true)) {
          continue;
        }
        std::vector<int> sums;
        for (const int constraint : set_.constraints_on(cell)) {
          sums.push_back(index_of(constraint, cluster));
        }
        int& group = latest_group.try_emplace(sums, -1).first->second;
        if (group < 0 || cluster.group(group).cells.size() == 8) {
          group = add_group(sums, cluster);
        }
        cluster.groups.data()[group].cells.push_back(cell);
      }
    }
    return cluster;
  }

 private:
  /// Adds the constraint to the cluster if it is not there yet.
  int index_of(int constraint, Cluster& cluster) {
    if (indices_[constraint] < 0) {
      indices_[constraint] = static_cast<int>(cluster.sums.size());
      cluster.sums.push_back(
          {constraint, set_.rests[constraint].cells, set_.rests[constraint].mines});
    }
    return indices_[constraint];
  }

  static int add_group(const std::vector<int>& sums, Cluster& cluster) {
    const auto group = static_cast<int>(cluster.groups.size());
    cluster.groups.push_back({{}, sums});
    for (const int sum : sums) {
      cluster.sums.data()[sum].groups.push_back(group);
    }
    return group;
  }

  const Simplified& set_;
  /// By constraint: its index in its cluster, or else -1.
  PodVector<int> indices_;
  /// By cell.
  PodVector<bool> grouped_;
};

}  // namespace gridwit::mines::detail
