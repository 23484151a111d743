// Finds an unknown multiplier, increment and modulus from whole states in a row.
//
// The differences t[i] = x[i+1] - x[i] are free of the increment: t[i+1] = a * t[i] (mod m). So m
// divides every determinant t[i] * t[i+2] - t[i+1]^2, and the greatest common divisor of a few is
// m or a small multiple of it. Given m, the multiplier solves a * t[i] = t[i+1].
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/congruence.hpp>
#include <gridwit/lcg/detail/arithmetic/int256.hpp>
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

/// A multiple of the modulus, or zero if the states show none. It may take 130 bits.
[[nodiscard]] inline Int256 multiple_of_modulus(std::span<const State> states) {
  Int256 multiple;
  for (std::size_t i = 0; i + 3 < states.size(); ++i) {
    const auto t = [&](std::size_t k) { return Int256{states[i + k + 1]} - Int256{states[i + k]}; };
    const Int256 middle = magnitude(t(1));
    Int256 other = t(0) * t(2);
    other.subtract_product(middle.limbs[0], middle);
    other = magnitude(other);
    while (other != Int256{}) {  // Euclid's algorithm.
      multiple = divide(multiple, other).remainder;
      std::swap(multiple, other);
    }
  }
  return multiple;
}

/// That a * before = after (mod m), for the unknown multiplier a.
struct Congruence {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

/// The strongest congruence that follows from two. Euclid's algorithm takes `before` down to the
/// greatest common divisor of the two, and the same steps on `after` keep each one true.
[[nodiscard]] inline Congruence combined(Congruence left, Congruence right, Modulus modulus) {
  for (; right.before != 0; std::swap(left, right)) {
    const std::uint64_t times = left.before / right.before;
    left = {left.before % right.before,
            modulus.subtract(left.after, modulus.multiply(times, right.after))};
  }
  return left;
}

/// The rule, if there is one, that takes each of `states` to the next and also takes `from` to
/// `to`. With both zero, that is a rule with no increment.
[[nodiscard]] inline std::optional<Recurrence> rule_through(State from, State to,
                                                            std::span<const State> states,
                                                            Modulus modulus) {
  Congruence all;
  for (std::size_t i = 0; i + 1 < states.size(); ++i) {
    all = combined(all, {modulus.subtract(states[i], from), modulus.subtract(states[i + 1], to)},
                   modulus);
  }
  const std::uint64_t a = divide_modulo(all.after, all.before, modulus).quotient;
  const Recurrence rule(a, modulus.subtract(to, modulus.multiply(a, from)), modulus);
  const auto breaks = [&](State state, State next) { return rule(state) != next; };
  const bool fits = std::adjacent_find(states.begin(), states.end(), breaks) == states.end();
  return fits ? std::optional(rule) : std::nullopt;
}

}  // namespace detail

/// Five states are about the fewest that decide it, and ten nearly always leave one rule.
/// O(states) for each modulus that could fit.
[[nodiscard]] inline Constants find_constants(std::span<const State> states) {
  using detail::Int256;
  constexpr std::uint64_t most_cofactors = 1U << 20U;
  const Int256 multiple = detail::multiple_of_modulus(states);
  if (multiple == Int256{}) {
    return {};
  }
  // The modulus is multiple / cofactor, and is above every state.
  const Int256 least_modulus = Int256{*std::max_element(states.begin(), states.end())} + Int256{1};
  const Int256 last_cofactor = divide(multiple, least_modulus).quotient;
  if (!last_cofactor.is_word() || last_cofactor.limbs[0] > most_cofactors) {
    return {};
  }
  Constants constants{.decided = true};
  for (std::uint64_t cofactor = last_cofactor.limbs[0]; cofactor > 0; --cofactor) {
    const auto [quotient, remainder] = divide(multiple, Int256{cofactor});
    if (remainder != Int256{} || !(quotient - Int256{1}).is_word()) {
      continue;
    }
    const Modulus modulus = Modulus::above(quotient.limbs[0] - 1);
    auto rule = detail::rule_through(0, 0, states, modulus);
    rule = rule ? rule : detail::rule_through(states[0], states[1], states, modulus);
    if (rule) {
      constants.rules.push_back(*rule);
    }
  }
  return constants;
}

}  // namespace gridwit::lcg
