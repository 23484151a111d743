// Runs one stage of a plan, which extends a state's remainder by `known` to its remainder by
// `reached`:
//
//     enumeration --progressions--> sieve --survivors--> exact check of each constraint
//
// With a lattice of one inequality this is plain stepping, and with the trivial one it is a scan.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/lattice/batch_enumeration.hpp>
#include <gridwit/lcg/detail/planning/plan.hpp>
#include <gridwit/lcg/detail/sieve/sieve.hpp>
#include <optional>

namespace gridwit::lcg::detail {

class Stage {
 public:
  /// The plan must outlive it.
  Stage(const StagePlan& plan, Kernel kernel)
      : plan_(&plan),
        kernel_(kernel),
        dispatch_(kernel),
        stride_(state_at(0, plan.lattice.stride())),
        sieve_(plan.sieved, stride_, kernel) {
    for (const Constraint& constraint : plan.checked) {
      const bool slow = constraint.drift(stride_) < largest(constraint.modulus()) / chunk;
      if (slow && !constraint.takes_remainder()) {
        slow_constraints_.push_back(constraint);
      }
    }
  }

  /// What one thread keeps from one call to the next.
  using Workspace = std::optional<BatchEnumeration>;

  /// Calls `found` with each remainder by `reached` that extends `low`, passes the constraints and
  /// falls to this slice. Stops, and returns false, if `found` or the meter does.
  template <std::predicate<State> Found>
  bool extend(State low, Slice slice, Meter& meter, Workspace& workspace,
              const Found& found) const {
    if (plan_->in_batches) {
      BatchEnumeration& batches =
          workspace ? *workspace : workspace.emplace(plan_->lattice, kernel_);
      for (const std::uint64_t z : batches.run(low, slice, meter)) {
        if (passes(state_at(low, z)) && !found(state_at(low, z))) {
          return false;
        }
      }
      return meter.spend(1);
    }
    Indices survivors;
    Enumeration enumeration(plan_->lattice, low, slice, meter, dispatch_);
    while (const auto of_z = enumeration.next()) {
      if (!scan({state_at(low, of_z->first), of_z->span}, survivors, meter, found)) {
        return false;
      }
    }
    return meter.spend(1);
  }

 private:
  /// A progression is taken this many states at a time.
  static constexpr std::uint64_t chunk = 128 * BitBlock::size;

  /// low + known * z, where `known` may be 2^64.
  [[nodiscard]] State state_at(State low, std::uint64_t z) const {
    return low + z * largest(plan_->known) + z;
  }

  /// The state that is `index` strides on from `first`.
  [[nodiscard]] State state_after(State first, std::uint64_t index) const {
    return plan_->reached.multiply(index, stride_, first);
  }

  template <std::predicate<State> Found>
  bool scan(Progression rest, Indices& survivors, Meter& meter, const Found& found) const {
    for (;;) {
      // Takes one chunk, or else passes over as much as is sure to fail, if that is more.
      const std::uint64_t failing = rest.span < chunk ? 0 : failing_span(rest.first);
      const bool passed_over = failing >= chunk - 1;
      const std::uint64_t span = (std::min)(rest.span, passed_over ? failing : chunk - 1);
      if (!passed_over && !scan_chunk({rest.first, span}, survivors, meter, found)) {
        return false;
      }
      if (!meter.spend((std::min)(span, chunk) / BitBlock::size + 1)) {
        return false;
      }
      if (span == rest.span) {
        return true;
      }
      rest = {state_after(rest.first, span + 1), rest.span - span - 1};
    }
  }

  template <std::predicate<State> Found>
  bool scan_chunk(Progression states, Indices& survivors, Meter& meter, const Found& found) const {
    auto count = static_cast<std::size_t>(states.span + 1);
    const bool sieved = count >= Sieve::min_states && !sieve_.empty();
    if (sieved) {
      sieve_.sift(states.first, count, survivors);
      count = survivors.size();
    }
    for (std::size_t i = 0; i < count; ++i) {
      const State state = state_after(states.first, sieved ? survivors[i] : i);
      if (!meter.spend(1) || (passes(state) && !found(state))) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool passes(State state) const {
    for (const Constraint& constraint : plan_->checked) {
      if (!constraint.holds(state)) {
        return false;
      }
    }
    return true;
  }

  /// For how many strides from `first` the states all fail some constraint. With a small multiplier
  /// that can be very many.
  [[nodiscard]] std::uint64_t failing_span(State first) const {
    std::uint64_t span = 0;
    for (const Constraint& constraint : slow_constraints_) {
      span = (std::max)(span, constraint.failing_span(first, stride_));
    }
    return span;
  }

  const StagePlan* plan_;
  Kernel kernel_;
  Enumeration::Dispatcher dispatch_;
  std::uint64_t stride_;  // What each step along a progression adds to the state.
  Sieve sieve_;
  Constraints slow_constraints_;  // Their y takes more than a chunk to go round once.
};

}  // namespace gridwit::lcg::detail
