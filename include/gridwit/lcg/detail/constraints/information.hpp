// Estimates how many states a list of constraints leaves, by counting bits.
//
// A constraint of density p gives -log2(p) bits, but only about x mod its period. So the count goes
// from short periods to long, and bits that are left over at one period are lost at the next. Thus
// 99 values of the lowest bit of a 31-bit state still leave 2^30 states.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridwit/lcg/detail/constraints/constraint.hpp>
#include <vector>

namespace gridwit::lcg::detail {

/// Takes the constraints to be independent, and true of some state.
class Information {
 public:
  /// `doubt` is log2 of the number of places at which the constraint might apply.
  void add(const Constraint& constraint, double doubt = 0) {
    add(Level{constraint.period(), (std::max)(-std::log2(constraint.density()) - doubt, 0.0)});
  }

  void add(const Information& more) {
    for (const Level level : more.levels_) {
      add(level);
    }
  }

  /// The constraints depend only on the state mod this.
  [[nodiscard]] Modulus period() const {
    Modulus common(1);
    for (const Level& level : levels_) {
      common = lcm(common, level.period);
    }
    return common;
  }

  /// log2 of the number of residues of `modulus` that fit by chance. Below zero, there are bits to
  /// spare. `modulus` is a multiple of `period()`.
  [[nodiscard]] double log_states(Modulus modulus) const {
    Modulus reached(1);
    double states = 0;
    const auto widen_to = [&](Modulus wider) {
      if (wider != reached) {
        states = (std::max)(states, 0.0) + std::log2((wider / reached).as_double());
        reached = wider;
      }
    };
    for (const Level& level : levels_) {
      widen_to(lcm(reached, level.period));
      states -= level.bits;
    }
    widen_to(modulus);
    return states;
  }

  /// The number of residues of `modulus` that fit, counting the true one.
  [[nodiscard]] double states(Modulus modulus) const {
    return (std::max)(1.0, std::exp2(log_states(modulus)));
  }

 private:
  /// What all the constraints of one period give.
  struct Level {
    Modulus period;
    double bits;

    friend auto operator<=>(const Level&, const Level&) = default;
  };

  void add(Level more) {
    for (Level& level : levels_) {
      if (level.period == more.period) {
        level.bits += more.bits;
        return;
      }
    }
    levels_.push_back(more);
    sort_ascending(levels_);
  }

  std::vector<Level> levels_;  // Ascending by period.
};

}  // namespace gridwit::lcg::detail
