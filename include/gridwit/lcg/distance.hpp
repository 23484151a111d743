// The number of steps from one state to another. It is a discrete logarithm among the recurrence's
// jumps, found one prime factor of the period at a time (Pohlig and Hellman).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/lcg/detail/primes.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace gridwit::lcg {

namespace detail {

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

/// The prime factors of the least jump that changes nothing. Precondition: `rule` has an inverse.
[[nodiscard]] inline std::vector<std::uint64_t> period_factors(const Recurrence& rule) {
  // The period divides the number of invertible rules, which is m times Euler's totient of m.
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

/// The steps from zero to `goal` for a rule of prime period, by Shanks's baby and giant steps.
[[nodiscard]] inline std::optional<std::uint64_t> steps_in_prime_cycle(const Recurrence& rule,
                                                                       std::uint64_t prime,
                                                                       State goal) {
  if (rule.multiplier() == 1) {
    const Modulus cycle(prime);
    const Modulus unit = rule.modulus() / cycle;
    return cycle.multiply(unit.quotient(goal), cycle.inverse(unit.quotient(rule(0))).value());
  }
  constexpr std::uint64_t largest_table = 1U << 22U;
  const auto needed = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(prime))) + 1;
  const std::uint64_t side = std::min(needed, largest_table);
  std::vector<std::pair<State, std::uint64_t>> babies(side);
  for (std::uint64_t i = 1; i < side; ++i) {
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
    throw InputError("the distance is out of reach: the period has the prime factor " +
                     std::to_string(prime) + ", which passes the limit of 2^44");
  }
  return std::nullopt;
}

/// The k for which 1 + a + ... + a^(k-1) is `sum`, if there is one; else anything.
/// Precondition: a has an inverse.
[[nodiscard]] inline std::optional<std::uint64_t> terms_of_sum(std::uint64_t a, std::uint64_t sum,
                                                               Modulus modulus) {
  const Recurrence rule(a, 1, modulus);
  const Recurrence back = rule.inverse().value();
  const Recurrence goal(modulus.multiply(a - 1, sum, 1), sum, modulus);  // It is rule.jump(k).
  const std::vector<std::uint64_t> factors = period_factors(rule);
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

}  // namespace detail

/// The fewest steps that lead from one state to the other, if any do. Takes about the square root
/// of the period's largest prime factor: under a millisecond for every preset. If that factor
/// passes 2^44, only distances below 2^44 are found, and others throw `InputError`.
/// Precondition: both are states.
[[nodiscard]] inline std::optional<std::uint64_t> distance(const Recurrence& rule, State from,
                                                           State to) {
  // A multiplier without an inverse leads into a cycle within this many steps.
  const std::uint64_t lead_in = rule.inverse() ? 0 : 64;
  for (std::uint64_t steps = 0; steps <= lead_in; ++steps) {
    if (from == to) {
      return steps;
    }
    from = steps < lead_in ? rule(from) : from;
  }
  // k steps add the first step's change times 1 + a + ... + a^(k-1).
  const Modulus modulus = rule.modulus();
  const std::uint64_t change = modulus.subtract(rule(from), from);
  const std::uint64_t wanted = modulus.subtract(to, from);
  const Modulus shared = gcd(modulus, change);
  if (shared.reduce(wanted) != 0) {
    return std::nullopt;
  }
  const Modulus cycle = modulus / shared;
  const std::uint64_t sum =
      cycle.multiply(shared.quotient(wanted), cycle.inverse(shared.quotient(change)).value());
  const auto steps = detail::terms_of_sum(cycle.reduce(rule.multiplier()), sum, cycle);
  return steps && rule.jump(*steps)(from) == to ? std::optional(lead_in + *steps) : std::nullopt;
}

}  // namespace gridwit::lcg
