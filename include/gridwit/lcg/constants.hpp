// Finds an unknown multiplier, increment and modulus from whole states in a row. The differences
// t of the states form a geometric series mod m, so m divides every t[i] * t[i+2] - t[i+1]^2.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/recurrence.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::lcg {

struct Constants {
  /// A rule for each modulus that fits, the smallest and so the likeliest first. Where several
  /// multipliers give the same states, one with no increment is preferred.
  std::vector<Recurrence> rules{};
  /// False if the states are too few, or too regular, to narrow the modulus down. Then there are no
  /// rules, although many may fit.
  bool decided = false;
};

namespace detail {

using Determinant = boost::multiprecision::int256_t;

/// A multiple of the modulus, or zero if the states show none.
[[nodiscard]] inline Determinant multiple_of_modulus(std::span<const State> states) {
  Determinant multiple = 0;
  for (std::size_t i = 0; i + 3 < states.size(); ++i) {
    const auto change = [&](std::size_t k) {
      return Determinant(states[i + k + 1]) - states[i + k];
    };
    for (Determinant other = abs(change(0) * change(2) - change(1) * change(1)); other != 0;) {
      multiple = std::exchange(other, multiple % other);
    }
  }
  return multiple;
}

/// The rule, if there is one, that takes each of `states` to the next and also takes `pivot.first`
/// to `pivot.second`.
[[nodiscard]] inline std::optional<Recurrence> rule_through(std::pair<State, State> pivot,
                                                            std::span<const State> states,
                                                            Modulus modulus) {
  // Each pair says that a * before = after. Euclid's algorithm folds them into the strongest one.
  std::pair<std::uint64_t, std::uint64_t> folded{0, 0};
  for (std::size_t i = 0; i + 1 < states.size(); ++i) {
    std::pair other{modulus.subtract(states[i], pivot.first),
                    modulus.subtract(states[i + 1], pivot.second)};
    for (; other.first != 0; std::swap(folded, other)) {
      const std::uint64_t times = folded.first / other.first;
      folded = {folded.first % other.first,
                modulus.subtract(folded.second, modulus.multiply(times, other.second))};
    }
  }
  const Modulus shared = gcd(modulus, folded.first);
  const Modulus rest = modulus / shared;
  const std::uint64_t a = rest.multiply(shared.quotient(folded.second),
                                        rest.inverse(shared.quotient(folded.first)).value());
  const Recurrence rule(a, modulus.subtract(pivot.second, modulus.multiply(a, pivot.first)),
                        modulus);
  const auto breaks = [&](State state, State next) { return rule(state) != next; };
  const bool fits = std::adjacent_find(states.begin(), states.end(), breaks) == states.end();
  return fits ? std::optional(rule) : std::nullopt;
}

}  // namespace detail

/// Five states are about the fewest that decide it, and ten nearly always leave one rule.
/// O(states) for each modulus that could fit.
[[nodiscard]] inline Constants find_constants(std::span<const State> states) {
  constexpr unsigned most_cofactors = 1U << 20U;
  const detail::Determinant multiple = detail::multiple_of_modulus(states);
  if (multiple == 0) {
    return {};
  }
  const detail::Determinant least_modulus =
      detail::Determinant(*std::max_element(states.begin(), states.end())) + 1;
  if (multiple / least_modulus > most_cofactors) {
    return {};
  }
  Constants constants{.decided = true};
  for (auto cofactor = (multiple / least_modulus).convert_to<unsigned>(); cofactor > 0;
       --cofactor) {
    if (multiple % cofactor != 0 || multiple / cofactor - 1 > ~State{0}) {
      continue;
    }
    const Modulus modulus = Modulus::above((multiple / cofactor - 1).convert_to<std::uint64_t>());
    auto rule = detail::rule_through({0, 0}, states, modulus);
    rule = rule ? rule : detail::rule_through({states[0], states[1]}, states, modulus);
    if (rule) {
      constants.rules.push_back(*rule);
    }
  }
  return constants;
}

}  // namespace gridwit::lcg
