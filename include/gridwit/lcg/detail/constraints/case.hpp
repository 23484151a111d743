// Gathers the constraints of observations, one draw after another.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/constraints/information.hpp>
#include <gridwit/lcg/detail/constraints/preimage.hpp>
#include <gridwit/lcg/detail/draws/observation.hpp>
#include <utility>

namespace gridwit::lcg::detail {

/// The constraints of the observations so far, under one assumption of where the redraws fell
/// and how long the gaps were.
class Case {
 public:
  explicit Case(Modulus modulus) : to_current_(Recurrence::identity(modulus)) {}

  /// Each allows something, and none allows everything.
  [[nodiscard]] const Constraints& constraints() const noexcept { return constraints_; }
  [[nodiscard]] const Information& information() const noexcept { return information_; }
  /// False if it was given a constraint that allows nothing.
  [[nodiscard]] bool possible() const noexcept { return possible_; }
  /// Whether further observations are better left to the forward check.
  [[nodiscard]] bool full() const noexcept { return constraints_.size() >= max_constraints; }
  /// log2 of about how many states pass.
  [[nodiscard]] double log_states() const { return information_.log_states(to_current_.modulus()); }

  GRIDWIT_NOINLINE void add(Constraint constraint) {
    if (constraint.allowed().empty()) {
      possible_ = false;
    } else if (!constraint.allowed().covers(constraint.divisor())) {
      information_.add(constraint, std::exchange(doubt_, 0));
      constraints_.push_back(std::move(constraint));
    }
  }

  /// The generator moves on by `steps`.
  void skip(const Recurrence& steps) { to_current_ = to_current_.then(steps); }

  /// For estimates: the generator may have moved on by up to `slack` steps more, so the next
  /// constraint says that much less.
  void doubt(std::uint64_t slack) { doubt_ += std::log2(static_cast<double>(slack) + 1); }

  /// The constraints of which one holds if the next state is rejected.
  [[nodiscard]] Constraints ways_to_redraw(const Sampler& sampler) const {
    return redraw_constraints(sampler, to_current_.then(sampler.step));
  }

  /// The next state is accepted, and gives the observed value.
  void accept(const Observation& observation) {
    const Sampler& sampler = observation.sampler;
    const bool seen = !observation.ranks.covers(sampler.ranks);
    skip(sampler.step);
    if (seen) {
      add(first_step_constraint(sampler, to_current_, observation.ranks));
    }
    if (sampler.steps() == 2) {
      skip(sampler.step);
      if (seen) {
        add(second_step_constraint(sampler, to_current_, observation.ranks));
      }
    }
  }

 private:
  static constexpr std::size_t max_constraints = 2048;

  Recurrence to_current_;  // From the unknown state to the one that the observations have come to.
  Constraints constraints_;
  Information information_;
  double doubt_ = 0;
  bool possible_ = true;
};

}  // namespace gridwit::lcg::detail
