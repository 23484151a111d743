// One draw on one generator, run forward. Every draw steps, cuts a field of bits out of the state,
// and maps it to a rank: the value's place among all that the draw can give, counting from zero.
//
//     state --OutputField::of--> field --Sampler::rank_of--> rank --Sampler::value_of--> value
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/lcg/draw.hpp>
#include <gridwit/lcg/recurrence.hpp>
#include <gridwit/lcg/value.hpp>

namespace gridwit::lcg::detail {

/// ((state + bias) mod modulus) >> shift. Bits 30 to 16 are {2^31, 16}. A signed output has a bias
/// of half the modulus, which puts the negative values first.
struct OutputField {
  Modulus modulus = Modulus(1);
  int shift = 0;
  std::uint64_t bias = 0;

  /// The number of values that it has.
  [[nodiscard]] constexpr Modulus range() const noexcept {
    return Modulus::above(largest(modulus) >> shift);
  }
  /// The field that stands for an output of zero.
  [[nodiscard]] constexpr std::uint64_t zero() const noexcept { return bias >> shift; }
  /// A modulus that is no power of two is the generator's own, and has no bias.
  [[nodiscard]] constexpr std::uint64_t of(State state) const noexcept {
    return (modulus.is_power_of_two() ? (state + bias) & largest(modulus) : state) >> shift;
  }
};

/// How a field becomes one of n ranks. Java makes two of its draws from two states in a row:
///
///     java_double    | top 26 bits of the first | top 27 bits of the second |
///     java_long      | top 32 bits of the first | plus the second's top 32, as a signed number |
enum class Mapping {
  identity,    ///< the field itself
  remainder,   ///< the output mod n
  scale,       ///< field * n / range
  scale_real,  ///< the same in floating point, whose rounding shows
  divide,      ///< (field - 1) / fields_per_rank, as libstdc++ does for an engine that starts at 1
  java_double,
  java_long,
};

struct Sampler {
  Recurrence step;
  Draw draw;
  OutputField field{};
  Mapping mapping = Mapping::identity;
  /// The number of ranks.
  Modulus ranks = Modulus(1);
  /// The generator steps again while the field is above this: a redraw.
  std::uint64_t last_accepted = ~std::uint64_t{0};

  [[nodiscard]] constexpr bool redraws() const noexcept {
    return last_accepted < largest(field.range());
  }
  [[nodiscard]] constexpr bool rejects(State state) const noexcept {
    return field.of(state) > last_accepted;
  }
  /// The steps that a draw takes, apart from redraws.
  [[nodiscard]] constexpr std::uint64_t steps() const noexcept {
    return mapping == Mapping::java_double || mapping == Mapping::java_long ? 2 : 1;
  }
  /// What a draw of two steps reads of its second state.
  [[nodiscard]] constexpr OutputField second_field() const noexcept {
    return mapping == Mapping::java_double ? OutputField{field.modulus, 48 - 27} : field;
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
    const OutputField second = second_field();
    return bits * (largest(second.range()) + 1) + second.of(state) - second.zero();
  }

  /// The rank that an accepted field gives in a draw of one step.
  [[nodiscard]] constexpr std::uint64_t rank_of(std::uint64_t bits) const noexcept {
    switch (mapping) {
      case Mapping::remainder:
        return ranks.subtract(ranks.reduce(bits), ranks.reduce(field.zero()));
      case Mapping::scale: return scaled(bits);
      case Mapping::scale_real:
        return static_cast<std::uint64_t>(static_cast<double>(bits) / field.range().as_double() *
                                          ranks.as_double());
      case Mapping::divide: return (std::max<std::uint64_t>(bits, 1) - 1) / fields_per_rank();
      default: return bits;
    }
  }

  /// Rises with the rank.
  [[nodiscard]] constexpr Value value_of(std::uint64_t rank) const noexcept {
    if (draw == real) {
      constexpr double below_one = 1 - 0x1p-53;
      return (std::min)(static_cast<double>(rank) / ranks.as_double(), below_one);
    }
    if (field.bias != 0 &&
        mapping != Mapping::remainder) {  // The lower half of the ranks is negative.
      return static_cast<std::int64_t>(rank - largest(ranks) / 2 - 1);
    }
    return rank;
  }

  /// For `Mapping::divide`.
  [[nodiscard]] constexpr std::uint64_t fields_per_rank() const noexcept {
    return std::max<std::uint64_t>(ranks.quotient(largest(field.range()) - 1), 1);
  }

 private:
  [[nodiscard]] constexpr std::uint64_t scaled(std::uint64_t bits) const noexcept {
    const auto product = gridwit::detail::multiply_wide(bits, largest(ranks), bits);
    const std::uint64_t range = largest(field.range()) + 1;  // Zero for 2^64.
    return range == 0 ? product.high : gridwit::detail::divide_wide(product, range).quotient;
  }
};

}  // namespace gridwit::lcg::detail
