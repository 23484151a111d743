// The discrete logarithm in the cyclic group of a recurrence's jumps (Pohlig and Hellman, 1978).
//
// Let the period be p1 * p2 * ... * pn, all primes, and write the unknown k in that mixed radix:
// k = d1 + d2 * p1 + d3 * p1 * p2 + ... To jump p2 * ... * pn times as far wipes out every digit
// but d1, which leaves a logarithm in a group of only p1 members. Then d1 steps are taken back, and
// the next digit is found likewise.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/arithmetic/congruence.hpp>
#include <gridwit/lcg/detail/arithmetic/primes.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// Jumps by the product of `factors`, which need not fit in 64 bits.
[[nodiscard]] inline Recurrence jump_by(Recurrence rule, std::span<const std::uint64_t> factors) {
  for (const std::uint64_t factor : factors) {
    rule = rule.jump(factor);
  }
  return rule;
}

/// Jumps by the product of all the `factors` but one.
[[nodiscard]] inline Recurrence jump_without(const Recurrence& rule,
                                             std::span<const std::uint64_t> factors,
                                             std::size_t index) {
  return jump_by(jump_by(rule, factors.first(index)), factors.subspan(index + 1));
}

/// The prime factors of the least jump that changes nothing.
[[nodiscard]] inline std::vector<std::uint64_t> period_factors(const Recurrence& rule) {
  assert(rule.inverse());
  // The period divides the number of invertible rules, which is m times Euler's totient of m. That
  // has a factor p - 1 for each prime of m, and p for each repeat. Those not needed are dropped.
  const std::vector<std::uint64_t> primes = prime_factors(rule.modulus());
  std::vector<std::uint64_t> factors = primes;
  for (std::size_t i = 0; i < primes.size(); ++i) {
    const bool repeat = i > 0 && primes[i] == primes[i - 1];
    const auto more = prime_factors(Modulus(repeat ? primes[i] : primes[i] - 1));
    factors.insert(factors.end(), more.begin(), more.end());
  }
  for (std::size_t i = factors.size(); i-- > 0;) {
    if (jump_without(rule, factors, i) == Recurrence::identity(rule.modulus())) {
      factors.erase(factors.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  return factors;
}

/// The steps from zero to `goal` for a rule of prime period, by Shanks's baby and giant steps. The
/// first `side` states go in a table, and `goal` goes back `side` steps at a time to meet one.
[[nodiscard]] inline std::optional<std::uint64_t> steps_in_prime_cycle(const Recurrence& rule,
                                                                       std::uint64_t prime,
                                                                       State goal) {
  if (rule.multiplier() == 1) {  // It only counts, so k steps give k times the increment.
    return divide_modulo(goal, rule.increment(), rule.modulus()).quotient;
  }
  constexpr std::uint64_t largest_table = 1U << 22U;
  const auto needed = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(prime))) + 1;
  const std::uint64_t side = (std::min)(needed, largest_table);
  std::vector<std::pair<State, std::uint64_t>> babies(static_cast<std::size_t>(side));
  for (std::size_t i = 1; i < side; ++i) {
    babies[i] = {rule(babies[i - 1].first), i};
  }
  std::sort(babies.begin(), babies.end());
  const Recurrence giant_step_back = rule.jump(prime - side % prime);
  for (std::uint64_t giants = 0; giants < side; ++giants, goal = giant_step_back(goal)) {
    const auto baby = std::lower_bound(babies.begin(), babies.end(), std::pair(goal, State{0}));
    if (baby != babies.end() && baby->first == goal) {
      return giants * side + baby->second;
    }
  }
  if (side < needed) {
    gridwit::detail::refuse("the distance is out of reach: the period has the prime factor ", prime,
                            ", which passes the limit of 2^44");
  }
  return std::nullopt;
}

/// For an `a` that has an inverse, the k for which 1 + a + ... + a^(k-1) is `sum`. If there is
/// none, it may still give a number, so the caller checks.
[[nodiscard]] inline std::optional<std::uint64_t> terms_of_sum(std::uint64_t a, std::uint64_t sum,
                                                               Modulus modulus) {
  const Recurrence rule(a, 1, modulus);  // From zero, k steps of it give that sum.
  // a^k is (a - 1) * sum + 1, so this is rule.jump(k).
  const Recurrence goal(modulus.multiply(a - 1, sum, 1), sum, modulus);
  const std::vector<std::uint64_t> factors = period_factors(rule);
  const Recurrence back = *rule.inverse();
  std::uint64_t steps = 0;
  std::uint64_t place = 1;
  for (std::size_t i = 0; i < factors.size(); place *= factors[i++]) {
    const Recurrence rest = jump_by(goal.then(back.jump(steps)), std::span(factors).subspan(i + 1));
    const auto digit = steps_in_prime_cycle(jump_without(rule, factors, i), factors[i], rest(0));
    if (!digit) {
      return std::nullopt;
    }
    steps += *digit * place;
  }
  return steps;
}

}  // namespace gridwit::lcg::detail
