// Chooses the stages of a search. A state's remainder by a divisor of the modulus follows a
// recurrence of its own, so it can be found first and then lifted to the whole state, as in Hensel
// lifting. That pays when constraints bear on the low bits, or turn into narrow inequalities once
// the low bits are given.
//
// For example, Java's nextInt(100) is (state >> 17) mod 100. As 4 divides 100, each value gives two
// bits about the state mod 2^19. So one stage finds those 19 bits, and a second the other 29.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/planning/stage_planner.hpp>
#include <optional>
#include <utility>

namespace gridwit::lcg::detail {

/// The moduli at which it may pay to end a stage. Each divides the next.
struct LiftingPoints {
  /// With the state known mod this, the constraints on remainders become narrow inequalities.
  Modulus remainders = Modulus(1);
  /// This also settles every constraint whose period is not the whole one.
  Modulus short_periods = Modulus(1);
  /// The period of all the constraints together. Above it, every state fits alike.
  Modulus period = Modulus(1);

  explicit LiftingPoints(const Constraints& constraints) {
    for (const Constraint& constraint : constraints) {
      period = lcm(period, constraint.period());
      if (constraint.takes_remainder()) {
        const Modulus shared = gcd(constraint.divisor(), constraint.modulus());
        remainders = lcm(remainders, shared / gcd(shared, constraint.map().multiplier()));
      }
    }
    short_periods = remainders;
    for (const Constraint& constraint : constraints) {
      if (constraint.period() != period) {
        short_periods = lcm(short_periods, constraint.period());
      }
    }
  }
};

/// `constraints`, with that at `index` narrowed to one of its pieces.
[[nodiscard]] inline Constraints with_piece(Constraints constraints, std::size_t index,
                                            Interval piece) {
  Constraint& narrowed = constraints[index];
  narrowed = Constraint(narrowed.map(), narrowed.divisor(), IntervalSet(piece));
  return constraints;
}

class Planner {
 public:
  /// Plans searches among the residues of `modulus`, by `method` wherever it can be used.
  /// The budget must outlive it.
  Planner(Modulus modulus, std::optional<Method> method, Budget& budget)
      : modulus_(modulus), method_(method), budget_(&budget) {}

  /// The cheapest search for the residues that pass `constraints`. It tries stopping at both of the
  /// lower lifting points, then at each, and then at neither.
  [[nodiscard]] Plan plan(const Constraints& constraints) const {
    constexpr double not_worth_bettering = 30'000;
    const LiftingPoints points(constraints);
    const auto [remainders, short_periods, period] = points;
    const bool may_lift = !method_ || method_ == Method::lifting;
    const bool has_first = may_lift && remainders != Modulus(1) && remainders != period;
    const bool has_second = may_lift && short_periods != remainders && short_periods != period;
    const bool must_lift = method_ && (has_first || has_second);

    Plan best;
    for (const Stops stops : {Stops{true, true}, {true, false}, {false, true}, {false, false}}) {
      if ((stops.at_remainders && !has_first) || (stops.at_short_periods && !has_second) ||
          (!stops.any() && (must_lift || settles_low_part(best)))) {
        continue;
      }
      const bool first_try = best.stages.empty();
      Plan other =
          plan_with(constraints, points, stops, first_try ? cost::unbounded : best.cost / 2);
      if (first_try || other.cost < best.cost) {
        best = std::move(other);
      }
      if (best.cost <= not_worth_bettering) {
        break;
      }
    }
    return best;
  }

  /// A constraint such as "3 or 200" makes a wide inequality, while each of its pieces makes a
  /// narrow one. Returns the index of the most scattered constraint, if a search for each of its
  /// pieces looks cheaper than `whole_cost`.
  [[nodiscard]] std::optional<std::size_t> constraint_to_split(const Constraints& constraints,
                                                               double whole_cost) const {
    constexpr double worth_trying = 3e6;
    if (whole_cost < worth_trying || budget_->stopped()) {
      return std::nullopt;
    }
    std::size_t best = 0;
    double best_gain = 1;
    for (std::size_t i = 0; i < constraints.size(); ++i) {
      if (const double gain = gain_from_splitting(constraints[i]); gain > best_gain) {
        best = i;
        best_gain = gain;
      }
    }
    if (best_gain == 1) {
      return std::nullopt;
    }
    const IntervalSet& allowed = constraints[best].allowed();
    const double cost_of_one = plan(with_piece(constraints, best, *allowed.begin())).cost;
    const bool pays = cost_of_one * static_cast<double>(allowed.piece_count()) < whole_cost;
    return pays ? std::optional(best) : std::nullopt;
  }

 private:
  /// Which of the lower lifting points end a stage.
  struct Stops {
    bool at_remainders;
    bool at_short_periods;

    [[nodiscard]] bool any() const noexcept { return at_remainders || at_short_periods; }
  };

  /// Such a first stage is never worth leaving out. Without it, values that say the same few bits
  /// again and again would be priced as if each said more.
  [[nodiscard]] static bool settles_low_part(const Plan& plan) {
    return plan.stages.size() > 1 && plan.stages[0].results < 2 &&
           plan.stages[0].cost < plan.cost / 4;
  }

  /// How many times narrower the pieces are in all than the one range around them.
  [[nodiscard]] static double gain_from_splitting(const Constraint& constraint) {
    constexpr std::size_t most_pieces = 64;
    const IntervalSet& allowed = constraint.allowed();
    if (allowed.piece_count() == 1 || allowed.piece_count() > most_pieces) {
      return 1;
    }
    const std::uint64_t span = constraint.takes_remainder()
                                   ? largest(constraint.divisor())
                                   : allowed.cyclic_hull(constraint.modulus()).span;
    return (static_cast<double>(span) + 1) / allowed.size();
  }

  [[nodiscard]] Plan plan_with(const Constraints& constraints, const LiftingPoints& points,
                               Stops stops, double max_effort) const {
    Plan plan;
    const auto add_stage = [&](Modulus reached) {
      // A stage is run once for each result of the one before.
      const StagePlan* before = plan.stages.empty() ? nullptr : &plan.stages.back();
      const StagePlanner stage(constraints, before != nullptr ? before->reached : Modulus(1),
                               reached, before != nullptr ? before->results : 1, method_);
      plan.stages.push_back(stage.plan(max_effort, *budget_));
      plan.cost += plan.stages.back().cost;
    };
    if (stops.at_remainders) {
      add_stage(points.remainders);
    }
    if (stops.at_short_periods) {
      add_stage(points.short_periods);
    }
    add_stage(points.period);
    if (points.period != modulus_) {
      add_stage(modulus_);
    }
    plan.method = stops.any() ? Method::lifting : plan.stages[0].method;
    return plan;
  }

  Modulus modulus_;
  std::optional<Method> method_;
  Budget* budget_;
};

}  // namespace gridwit::lcg::detail
