// Reads generators and seeds as people type them. On bad text each `try_` reader returns an
// `InputError`, and the plain one beside it throws that.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/lcg/presets.hpp>
#include <string>
#include <string_view>

namespace gridwit::lcg {

namespace detail {

/// The `K` or `K-D` after `2^`.
inline Expected<Modulus> try_parse_power_of_two(std::string_view text) {
  const std::size_t minus = text.find('-');
  const auto bits = try_parse_integer(text.substr(0, minus), "the modulus's exponent", 0, 64);
  if (!bits) {
    return bits.error();
  }
  const Modulus whole = Modulus::power_of_two(*bits);
  if (minus == std::string_view::npos) {
    return whole;
  }
  const auto less =
      try_parse_integer<std::uint64_t>(text.substr(minus + 1), "the D of 2^K-D", 0, largest(whole));
  if (!less) {
    return less.error();
  }
  return Modulus::above(largest(whole) - *less);
}

inline Expected<Generator> try_find_preset(std::string_view text) {
  const std::string name = lower_case(trim(text));
  std::string known;
  for (const Generator& preset : presets) {
    if (preset.name == name) {
      return preset;
    }
    known += std::string(preset.name) + ", ";
  }
  for (const Generator& variant : {minstd0_libcxx, minstd_libcxx}) {
    if (variant.name == name) {
      return variant;
    }
  }
  const bool means_glibc = name == "glibc" || name == "rand" || name == "random";
  const std::string cause =
      means_glibc ? "glibc's default rand() is no LCG (glibc0 is random() with an 8-byte state)"
                  : "unknown generator " + quote(text);
  return InputError(cause + "; choose from " + known + "or give A,C,M");
}

}  // namespace detail

/// A number from 1 to 2^64: decimal, hexadecimal after `0x`, `2^K` or `2^K-D`.
inline Expected<Modulus> try_parse_modulus(std::string_view text) {
  const std::string number = lower_case(trim(text));
  if (number == "18446744073709551616" || number == "0x10000000000000000") {
    return Modulus::power_of_two(64);
  }
  if (number.starts_with("2^")) {
    return detail::try_parse_power_of_two(std::string_view(number).substr(2));
  }
  const auto value = try_parse_integer<std::uint64_t>(number, "the modulus");
  if (!value) {
    return value.error();
  }
  if (*value == 0) {
    return detail::zero_modulus();
  }
  return Modulus(*value);
}

[[nodiscard]] inline Modulus parse_modulus(std::string_view text) {
  return try_parse_modulus(text).value();
}

/// A preset's name, or `A,C,M`.
inline Expected<Generator> try_parse_generator(std::string_view text) {
  const auto commas = std::count(text.begin(), text.end(), ',');
  if (commas == 0) {
    return detail::try_find_preset(text);
  }
  const auto parts = words(text, ",");
  if (commas != 2 || parts.size() != 3) {
    return InputError("a generator's constants are written A,C,M, not " + quote(text));
  }
  const auto multiplier = try_parse_integer<std::uint64_t>(parts[0], "the multiplier");
  const auto increment = try_parse_integer<std::uint64_t>(parts[1], "the increment");
  if (!multiplier || !increment) {
    return multiplier ? increment.error() : multiplier.error();
  }
  const auto modulus = try_parse_modulus(parts[2]);
  if (!modulus) {
    return modulus.error();
  }
  return Generator{.recurrence = {*multiplier, *increment, *modulus}};
}

[[nodiscard]] inline Generator parse_generator(std::string_view text) {
  return try_parse_generator(text).value();
}

/// `HI..LO`, such as `31..16`. Whether a generator has those bits is checked where it is used.
inline Expected<BitRange> try_parse_bit_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    return InputError("bits are written HI..LO, such as 31..16, not " + quote(text));
  }
  const auto high = try_parse_integer<int>(text.substr(0, dots), "the HI of HI..LO", 0);
  const auto low =
      high ? try_parse_integer(text.substr(dots + 2), "the LO of HI..LO", 0, *high) : high;
  if (!low) {
    return low.error();
  }
  return BitRange{*high, *low};
}

[[nodiscard]] inline BitRange parse_bit_range(std::string_view text) {
  return try_parse_bit_range(text).value();
}

/// A 64-bit number. A negative one stands for its two's complement, as Java's seeds do.
inline Expected<Seed> try_parse_seed(std::string_view text) {
  if (!trim(text).starts_with('-')) {
    return try_parse_integer<Seed>(text, "a seed");
  }
  const auto negative = try_parse_integer<std::int64_t>(text, "a negative seed");
  if (!negative) {
    return negative.error();
  }
  return static_cast<Seed>(*negative);
}

[[nodiscard]] inline Seed parse_seed(std::string_view text) { return try_parse_seed(text).value(); }

/// `LO..HI`, or one seed.
inline Expected<SeedRange> try_parse_seed_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::string_view after = dots == std::string_view::npos ? text : text.substr(dots + 2);
  const auto first = try_parse_integer<Seed>(text.substr(0, dots), "the first seed of LO..HI");
  const auto last = try_parse_integer<Seed>(after, "the last seed of LO..HI");
  if (!first || !last) {
    return first ? last.error() : first.error();
  }
  if (*last < *first) {
    return detail::backward_seed_range(*first, *last);
  }
  return SeedRange(*first, *last);
}

[[nodiscard]] inline SeedRange parse_seed_range(std::string_view text) {
  return try_parse_seed_range(text).value();
}

}  // namespace gridwit::lcg
