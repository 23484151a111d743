// Finds the least states that fit a problem. This is the top of the solver:
//
//     for each interval of first states, from the bottom      (usually one, which holds them all)
//       for each case of redraws and gaps                     constraints/
//         plan the stages                                     planning/
//         run them, and check what they find forward          search/, lattice/ and sieve/
//
// When very many states fit, going by intervals makes the list the same whatever the method or the
// threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/constraints/first_states.hpp>
#include <gridwit/lcg/detail/constraints/redraw_cases.hpp>
#include <gridwit/lcg/detail/join/join.hpp>
#include <gridwit/lcg/detail/planning/planner.hpp>
#include <gridwit/lcg/detail/search/correlation.hpp>
#include <gridwit/lcg/detail/search/execution.hpp>
#include <gridwit/lcg/solution.hpp>
#include <gridwit/lcg/solve_options.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// Sorts the states from index `from` on, and drops the repeats among them.
inline void sort_distinct(std::vector<State>& states, std::size_t from = 0) {
  State* const begin = states.data() + from;
  State* const end = states.data() + states.size();
  std::sort(begin, end);
  states.resize(static_cast<std::size_t>(std::unique(begin, end) - states.data()));
}

class Search {
 public:
  /// Both must outlive it.
  Search(const Problem& problem, const SolveOptions& options)
      : problem_(&problem),
        options_(&options),
        first_states_(first_states(problem)),
        budget_(options.limits, reporter()) {}

  /// Lets it pass over the first states that fail `constraint`. It may still list some of them.
  void assume(Constraint constraint) { assumed_ = std::move(constraint); }

  /// Searches, given that about `expected` states fit.
  [[nodiscard]] Coverage run(double expected) {
    // The first interval should hold somewhat more than is wanted.
    const double wanted = 1.5 * static_cast<double>(options_->max_solutions) + 64;
    const double width = first_states_.size() * wanted / expected;
    for (const Interval piece : first_states_) {
      if (const Coverage coverage = sweep(piece, width); coverage != Coverage::complete) {
        states_.resize((std::min)(states_.size(), options_->max_solutions));
        return coverage;
      }
    }
    return Coverage::complete;
  }

  /// Ascending.
  [[nodiscard]] const std::vector<State>& states() const noexcept { return states_; }
  /// The method of the first plan. If none was needed, the values ruled everything out by
  /// themselves.
  [[nodiscard]] Method method() const noexcept { return method_.value_or(Method::algebra); }
  [[nodiscard]] std::uint64_t work() const noexcept { return budget_.spent(); }

 private:
  enum class Outcome { finished, overflowed, stopped };

  static constexpr double worth_a_join = 3e7;

  /// Goes up through `piece` in intervals, the first of which is `width` wide. They widen as they
  /// go. One that holds too many states is taken again in narrower ones.
  Coverage sweep(Interval piece, double width) {
    constexpr double factor = 16;
    std::optional<State> overflow_end;  // The last state of the last interval that overflowed.
    for (State next = piece.low;;) {
      const bool to_the_end = width >= static_cast<double>(piece.high - next);
      const Interval interval{next, to_the_end ? piece.high : next + static_cast<State>(width)};
      const std::size_t before = states_.size();
      const Outcome outcome = search(interval);
      if (outcome == Outcome::overflowed) {
        states_.resize(before);
        overflow_end = interval.high;
        width = interval.size() / factor;
        continue;
      }
      if (outcome == Outcome::stopped) {
        return Coverage::stopped;
      }
      if (states_.size() > options_->max_solutions) {
        return Coverage::too_many;
      }
      if (interval.high == piece.high) {
        return Coverage::complete;
      }
      next = interval.high + 1;
      if (!overflow_end || *overflow_end < next) {
        width = interval.size() * (states_.size() == before ? factor : 2);
      }
    }
  }

  /// Adds to the list the states of `interval` that fit.
  Outcome search(Interval interval) {
    const Recurrence& step = problem_->generator().recurrence;
    std::span observations(observations_of(*problem_));
    Case start = starting_in(*problem_, IntervalSet(interval));
    if (assumed_) {
      start.add(*assumed_);
    }
    const auto anchor = choose_anchor(observations, step, start);
    if (anchor) {
      start = Case(step.modulus());
      start.accept(observations[*anchor]);
      observations = observations.subspan(*anchor + 1);
    }
    const RedrawCases cases(std::move(start), observations, step);
    ForwardCheck check(*problem_, interval,
                       options_->stop_at_first ? 0 : 3 * options_->max_solutions + 1024, anchor);

    const std::size_t before = states_.size();
    const double done_before = done_.get();
    const double weight = interval.size() / first_states_.size();
    const bool finished = cases.for_each([&](const Case& each, double share) {
      return !each.possible() || plan_and_run(each.constraints(), check, weight * share);
    });
    sort_distinct(states_, before);
    if (options_->stop_at_first && !states_.empty()) {
      budget_.stop();
      return Outcome::stopped;
    }
    if (finished) {
      return Outcome::finished;
    }
    done_.set(done_before);
    return budget_.stopped() ? Outcome::stopped : Outcome::overflowed;
  }

  /// Returns whether it came to the end. `weight` is the fraction of the whole search that it is.
  bool plan_and_run(const Constraints& constraints, ForwardCheck& check, double weight) {
    const Planner planner(problem_->generator().modulus(), options_->method, budget_);
    const Plan plan = planner.plan(constraints);
    if (const auto index = planner.constraint_to_split(constraints, plan.cost)) {
      const IntervalSet& pieces = constraints[*index].allowed();
      const double weight_of_one = weight / static_cast<double>(pieces.piece_count());
      for (const Interval piece : pieces) {
        if (!plan_and_run(with_piece(constraints, *index, piece), check, weight_of_one)) {
          return false;
        }
      }
      return true;
    }
    method_ = method_.value_or(plan.method);
    if (weight > 0 && plan.cost > 20 * Correlation::cost && !std::exchange(has_guessed_, true) &&
        !guess_first(constraints, check, plan.cost)) {
      return false;
    }
    if (plan.cost > worth_a_join) {
      if (Join join(constraints, plan); join.cost() < plan.cost) {
        if (const auto finished = join.run(*options_, budget_, check, states_, done_, weight)) {
          return *finished;
        }
      }
    }
    return Execution(plan, *options_, check).run(budget_, states_, done_, weight);
  }

  /// Ahead of a long search, tries the low bits that are likeliest. Returns whether to go on, which
  /// is of no use if that has found a state and the search would take far more time than is left.
  bool guess_first(Constraints constraints, ForwardCheck& check, double cost) {
    const Correlation correlation(constraints);
    const std::size_t before = states_.size(), known = constraints.size();
    for (const State low :
         correlation.is_promising() ? correlation.guesses(budget_) : std::vector<State>()) {
      constraints.erase(constraints.begin() + static_cast<std::ptrdiff_t>(known),
                        constraints.end());
      constraints.emplace_back(Recurrence::identity(Modulus::power_of_two(Correlation::low_bits)),
                               IntervalSet(Interval{low, low}));
      if (states_.size() == before && !plan_and_run(constraints, check, 0)) {
        return false;
      }
    }
    if (const auto left = budget_.time_left();
        states_.size() > before && left && Seconds(cost * 1e-9) > 10 * *left) {
      budget_.stop();
    }
    return !budget_.stopped();
  }

  // The steps in all are not known beforehand, so they are worked out from the part that is done.
  [[nodiscard]] OnProgress reporter() const {
    if (!options_->on_progress) {
      return {};
    }
    return [this](Progress progress) {
      if (const double part = (std::min)(done_.get(), 1.0); part > 0) {
        const double total = static_cast<double>(progress.done) / part;
        progress.total = static_cast<std::uint64_t>((std::min)(total, 0x1p63));
      }
      options_->on_progress(progress);
    };
  }

  const Problem* problem_;
  const SolveOptions* options_;
  IntervalSet first_states_;
  std::optional<Constraint> assumed_;
  FractionDone done_;
  Budget budget_;
  std::vector<State> states_;
  std::optional<Method> method_;
  bool has_guessed_ = false;
};

}  // namespace gridwit::lcg::detail
