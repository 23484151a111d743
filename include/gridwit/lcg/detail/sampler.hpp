// One draw on one generator, run forward. Every draw cuts a field of bits out of the state and
// applies a rule to it. The result is a rank: the value's place among all that the draw can give.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/lcg/draw.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <gridwit/lcg/value.hpp>

namespace gridwit::lcg::detail {

/// ((state + bias) mod window) >> shift. A bias of half the window puts signed outputs in order.
struct Field {
  Modulus window = Modulus(1);
  int shift = 0;
  std::uint64_t bias = 0;

  [[nodiscard]] constexpr Modulus range() const noexcept {
    return Modulus::above(window.max() >> shift);
  }
  [[nodiscard]] constexpr std::uint64_t of(State state) const noexcept {
    return (window.is_power_of_two() ? (state + bias) & window.max() : state) >> shift;
  }
};

enum class Rule {
  same,         ///< the field itself
  remainder,    ///< the field mod n
  scale,        ///< field * n / range
  scale_real,   ///< the same in floating point, whose rounding shows
  divide,       ///< (field - 1) / bucket
  java_double,  ///< 26 bits of one state, then 27 of the next
  java_long,    ///< 32 signed bits of each of two states
};

struct Sampler {
  Recurrence step;
  Draw draw;
  Field field{};
  Rule rule = Rule::same;
  /// The number of ranks.
  Modulus ranks = Modulus(1);
  /// The generator steps again while the field is above this.
  std::uint64_t last_accepted = ~std::uint64_t{0};

  [[nodiscard]] constexpr bool redraws() const noexcept {
    return last_accepted < field.range().max();
  }
  [[nodiscard]] constexpr bool rejects(State state) const noexcept {
    return field.of(state) > last_accepted;
  }
  /// The steps that a draw takes, apart from redraws.
  [[nodiscard]] constexpr std::uint64_t steps() const noexcept {
    return rule == Rule::java_double || rule == Rule::java_long ? 2 : 1;
  }
  /// What a signed field must lose to give its value.
  [[nodiscard]] constexpr std::uint64_t field_zero() const noexcept {
    return field.bias >> field.shift;
  }

  /// Draws, leaving `state` as the generator would.
  constexpr std::uint64_t next_rank(State& state) const noexcept {
    do {
      state = step(state);
    } while (rejects(state));
    const std::uint64_t bits = field.of(state);
    if (steps() == 1) {
      return rank_of(bits);
    }
    state = step(state);
    return rule == Rule::java_double ? (bits << 27U) + (state >> 21U)
                                     : (bits << 32U) + field.of(state) - field_zero();
  }

  /// The rank that an accepted field gives in a draw of one step.
  [[nodiscard]] constexpr std::uint64_t rank_of(std::uint64_t bits) const noexcept {
    switch (rule) {
      case Rule::remainder: return ranks.subtract(ranks.reduce(bits), ranks.reduce(field_zero()));
      case Rule::scale: return scaled(bits);
      case Rule::scale_real:
        return static_cast<std::uint64_t>(static_cast<double>(bits) / field.range().as_double() *
                                          ranks.as_double());
      case Rule::divide: return (std::max<std::uint64_t>(bits, 1) - 1) / bucket();
      default: return bits;
    }
  }

  /// Rises with the rank.
  [[nodiscard]] constexpr Value value_of(std::uint64_t rank) const noexcept {
    if (draw == real) {
      constexpr double below_one = 1 - 0x1p-53;
      return std::min(static_cast<double>(rank) / ranks.as_double(), below_one);
    }
    if (field.bias != 0 && rule != Rule::remainder) {
      return static_cast<std::int64_t>(rank - ranks.max() / 2 - 1);
    }
    return rank;
  }

  /// The fields that share a rank under `Rule::divide`.
  [[nodiscard]] constexpr std::uint64_t bucket() const noexcept {
    return std::max<std::uint64_t>(ranks.quotient(field.range().max() - 1), 1);
  }

 private:
  [[nodiscard]] constexpr std::uint64_t scaled(std::uint64_t bits) const noexcept {
    const auto product = gridwit::detail::multiply_wide(bits, ranks.max(), bits);
    const std::uint64_t range = field.range().max() + 1;  // Zero for 2^64.
    return range == 0 ? product.high : gridwit::detail::divide_wide(product, range).quotient;
  }
};

}  // namespace gridwit::lcg::detail
