// Takes the place of a plan whose last stage would search a hard lattice for each of very many low
// parts, as for Java's `nextInt(n)` with a small odd n. lists.hpp and matcher.hpp have the method.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/lcg/detail/join/matcher.hpp>
#include <gridwit/lcg/detail/planning/cost.hpp>
#include <gridwit/lcg/detail/planning/plan.hpp>
#include <gridwit/lcg/detail/search/forward_check.hpp>
#include <gridwit/lcg/solve_options.hpp>
#include <optional>
#include <vector>

namespace gridwit::lcg::detail {

class Join {
 public:
  /// `constraints` must outlive it.
  Join(const Constraints& constraints, const Plan& plan)
      : constraints_(constraints),
        known_(plan.stages.back().known),
        reached_(plan.stages.back().reached) {
    const Modulus modulus = reached_ / known_;
    if (plan.stages.size() != 2 || !reached_.is_power_of_two() || known_.bits() > 20 ||
        modulus.bits() > 32) {
      return;
    }
    constexpr double widest = 0.4;  // A wider one, once widened by the misses, would pass all.
    std::vector<Inequality> usable;
    std::vector<double> densities;
    for (const Constraint& constraint : constraints) {
      if (const auto each = Inequality::implied_by(constraint, known_);
          each && each->modulus() == modulus && each->density() < widest) {
        usable.push_back(*each);
        densities.push_back(each->density());
      }
    }
    for (const std::size_t index : ascending_order(densities)) {
      if (inequalities_.size() < Matcher::max_axes) {
        inequalities_.push_back(usable[index]);
      }
    }
    choose_dimension(plan.stages[0].results);
  }

  /// In the unit of cost.hpp. It is unbounded where a join cannot be used.
  [[nodiscard]] double cost() const noexcept { return cost_; }

  /// As `Execution::run`. Nothing if its lists turn out too long, so that the plan must be run
  /// after all.
  [[nodiscard]] std::optional<bool> run(const SolveOptions& options,
                                        gridwit::detail::Budget& budget, ForwardCheck& check,
                                        std::vector<State>& states, FractionDone& done,
                                        double weight) {
    Meter meter(budget);
    const JoinLists lists(lows(), std::span(inequalities_).first(dimension_), meter);
    if (!meter.charge() || !lists.complete) {
      return meter.stopped() ? std::optional(false) : std::nullopt;
    }
    // The lattice's own axes have little left to say, so they go last.
    std::rotate(inequalities_.begin(),
                inequalities_.begin() + static_cast<std::ptrdiff_t>(dimension_),
                inequalities_.end());
    const Matcher matcher(lists.anchors, inequalities_, options.kernel);
    std::vector<std::vector<State>> found_by(static_cast<std::size_t>(options.threads));
    std::atomic<bool> halt = false;
    const auto take_slice = [&](int thread) {
      Meter own(budget, {.halt = &halt});
      const auto visit = [&](State low, std::uint64_t z) {
        const State state = reached_.reduce(low + (z << known_.bits()));
        return !passes(constraints_, state) ||
               check.offer(state, found_by[static_cast<std::size_t>(thread)]);
      };
      if (!matcher.run(lists.offsets, {static_cast<std::uint64_t>(thread), found_by.size()}, own,
                       visit, done, weight)) {
        halt = true;
      }
      own.charge();
    };
    gridwit::detail::run_in_parallel(options.threads, take_slice, &budget);
    for (const std::vector<State>& found : found_by) {
      states.insert(states.end(), found.begin(), found.end());
    }
    return !halt;
  }

 private:
  [[nodiscard]] static bool passes(const Constraints& constraints, State state) {
    return std::ranges::all_of(constraints,
                               [state](const Constraint& each) { return each.holds(state); });
  }

  [[nodiscard]] std::vector<State> lows() const {
    Constraints parts;
    for (const Constraint& constraint : constraints_) {
      if (const auto part = constraint.projected(known_)) {
        parts.push_back(*part);
      }
    }
    std::vector<State> found;
    for (State low = 0; low <= largest(known_); ++low) {
      if (passes(parts, low)) {
        found.push_back(low);
      }
    }
    return found;
  }

  /// Each axis of the lattice shrinks the box, but makes the misses larger beside it. The
  /// factors in the widening and the cost are fitted to searches for Java's `nextInt`.
  void choose_dimension(double lows) {
    const double all = (reached_ / known_).as_double();
    double pairs_passing = lows * all, points = all;
    for (const Inequality& each : inequalities_) {
      pairs_passing *= each.density() + 2.0 / Matcher::buckets;
    }
    for (std::size_t n = 1; n < inequalities_.size(); ++n) {
      const double density = inequalities_[n - 1].density(), dimension = static_cast<double>(n);
      points *= density;
      const double widening = 1 + 0.75 * std::sqrt(dimension) / std::pow(points, 1 / dimension);
      const double offsets = points * std::pow(widening, dimension),
                   blocks = offsets / BitBlock::size + 1;
      // A level of the tree has about 2 / density slabs, of which an anchor meets three.
      const double blocks_met = std::pow(blocks, std::log(3) / std::log(2 / density));
      const double cost = lows * (400 + 40 * blocks_met) + 80 * offsets +
                          cost::candidate * (pairs_passing + known_.as_double());
      if (n > 1 && widening * density < 0.9 && 2 * offsets < JoinLists::max_offsets &&
          cost < cost_) {
        dimension_ = n;
        cost_ = cost;
      }
    }
  }

  const Constraints& constraints_;
  Modulus known_, reached_;
  /// The narrowest first. The first `dimension_` of them make the lattice.
  std::vector<Inequality> inequalities_;
  std::size_t dimension_ = 0;
  double cost_ = cost::unbounded;
};

}  // namespace gridwit::lcg::detail
