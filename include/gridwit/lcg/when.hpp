// How many steps until some values come. A likely outcome is scanned for, and for a rare one the
// solver lists every state that gives it, of which the nearest are then picked.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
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
        budget_(options.limits),
        at_{0, step_.modulus().reduce(state)} {}

  [[nodiscard]] Occurrences run() {
    const auto print = std::endian::native == std::endian::little
                           ? best_fingerprint(observations_of(problem_), step_)
                           : std::nullopt;
    const double step_cost = print ? 0.1 + print->density * cost::candidate : cost::candidate;
    const double listing_cost = 1e5 + estimate(problem_).states * Odometer(step_, at_.state).cost();
    // A multiplier without an inverse leads into its cycle within 64 steps.
    const double whole_cycle = step_.modulus().as_double() + 64;
    const double worth_scanning = (std::min)(listing_cost / step_cost, whole_cycle);
    scan(print, (std::min)(cost_before_doubt / step_cost, worth_scanning));
    if (is_wanted() && !is_impossible()) {
      scan(print, worth_scanning);
      if (is_wanted() && static_cast<double>(at_.advances) >= whole_cycle) {
        repeat_cycles();
      } else if (is_wanted()) {
        list_states();
      }
    }
    found_.complete = found_.list.size() == options_.count || !budget_.stopped();
    return found_;
  }

 private:
  /// Beside a scan of this cost, it costs little to ask whether the values can come at all.
  static constexpr double cost_before_doubt = 2e7;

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
  [[nodiscard]] bool is_impossible() const {
    constexpr std::uint64_t little_work = 2'000'000;
    SolveOptions brief = solve_options();
    brief.limits.work = little_work;
    const Found any = solve(problem_, brief);
    return any.complete() && any.solutions.empty();
  }

  /// Goes on until at least `end` steps from the start.
  void scan(const std::optional<Fingerprint>& print, double end) {
    const std::optional<StepSieve> sieve =
        print ? std::optional(StepSieve(*print, step_, options_.kernel)) : std::nullopt;
    std::vector<Recurrence> jumps(1, Recurrence::identity(step_.modulus()));
    while (jumps.size() <= StepSieve::block) {
      jumps.push_back(jumps.back().then(step_));
    }
    Indices places(StepSieve::block);
    std::iota(places.begin(), places.end(), std::size_t{0});
    Meter meter(budget_);
    for (; static_cast<double>(at_.advances) < end && is_wanted(); meter.spend(2 + places.size())) {
      if (sieve) {
        sieve->sift(at_.state, places);
      }
      for (const std::size_t place : places) {
        if (const State state = jumps[place](at_.state);
            found_.list.size() < options_.count && problem_.fits(state)) {
          found_.list.push_back({at_.advances + place, state});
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
    const Found listing = solve(Problem(problem_).where([&](const Stream& stream) {
      if (const auto steps = odometer.steps_to(stream.state())) {
        nearest.offer(*steps);
      }
      return false;
    }),
                                solve_options());
    found_.method = listing.method;
    if (!listing.complete()) {
      budget_.stop();  // A nearer one may not have been listed yet.
      return;
    }
    for (const std::uint64_t steps : nearest.numbers()) {
      if (steps <= ~at_.advances) {
        found_.list.push_back({at_.advances + steps, step_.jump(steps)(at_.state)});
      }
    }
    repeat_cycles();
  }

  /// Precondition: the list has all of its last cycle.
  void repeat_cycles() {
    std::vector<Occurrence>& list = found_.list;
    const auto span = list.empty() || !is_wanted()
                          ? std::nullopt
                          : distance(step_, step_(list.back().state), list.back().state);
    if (!span) {
      return;
    }
    const std::uint64_t last = list.back().advances;
    std::size_t next = list.size() - 1;
    while (next > 0 && last - list[next - 1].advances <= *span) {
      --next;
    }
    for (; list.size() < options_.count && *span < ~list[next].advances; ++next) {
      list.push_back({list[next].advances + *span + 1, list[next].state});
    }
  }

  const Problem& problem_;
  const WhenOptions& options_;
  Recurrence step_;
  Budget budget_;
  /// Where the scan has come to.
  Occurrence at_;
  Occurrences found_;
};

}  // namespace detail

/// The first places, from `state` on, at which the generator would next give all that `problem`
/// describes. Throws `InputError` if an option is out of range, and where `distance` would.
[[nodiscard]] inline Occurrences when(const Problem& problem, State state,
                                      const WhenOptions& options = {}) {
  detail::check(SolveOptions{.max_solutions = options.count, .threads = options.threads});
  return detail::Lookahead(problem, state, options).run();
}

}  // namespace gridwit::lcg
