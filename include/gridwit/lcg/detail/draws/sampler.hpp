// One draw on one generator, run forward. Every draw steps, cuts a field of bits out of the state,
// and maps it to a rank: the value's place among all that the draw can give, counting from zero.
//
//     state --OutputField::of--> field --Sampler::rank_of--> rank --Sampler::value_of--> value
//
// A draw that is made from a real has the ranks of that real, so many of them share a value.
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

/// How a field becomes one of n ranks. The last three take two states in a row. With R for the
/// 2^31 - 2 values of `minstd`, which start at 1:
///
///     java_double    | top 26 bits of the first | top 27 bits of the second |
///     java_long      | top 32 bits of the first | plus the second's top 32, as a signed number |
///     canonical      (first - 1) + (second - 1) * R, rounded as doubles are
enum class Mapping {
  identity,    ///< the field itself
  remainder,   ///< the output mod n
  scale,       ///< field * n / range
  scale_real,  ///< the same in floating point, whose rounding shows
  divide,      ///< (field - 1) / fields_per_rank, as libstdc++ does for an engine that starts at 1
  low_bits,    ///< as many low bits of field - 1 as n needs, drawn again if past it, as libc++ does
  java_double,
  java_long,
  canonical,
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
  /// The value of rank zero, for a draw of whole numbers.
  std::int64_t least = 0;

  [[nodiscard]] constexpr bool redraws() const noexcept {
    return last_accepted < largest(field.range());
  }
  /// Zero is no state of a C++ engine, and would be drawn again for ever.
  [[nodiscard]] constexpr bool rejects(State state) const noexcept {
    return field.of(state) > last_accepted ||
           (mapping == Mapping::low_bits && state != 0 && rank_of(state) > largest(ranks));
  }
  /// The steps that a draw takes, apart from redraws. libc++ takes none to choose among one value.
  [[nodiscard]] constexpr std::uint64_t steps() const noexcept {
    if (mapping == Mapping::low_bits) {
      return ranks == Modulus(1) ? 0 : 1;
    }
    return mapping >= Mapping::java_double ? 2 : 1;
  }
  /// What a Java draw of two steps reads of its second state.
  [[nodiscard]] constexpr OutputField second_field() const noexcept {
    return mapping == Mapping::java_double ? OutputField{field.modulus, 48 - 27} : field;
  }
  /// The power of two that `Mapping::low_bits` keeps the remainder by.
  [[nodiscard]] constexpr Modulus kept_bits() const noexcept {
    return Modulus::power_of_two(ranks.bits());
  }

  /// Draws, leaving `state` as the generator would.
  constexpr std::uint64_t next_rank(State& state) const noexcept {
    do {
      state = step(state);
    } while (rejects(state));
    const std::uint64_t bits = field.of(state);
    if (mapping < Mapping::java_double) {
      return rank_of(bits);
    }
    state = step(state);
    if (mapping == Mapping::canonical) {
      const auto high = static_cast<double>(less_one(state) * largest(field.modulus));
      const auto sum = static_cast<std::uint64_t>(static_cast<double>(less_one(bits)) + high);
      return (std::min)(sum, largest(ranks));
    }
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
      case Mapping::divide: return less_one(bits) / fields_per_rank();
      case Mapping::low_bits: return kept_bits().reduce(bits - 1);
      default: return bits;
    }
  }

  /// Whether the value is made from a real, which is the rank over the number of ranks.
  [[nodiscard]] constexpr bool goes_by_real() const noexcept {
    return draw.gives_reals() || draw.kind == Draw::Kind::scaled;
  }

  /// Never falls as the rank rises.
  [[nodiscard]] constexpr Value value_of(std::uint64_t rank) const noexcept {
    if (goes_by_real()) {
      constexpr double below_one = 1 - 0x1p-53;
      const double fraction = (std::min)(static_cast<double>(rank) / ranks.as_double(), below_one);
      if (draw.gives_reals()) {
        return fraction;
      }
      rank = static_cast<std::uint64_t>(fraction * static_cast<double>(draw.argument));
    }
    const std::uint64_t sum = rank + static_cast<std::uint64_t>(least);
    return least < 0 && sum > rank ? Value(static_cast<std::int64_t>(sum)) : Value(sum);
  }

  /// For `Mapping::divide`.
  [[nodiscard]] constexpr std::uint64_t fields_per_rank() const noexcept {
    return std::max<std::uint64_t>(ranks.quotient(largest(field.range()) - 1), 1);
  }

 private:
  [[nodiscard]] static constexpr std::uint64_t less_one(std::uint64_t bits) noexcept {
    return std::max<std::uint64_t>(bits, 1) - 1;
  }

  [[nodiscard]] constexpr std::uint64_t scaled(std::uint64_t bits) const noexcept {
    const auto product = gridwit::detail::multiply_wide(bits, largest(ranks), bits);
    const std::uint64_t range = largest(field.range()) + 1;  // Zero for 2^64.
    return range == 0 ? product.high : gridwit::detail::divide_wide(product, range).quotient;
  }
};

}  // namespace gridwit::lcg::detail
