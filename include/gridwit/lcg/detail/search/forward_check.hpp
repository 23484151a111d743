// The last word on a candidate. Constraints only narrow the search; a state is listed once the
// generator, run forward from it, gives all that was seen.
#pragma once

#include <atomic>
#include <cassert>
#include <cstddef>
#include <gridwit/lcg/detail/constraints/anchor.hpp>
#include <gridwit/lcg/problem.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

/// Threads may share one.
class ForwardCheck {
 public:
  /// Lists the first states in `wanted`, until there are over `capacity`. Candidates are first
  /// states or, with an anchor, states just before that observation. The problem must outlive it.
  ForwardCheck(const Problem& problem, Interval wanted, std::size_t capacity,
               std::optional<std::size_t> anchor)
      : problem_(&problem), wanted_(wanted), capacity_(capacity), anchor_(anchor) {
    if (anchor) {
      back_ = problem.generator().recurrence.inverse();
      assert(back_);
    }
  }

  /// Adds to `states` what `candidate` leads to. Returns whether there is room to go on.
  bool offer(State candidate, std::vector<State>& states) {
    if (!anchor_) {
      return offer_first_state(candidate, states);
    }
    const std::span observations(observations_of(*problem_));
    State after = candidate;
    observations[*anchor_].sampler.next_rank(after);
    if (!run_through(after, observations.subspan(*anchor_ + 1), problem_->generator().recurrence)) {
      return true;
    }
    for (const State first :
         states_leading_to(candidate, observations.first(*anchor_ + 1), *back_)) {
      if (!offer_first_state(first, states)) {
        return false;
      }
    }
    return true;
  }

 private:
  bool offer_first_state(State state, std::vector<State>& states) {
    if (state < wanted_.low || state > wanted_.high || !problem_->fits(state)) {
      return true;
    }
    states.push_back(state);
    // Several cases may find the same state, so the count can pass the size of a small interval.
    return ++listed_ <= capacity_ || wanted_.span() < capacity_;
  }

  const Problem* problem_;
  Interval wanted_;
  std::size_t capacity_;
  std::optional<std::size_t> anchor_;
  std::optional<Recurrence> back_;
  std::atomic<std::size_t> listed_ = 0;
};

}  // namespace gridwit::lcg::detail
