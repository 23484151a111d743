// Finds the least states that fit a problem. Usually that is all of them, in one pass. When very
// many fit, it takes the states a stretch at a time from the bottom, so that the list is the same
// whatever the method or the threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <gridwit/lcg/detail/anchor.hpp>
#include <gridwit/lcg/detail/execution.hpp>
#include <gridwit/lcg/detail/seeded_states.hpp>
#include <gridwit/lcg/found.hpp>
#include <gridwit/lcg/solve_options.hpp>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class Search {
 public:
  /// Both must outlive it.
  Search(const Problem& problem, const SolveOptions& options)
      : problem_(&problem),
        options_(&options),
        first_states_(first_states(problem)),
        watch_(options.limits, reporter()) {}

  /// Searches, given that about `expected` states fit.
  [[nodiscard]] Coverage run(double expected) {
    // The first stretch should hold somewhat more than is wanted.
    const double wanted = 1.5 * static_cast<double>(options_->max_solutions) + 64;
    const double width = first_states_.size() * wanted / expected;
    for (const Interval piece : first_states_) {
      if (const Coverage coverage = sweep(piece, width); coverage != Coverage::complete) {
        states_.resize(std::min(states_.size(), options_->max_solutions));
        return coverage;
      }
    }
    return Coverage::complete;
  }

  /// Ascending.
  [[nodiscard]] const std::vector<State>& states() const noexcept { return states_; }
  [[nodiscard]] Method method() const noexcept { return method_.value_or(Method::algebra); }
  [[nodiscard]] std::uint64_t work() const noexcept { return watch_.done(); }

 private:
  enum class Pass { finished, crowded, stopped };

  // Stretches widen as they go, and narrow when one proves too crowded to hold.
  Coverage sweep(Interval piece, double width) {
    constexpr double factor = 16;
    std::optional<State> crowded_until;
    for (State next = piece.low;;) {
      const bool to_the_end = width >= static_cast<double>(piece.high - next);
      const Interval stretch{next, to_the_end ? piece.high : next + static_cast<State>(width)};
      const std::size_t before = states_.size();
      const Pass pass = search(stretch);
      if (pass == Pass::crowded) {
        states_.resize(before);
        crowded_until = stretch.high;
        width = stretch.size() / factor;
        continue;
      }
      if (pass == Pass::stopped) {
        return Coverage::stopped;
      }
      if (states_.size() > options_->max_solutions) {
        return Coverage::too_many;
      }
      if (stretch.high == piece.high) {
        return Coverage::complete;
      }
      next = stretch.high + 1;
      if (crowded_until < next) {
        width = stretch.size() * (states_.size() == before ? factor : 2);
      }
    }
  }

  /// Adds to the list the states of `stretch` that fit.
  Pass search(Interval stretch) {
    const std::size_t before = states_.size();
    // A stretch that would list more than this is given up, and taken again in smaller ones.
    const std::size_t room = 3 * options_->max_solutions + 1024;
    const bool may_crowd = stretch.span() >= room;
    std::mutex listing;
    const Execution::Offer offer = [&](State state) {
      if (state < stretch.low || state > stretch.high || !problem_->fits(state)) {
        return true;
      }
      const std::lock_guard lock(listing);
      states_.push_back(state);
      return !may_crowd || states_.size() - before <= room;
    };
    const double progress = progress_;
    const bool finished = offer_candidates(stretch, offer);
    const auto added = states_.begin() + static_cast<std::ptrdiff_t>(before);
    std::sort(added, states_.end());
    states_.erase(std::unique(added, states_.end()), states_.end());
    if (finished) {
      return Pass::finished;
    }
    progress_ = progress;
    return watch_.stopped() ? Pass::stopped : Pass::crowded;
  }

  /// Offers every state of `stretch` that fits, among others. Returns whether it came to the end.
  bool offer_candidates(Interval stretch, const Execution::Offer& offer) {
    const std::span observations(observations_of(*problem_));
    const Case start = starting_in(*problem_, Intervals(stretch));
    const double weight = stretch.size() / first_states_.size();
    const auto anchor = choose_anchor(*problem_, start);
    if (!anchor) {
      return try_cases(Cases(start, observations), weight, offer);
    }
    const Recurrence back = problem_->generator().recurrence.inverse().value();
    const auto later = observations.subspan(*anchor + 1);
    Case anchored(back.modulus());
    anchored.accept(observations[*anchor]);
    return try_cases(Cases(anchored, later), weight, [&](State state) {
      State after = state;
      observations[*anchor].sampler.next_rank(after);
      if (!explains(after, later)) {
        return true;
      }
      const auto firsts = states_leading_to(state, observations.first(*anchor + 1), back);
      return std::all_of(firsts.begin(), firsts.end(), std::cref(offer));
    });
  }

  bool try_cases(const Cases& cases, double weight, const Execution::Offer& offer) {
    return try_case(cases.usual(), weight, offer) &&
           cases.for_each_other([&](const Case& other) { return try_case(other, 0, offer); });
  }

  bool try_case(const Case& each, double weight, const Execution::Offer& offer) {
    return !each.possible() || try_clues(each.clues(), weight, offer);
  }

  bool try_clues(const std::vector<Clue>& clues, double weight, const Execution::Offer& offer) {
    const Planner planner(problem_->generator().modulus(), options_->method, watch_);
    Plan plan = planner.plan(clues);
    if (const auto parts = planner.split(clues, plan.cost); !parts.empty()) {
      return std::all_of(parts.begin(), parts.end(), [&](const std::vector<Clue>& part) {
        return try_clues(part, weight / static_cast<double>(parts.size()), offer);
      });
    }
    method_ = method_.value_or(plan.method);
    return Execution(std::move(plan), *options_, watch_, offer).run(progress_, weight);
  }

  // The steps in all are not known beforehand, so they are worked out from the part that is done.
  [[nodiscard]] OnProgress reporter() const {
    if (!options_->on_progress) {
      return {};
    }
    return [this](Progress progress) {
      if (const double part = std::min(progress_.load(), 1.0); part > 0) {
        const double total = static_cast<double>(progress.done) / part;
        progress.total = static_cast<std::uint64_t>(std::min(total, 0x1p63));
      }
      options_->on_progress(progress);
    };
  }

  const Problem* problem_;
  const SolveOptions* options_;
  Intervals first_states_;
  std::atomic<double> progress_ = 0;
  gridwit::detail::Watch watch_;
  std::vector<State> states_;
  std::optional<Method> method_;
};

}  // namespace gridwit::lcg::detail
