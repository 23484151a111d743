// The order in which a sweep takes a cluster's groups. A constraint is open from its first group to
// its last, and the sweep's rows multiply with each that is open. So the order grows outwards from
// one constraint, each time closing the open one that has the fewest groups left.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <gridwit/mines/detail/constraints/cluster.hpp>
#include <gridwit/mines/detail/work.hpp>
#include <utility>

namespace gridwit::mines::detail {

class SweepOrder {
 public:
  PodVector<int> groups;
  /// A guess at the rows of all its steps.
  double cost = 0;

  /// The longer a constraint has been open, the sooner it is closed, by `urgency` groups for each
  /// constraint that opened after it. With much of that the order is breadth first.
  SweepOrder(const Cluster& cluster, int start, double urgency, Meter& meter) {
    PodVector<bool> taken;
    taken.assign(std::ssize(cluster.groups));
    left_.assign(std::ssize(cluster.sums), unopened);
    open(cluster, start);
    while (!open_.empty() && spend(meter, 50 * Steps{open_.size()})) {
      const int sum = most_urgent(urgency);
      for (const int group : cluster.sum(sum).groups) {
        if (!std::exchange(taken[group], true)) {
          take(cluster, group);
        }
      }
    }
  }

 private:
  static constexpr int unopened = -1;

  void open(const Cluster& cluster, int sum) {
    left_[sum] = static_cast<int>(cluster.sum(sum).groups.size());
    open_.push_back(sum);
  }

  int most_urgent(double urgency) const {
    int best = 0;
    for (int place = 1; place < open_.size(); ++place) {
      if (left_[open_[place]] + urgency * (place - best) < left_[open_[best]]) {
        best = place;
      }
    }
    return open_[best];
  }

  void take(const Cluster& cluster, int group) {
    groups.push_back(group);
    for (const int sum : cluster.group(group).sums) {
      if (left_[sum] == unopened) {
        open(cluster, sum);
      }
      if (--left_[sum] == 0) {
        open_.erase(sum);
      }
    }
    cost += std::pow(1.5, (std::min)(open_.size(), 1000));
  }

  /// By constraint: its groups that are still to come.
  PodVector<int> left_;
  /// The oldest first.
  PodVector<int> open_;
};

/// The cheapest of a few orders. It is cut short if the meter stops.
inline PodVector<int> best_sweep_order(const Cluster& cluster, Meter& meter) {
  constexpr int starts = 4;
  const int last = static_cast<int>(cluster.sums.size()) - 1;
  PodVector<int> best;
  double least = DBL_MAX;
  for (int start = 0; start < starts; ++start) {
    for (const double urgency : {0.0, 0.25, 100.0}) {
      SweepOrder order(cluster, last - last / (starts - 1) * start, urgency, meter);
      if (order.cost < least) {
        least = order.cost;
        best = std::move(order.groups);
      }
    }
  }
  return best;
}

}  // namespace gridwit::mines::detail
