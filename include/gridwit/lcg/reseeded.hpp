// Finds the one seed behind a generator that is seeded anew for each second or place.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/reseeded/seed_sieve.hpp>
#include <gridwit/lcg/parse_generator.hpp>
#include <gridwit/lcg/parse_values.hpp>
#include <gridwit/lcg/reseeded_problem.hpp>
#include <gridwit/lcg/solve.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace gridwit::lcg {

namespace detail {

/// The cheapest of a few sieves, which differ in how common a redraw they will list the states of.
[[nodiscard]] inline SeedSieve cheapest_sieve(const ReseededProblem& problem,
                                              const SeedSpace& space) {
  double best = 0;
  double least_cost = SeedSieve(problem, space, best).cost();
  for (int bits = 12; bits <= 36 && space.can_go_back(); bits += 4) {
    const double most_rejected = std::exp2(bits);
    if (const double cost = SeedSieve(problem, space, most_rejected).cost(); cost < least_cost) {
      best = most_rejected;
      least_cost = cost;
    }
  }
  return {problem, space, best};
}

/// The place that leaves the fewest states by itself, if checking those costs less than `cost`.
[[nodiscard]] inline const SeedSpace::Place* telling_place(const ReseededProblem& problem,
                                                           double cost) {
  constexpr double cost_of_a_state = 100;
  const SeedSpace::Place* best = nullptr;
  for (const SeedSpace::Place& place : problem.places()) {
    if (const double own = estimate(place.problem).states * cost_of_a_state; own < cost) {
      best = &place;
      cost = own;
    }
  }
  return best;
}

[[nodiscard]] inline Found search_seeds(const ReseededProblem& problem, const SeedSpace& space,
                                        SolveOptions options, LeastKept& kept) {
  const SeedSieve sieve = cheapest_sieve(problem, space);
  if (const SeedSpace::Place* place =
          space.can_go_back() ? telling_place(problem, sieve.cost()) : nullptr) {
    options.stop_at_first = false;
    return solve(Problem(place->problem).where([&](const Stream& stream) {
      space.for_each_seed(*place, stream.state(), [&](Seed seed) {
        if (problem.fits(seed)) {
          kept.offer(seed);
        }
      });
      return false;
    }),
                 options);
  }
  Budget budget(options.limits, options.on_progress);
  sieve.run(options, budget, kept);
  return {.coverage = budget.stopped() ? Coverage::stopped : Coverage::complete,
          .method = sieve.method(),
          .work = budget.spent()};
}

/// Takes the places to be independent. Those whose seeds lie close together are far from it.
[[nodiscard]] inline Estimate estimate_seeds(const ReseededProblem& problem,
                                             const SeedSpace& space) {
  const Modulus modulus = problem.generator().modulus();
  Information information;
  for (const SeedSpace::Place& place : problem.places()) {
    const RedrawCases cases(Case(modulus), observations_of(place.problem),
                            problem.generator().recurrence);
    information.add(cases.usual_in_full().information());
  }
  const double log_seeds =
      information.log_states(modulus) + std::log2(space.whole().size() / modulus.as_double());
  return {.states = std::exp2((std::max)(log_seeds, 0.0)),
          .spare_bits = (std::max)(-log_seeds, 0.0)};
}

/// The `K` or `K^X` after `reseed:`.
inline Expected<Reseeding> try_parse_reseeding(std::string_view text, Base base) {
  const std::size_t caret = text.find('^');
  const auto addend = try_parse_seed(plain_number(text.substr(0, caret), base));
  const auto mask = caret == std::string_view::npos
                        ? Expected(Seed{0})
                        : try_parse_seed(plain_number(text.substr(caret + 1), base));
  if (!addend || !mask) {
    return InputError(
        "a reseeding is written reseed:K or reseed:K^X, with numbers of up to 64 bits, not " +
        quote(text));
  }
  return Reseeding{static_cast<std::int64_t>(*addend), *mask};
}

}  // namespace detail

/// As for a `Problem`, but each solution has the unknown seed, and they ascend by that. Its `state`
/// is that of the first place. Of seeds that no place can tell apart because they differ by a
/// power of two that is the period, only the least is listed. `method` and `stop_at_first` are not
/// used.
[[nodiscard]] inline Found solve(const ReseededProblem& problem, const SolveOptions& options = {}) {
  if (!problem.is_reseeded()) {
    Problem only = problem.places()[0].problem;
    return solve(problem.seeds() ? only.seeded_from(*problem.seeds()) : only, options);
  }
  detail::check(options);
  const detail::SeedSpace space(problem);
  detail::LeastKept kept(options.max_solutions + 1);
  Found found = detail::search_seeds(problem, space, options, kept);
  for (const Seed seed : kept.numbers()) {
    found.solutions.push_back({problem.places()[0].state_of(seed), seed});
  }
  const auto known = static_cast<double>(found.solutions.size());
  if (found.solutions.size() > options.max_solutions) {
    found.solutions.pop_back();
    found.coverage = found.complete() ? Coverage::too_many : found.coverage;
  }
  found.estimate = detail::estimate_seeds(problem, space);
  found.estimate.states = found.complete() ? known : (std::max)(found.estimate.states, known);
  return found;
}

/// As for a `Problem`, with the word `reseed:K` or `reseed:K^X` to start a place. It returns the
/// number of places.
inline Expected<std::size_t> try_read_observations(ReseededProblem& problem, std::string_view text,
                                                   Draw draw, Base base = Base::decimal) {
  std::size_t words_read = 0;
  const auto error = detail::read_words(text, [&](std::string_view word) -> Expected<std::size_t> {
    const auto numbers = detail::after_prefix(word, "reseed:");
    if (!numbers) {
      return problem.is_reseeded() && ++words_read > max_observations
                 ? gridwit::detail::input_error("the values pass the limit of ", max_observations)
                 : detail::try_read_word(problem.last(), word, draw, base);
    }
    const auto reseeding =
        problem.places().size() < ReseededProblem::max_places
            ? detail::try_parse_reseeding(*numbers, base)
            : gridwit::detail::input_error("a problem has at most ", ReseededProblem::max_places,
                                           " places");
    return reseeding ? Expected(problem.reseed(*reseeding).draw_count()) : reseeding.error();
  });
  return error ? Expected<std::size_t>(*error) : problem.places().size();
}

inline void read_observations(ReseededProblem& problem, std::string_view text, Draw draw,
                              Base base = Base::decimal) {
  static_cast<void>(try_read_observations(problem, text, draw, base).value());
}

}  // namespace gridwit::lcg
