// How many steps until some values come. A likely outcome is scanned for, and for a rare one the
// solver lists every state that gives it, of which the nearest are then picked.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/ahead/cycle.hpp>
#include <gridwit/lcg/detail/ahead/odometer.hpp>
#include <gridwit/lcg/detail/ahead/step_sieve.hpp>
#include <gridwit/lcg/detail/least_kept.hpp>
#include <gridwit/lcg/solve.hpp>
#include <numeric>
#include <optional>
#include <vector>

namespace gridwit::lcg {

struct Occurrence {
  /// Steps from the given state.
  std::uint64_t advances = 0;
  /// The state then, from which the values come next.
  State state = 0;

  friend constexpr bool operator==(const Occurrence&, const Occurrence&) = default;
};

struct Occurrences {
  /// The first ones, ascending, with none missing between them.
  std::vector<Occurrence> list{};
  /// False if a limit ended the search. If true, a list that is short has all there are, within
  /// 2^64 - 1 steps.
  bool complete = true;
  /// `scan`, or else that by which the states were listed.
  Method method = Method::scan;
};

struct WhenOptions {
  /// How many to find, from 1 to `SolveOptions::max_solutions_limit`.
  std::size_t count = 1;
  /// As for `solve`. Only a listing of states uses the threads.
  int threads = 1;
  Limits limits{};
  Kernel kernel = best_kernel();
};

namespace detail {

class Lookahead {
 public:
  /// Both must outlive it.
  Lookahead(const Problem& problem, State state, const WhenOptions& options)
      : problem_(problem),
        options_(options),
        step_(problem.generator().recurrence),
        print_(std::endian::native == std::endian::little
                   ? best_fingerprint(observations_of(problem), step_)
                   : std::nullopt),
        slack_(slack_of(problem)),
        budget_(options.limits),
        at_{0, step_.modulus().reduce(state)} {}

  [[nodiscard]] Occurrences run() {
    const Cycle cycle(step_, at_.state);
    const double whole_cycle = static_cast<double>(cycle.span()) + 1 + Cycle::longest_lead_in;
    const double listing_cost =
        cost_of_a_solve + estimate(problem_).states * Odometer(step_, at_.state).cost();
    const double worth_scanning = (std::min)(listing_cost / step_cost(), whole_cycle);
    scan((std::min)(cost_before_doubt / step_cost(), worth_scanning));
    const auto has_gone_round = [&] { return static_cast<double>(at_.advances) >= whole_cycle; };
    if (is_wanted() && (has_gone_round() || !is_impossible_on(cycle))) {
      scan(worth_scanning);
      if (is_wanted() && !has_gone_round()) {
        list_states();
      }
      repeat(cycle);
    }
    found_.complete = found_.list.size() == options_.count || !budget_.stopped();
    return found_;
  }

 private:
  // In the unit of cost.hpp. Beside a scan that costs `cost_before_doubt`, it costs little to ask
  // whether the values can come at all.
  static constexpr double cost_of_sifting = 0.1, cost_of_a_solve = 1e5, cost_before_doubt = 2e7;

  /// The most steps that it takes to check one place, beyond those of the values themselves.
  [[nodiscard]] static std::uint64_t slack_of(const Problem& problem) {
    std::uint64_t slack = 0;
    for (const Observation& observation : observations_of(problem)) {
      slack += observation.slack;
    }
    return slack;
  }

  [[nodiscard]] double step_cost() const {
    const double check = cost::candidate * static_cast<double>(1 + slack_);
    return print_ ? cost_of_sifting + print_->density * check : check;
  }

  [[nodiscard]] bool is_wanted() const {
    return found_.list.size() < options_.count && !budget_.stopped();
  }

  [[nodiscard]] SolveOptions solve_options() const {
    return {.max_solutions = 1,
            .threads = options_.threads,
            .limits = budget_.rest(),
            .kernel = options_.kernel};
  }

  /// Values such as two even ones in a row may look likely, and yet never come.
  [[nodiscard]] bool is_impossible_on(const Cycle& cycle) const {
    constexpr std::uint64_t little_work = 2'000'000;
    SolveOptions brief = solve_options();
    brief.limits.work = (std::min)(little_work, brief.limits.work.value_or(little_work));
    const double expected = estimate(problem_).states;
    return std::ranges::all_of(cycle.remainders(), [&](const Constraint& remainder) {
      Search search(problem_, brief);
      search.assume(remainder);
      return search.run(expected) == Coverage::complete && search.states().empty();
    });
  }

  /// Goes on until at least `end` steps from the start.
  void scan(double end) {
    const std::optional<StepSieve> sieve =
        print_ ? std::optional(StepSieve(*print_, step_, options_.kernel)) : std::nullopt;
    std::vector<Recurrence> jumps(1, Recurrence::identity(step_.modulus()));
    while (jumps.size() <= StepSieve::block) {
      jumps.push_back(jumps.back().then(step_));
    }
    Indices places(StepSieve::block);
    std::iota(places.begin(), places.end(), std::size_t{0});
    Meter meter(budget_);
    for (; static_cast<double>(at_.advances) < end && is_wanted(); meter.spend(2)) {
      if (sieve) {
        sieve->sift(at_.state, places);
      }
      for (std::size_t i = 0; i < places.size() && is_wanted(); ++i, meter.spend(1 + slack_)) {
        if (const State state = jumps[places[i]](at_.state); problem_.fits(state)) {
          found_.list.push_back({at_.advances + places[i], state});
        }
      }
      at_ = {at_.advances + StepSieve::block, jumps.back()(at_.state)};
    }
    meter.charge();
  }

  /// Adds those of the next cycle.
  void list_states() {
    const Odometer odometer(step_, at_.state);
    LeastKept nearest(options_.count - found_.list.size());
    const auto measure = [&](const Stream& stream) {
      const bool in_time = odometer.is_quick() || budget_.spend(0);
      if (const auto steps = in_time ? odometer.steps_to(stream.state()) : std::nullopt) {
        nearest.offer(*steps);
      }
      return false;
    };
    Found listing;
    const auto out_of_reach = gridwit::detail::error_from(
        [&] { listing = solve(Problem(problem_).where(measure), solve_options()); });
    if (out_of_reach && found_.list.empty()) {
      gridwit::detail::raise(*out_of_reach);
    }
    found_.method = out_of_reach ? Method::scan : listing.method;
    if (out_of_reach || !listing.complete() || budget_.stopped()) {
      budget_.stop();  // A nearer one may not have been listed yet.
      return;
    }
    for (const std::uint64_t steps : nearest.numbers()) {
      if (steps <= ~at_.advances) {
        found_.list.push_back({at_.advances + steps, step_.jump(steps)(at_.state)});
      }
    }
  }

  /// Precondition: if more are wanted, the list has all of its last cycle.
  void repeat(const Cycle& cycle) {
    std::vector<Occurrence>& list = found_.list;
    std::size_t next = list.size();
    while (next > 0 && list.back().advances - list[next - 1].advances <= cycle.span() &&
           is_wanted() && cycle.comes_again(list[next - 1].state)) {
      --next;
    }
    for (; next < list.size() && is_wanted() && cycle.span() < ~list[next].advances; ++next) {
      list.push_back({list[next].advances + cycle.span() + 1, list[next].state});
    }
  }

  const Problem& problem_;
  const WhenOptions& options_;
  Recurrence step_;
  std::optional<Fingerprint> print_;
  std::uint64_t slack_;
  Budget budget_;
  /// Where the scan has come to.
  Occurrence at_;
  Occurrences found_;
};

}  // namespace detail

/// The first places, from `state` on, at which the generator would next give all that `problem`
/// describes. Throws `InputError` if an option is out of range, and where `distance` would if it
/// has found none by then.
[[nodiscard]] inline Occurrences when(const Problem& problem, State state,
                                      const WhenOptions& options = {}) {
  detail::check(SolveOptions{.max_solutions = options.count, .threads = options.threads});
  return detail::Lookahead(problem, state, options).run();
}

}  // namespace gridwit::lcg
