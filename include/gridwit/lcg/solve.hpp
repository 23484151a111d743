// Finds every state that fits what was seen. detail/search/search.hpp is where the solver starts.
#pragma once

#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/search/search.hpp>
#include <gridwit/lcg/estimate.hpp>
#include <gridwit/lcg/found.hpp>
#include <gridwit/lcg/problem.hpp>
#include <gridwit/lcg/solve_options.hpp>
#include <optional>
#include <vector>

namespace gridwit::lcg {

namespace detail {

/// Throws `InputError` if an option is out of range.
inline void check(const SolveOptions& options) {
  gridwit::detail::checked_thread_count(options.threads);
  if (options.max_solutions == 0 || options.max_solutions > SolveOptions::max_solutions_limit) {
    gridwit::detail::refuse("the most solutions to list must be from 1 to ",
                            SolveOptions::max_solutions_limit);
  }
}

/// About how many more values would tell these `states` apart.
[[nodiscard]] inline std::optional<int> values_to_tell_apart(const Problem& problem,
                                                             std::vector<State> states) {
  const Case more = one_more_value(problem);
  const Modulus shown = more.information().period();
  for (State& state : states) {
    state = shown.reduce(problem.after(state).state());
  }
  sort_distinct(states);
  return values_to_settle(static_cast<double>(states.size()), more);
}

}  // namespace detail

/// Picks the method that looks fastest, and checks each answer by running it forward. Unless a
/// limit stops it, the list depends on neither the method nor the threads.
/// Throws `InputError` if an option is out of range.
[[nodiscard]] inline Found solve(const Problem& problem, const SolveOptions& options = {}) {
  detail::check(options);
  detail::Search search(problem, options);
  Found found{.estimate = estimate(problem)};
  found.coverage = search.run(found.estimate.states);
  found.method = search.method();
  found.work = search.work();

  const SeedRange seeds = problem.seeds().value_or(SeedRange(0, ~Seed{0}));
  for (const State state : search.states()) {
    found.solutions.push_back({state, problem.generator().seed_of(state, seeds)});
  }
  // Where the list is longer than was thought, it is the better guide.
  const std::size_t known = search.states().size() + (found.coverage == Coverage::too_many ? 1 : 0);
  if (found.complete() || found.estimate.states < static_cast<double>(known)) {
    found.estimate.more_values = detail::values_to_tell_apart(problem, search.states());
    found.estimate.states = static_cast<double>(known);
  }
  // Any generator with no increment stands still at zero, so such a fit speaks for none of them.
  if (search.states().size() == 1 &&
      problem.generator().recurrence(search.states()[0]) == search.states()[0]) {
    found.estimate.spare_bits = 0;
  }
  return found;
}

}  // namespace gridwit::lcg
