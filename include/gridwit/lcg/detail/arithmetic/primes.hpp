// Factors numbers up to 2^64.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <gridwit/lcg/recurrence.hpp>
#include <numeric>
#include <vector>

namespace gridwit::lcg::detail {

/// As bases of Miller and Rabin's test, these settle every 64-bit number.
inline constexpr std::array<std::uint64_t, 12> small_primes{2,  3,  5,  7,  11, 13,
                                                            17, 19, 23, 29, 31, 37};

/// For a `number` that no small prime divides. Write it as odd * 2^twos + 1. Modulo a prime, 1 has
/// no square roots but 1 and -1, so base^odd is 1, or else comes to -1 as it is squared.
[[nodiscard]] inline bool is_prime(std::uint64_t number) {
  assert(number > small_primes.back());
  const Modulus modulus(number);
  const int twos = std::countr_zero(number - 1);
  return std::all_of(small_primes.begin(), small_primes.end(), [&](std::uint64_t base) {
    std::uint64_t power = Recurrence(base, 0, modulus).jump((number - 1) >> twos).multiplier();
    bool passed = power == 1;
    for (int i = 0; i < twos; ++i, power = modulus.multiply(power, power)) {
      passed = passed || power == number - 1;
    }
    return passed;
  });
}

/// A proper factor, by Pollard's rho.
/// The walk x -> x^2 + shift closes a cycle mod the least prime factor long before it does mod
/// `number`, and Floyd's two walkers then differ by a multiple of that prime.
[[nodiscard]] inline std::uint64_t some_factor(std::uint64_t number) {
  assert(!is_prime(number));
  const Modulus modulus(number);
  for (std::uint64_t shift = 1;; ++shift) {
    const auto next = [&](std::uint64_t x) { return modulus.multiply(x, x, shift); };
    std::uint64_t factor = 1;
    for (std::uint64_t slow = 2, fast = 2; factor == 1;) {
      slow = next(slow);
      fast = next(next(fast));
      factor = std::gcd(modulus.subtract(slow, fast), number);
    }
    if (factor != number) {
      return factor;
    }
  }
}

/// Ascending, with repeats.
[[nodiscard]] inline std::vector<std::uint64_t> prime_factors(Modulus number) {
  std::vector<std::uint64_t> primes;
  for (const std::uint64_t prime : small_primes) {
    for (; Modulus(prime).divides(number); number = number / Modulus(prime)) {
      primes.push_back(prime);
    }
  }
  for (std::vector<std::uint64_t> parts{largest(number) + 1}; !parts.empty();) {
    const std::uint64_t part = parts.back();
    parts.pop_back();
    if (part > 1 && is_prime(part)) {
      primes.push_back(part);
    } else if (part > 1) {
      const std::uint64_t factor = some_factor(part);
      parts.insert(parts.end(), {factor, part / factor});
    }
  }
  std::sort(primes.begin(), primes.end());
  return primes;
}

}  // namespace gridwit::lcg::detail
