// Reads generators and seeds as people type them. Each call throws `InputError` on bad text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/text.hpp>
#include <gridwit/lcg/presets.hpp>
#include <string>
#include <string_view>

namespace gridwit::lcg {

/// A number from 1 to 2^64: decimal, hexadecimal after `0x`, `2^K` or `2^K-D`.
[[nodiscard]] inline Modulus parse_modulus(std::string_view text) {
  const std::string number = lower_case(trim(text));
  if (number == "18446744073709551616" || number == "0x10000000000000000") {
    return Modulus::power_of_two(64);
  }
  if (!number.starts_with("2^")) {
    return Modulus(parse_integer<std::uint64_t>(number, "the modulus"));
  }
  const std::string_view power = std::string_view(number).substr(2);
  const std::size_t minus = power.find('-');
  const Modulus whole =
      Modulus::power_of_two(parse_integer(power.substr(0, minus), "the modulus's exponent", 0, 64));
  if (minus == std::string_view::npos) {
    return whole;
  }
  return Modulus::above(whole.max() - parse_integer<std::uint64_t>(power.substr(minus + 1),
                                                                   "the D of 2^K-D", 0,
                                                                   whole.max()));
}

/// A preset's name, or `A,C,M`.
[[nodiscard]] inline Generator parse_generator(std::string_view text) {
  if (text.find(',') != std::string_view::npos) {
    const auto parts = words(text, ",");
    if (parts.size() != 3 || std::count(text.begin(), text.end(), ',') != 2) {
      throw InputError("a generator's constants are written A,C,M, not " + quote(text));
    }
    return {.recurrence = {parse_integer<std::uint64_t>(parts[0], "the multiplier"),
                           parse_integer<std::uint64_t>(parts[1], "the increment"),
                           parse_modulus(parts[2])}};
  }
  const std::string name = lower_case(trim(text));
  std::string known;
  for (const Generator& preset : presets) {
    if (preset.name == name) {
      return preset;
    }
    known += std::string(preset.name) + ", ";
  }
  const bool means_glibc = name == "glibc" || name == "rand" || name == "random";
  const std::string cause =
      means_glibc ? "glibc's default rand() is no LCG (glibc0 is random() with an 8-byte state)"
                  : "unknown generator " + quote(text);
  throw InputError(cause + "; choose from " + known + "or give A,C,M");
}

/// A 64-bit number. A negative one stands for its two's complement, as Java's seeds do.
[[nodiscard]] inline Seed parse_seed(std::string_view text) {
  if (trim(text).starts_with('-')) {
    return static_cast<Seed>(parse_integer<std::int64_t>(text, "a negative seed"));
  }
  return parse_integer<Seed>(text, "a seed");
}

/// `LO..HI`, or one seed.
[[nodiscard]] inline SeedRange parse_seed_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  return {parse_integer<Seed>(text.substr(0, dots), "the first seed of LO..HI"),
          parse_integer<Seed>(last, "the last seed of LO..HI")};
}

}  // namespace gridwit::lcg
