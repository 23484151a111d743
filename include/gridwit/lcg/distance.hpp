// The number of steps from one state to another, which is a discrete logarithm.
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/discrete_log.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>

namespace gridwit::lcg {

/// The fewest steps that lead from one state to the other, if any do. Takes about the square root
/// of the period's largest prime factor: under a millisecond for every preset. If that factor
/// passes 2^44, only distances below 2^44 are found, and others throw `InputError`.
/// Precondition: both are states.
[[nodiscard]] inline std::optional<std::uint64_t> distance(const Recurrence& rule, State from,
                                                           State to) {
  assert(from <= detail::largest(rule.modulus()) && to <= detail::largest(rule.modulus()));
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
  if (gcd(modulus, change).reduce(wanted) != 0) {
    return std::nullopt;
  }
  const auto [sum, cycle] = detail::divide_modulo(wanted, change, modulus);
  const auto steps = detail::terms_of_sum(cycle.reduce(rule.multiplier()), sum, cycle);
  return steps && rule.jump(*steps)(from) == to ? std::optional(lead_in + *steps) : std::nullopt;
}

}  // namespace gridwit::lcg
