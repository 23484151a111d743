// Reads wide numbers, generators and values as people type them. On bad text each `try_` reader
// returns an `InputError`, and the plain one beside it throws that.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/expected.hpp>
#include <gridwit/lcg/parse_draw.hpp>
#include <gridwit/lcg/wide/solve.hpp>
#include <gridwit/lcg/words.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::lcg::wide {

namespace detail {

/// Decimal digits, or hexadecimal ones after `0x`, of a number that is not past 2^1024.
[[nodiscard]] inline std::optional<Integer> digits_of(std::string_view text) {
  const auto hex = lcg::detail::after_prefix(text, "0x");
  const std::string_view alphabet = std::string_view("0123456789abcdef").substr(0, hex ? 16 : 10);
  Integer number = 0;
  for (const char letter : hex.value_or(text)) {
    const std::size_t digit = alphabet.find(lower_case(letter));
    if (digit == std::string_view::npos || bits_in(number) > max_bits) {
      return std::nullopt;
    }
    number = number * alphabet.size() + digit;
  }
  return hex.value_or(text).empty() ? std::nullopt : std::optional(number);
}

/// The `K`, `K-D` or `K+D` after `2^`.
[[nodiscard]] inline std::optional<Integer> near_power_of_two(std::string_view text) {
  const std::size_t sign = text.find_first_of("+-");
  const auto bits = digits_of(trim(text.substr(0, sign)));
  const auto more =
      sign == std::string_view::npos ? Integer(0) : digits_of(trim(text.substr(sign + 1)));
  if (!bits || !more || *bits > max_bits) {
    return std::nullopt;
  }
  return power_of_two(bits->convert_to<int>()) +
         (sign != std::string_view::npos && text[sign] == '-' ? -*more : *more);
}

}  // namespace detail

/// A whole number of up to 1,024 bits, which an error calls `what`: decimal with an optional sign,
/// hexadecimal after `0x`, `2^K`, `2^K-D` or `2^K+D`.
inline Expected<Integer> try_parse_integer(std::string_view text, std::string_view what,
                                           Base base = Base::decimal) {
  const std::string plain = plain_number(text, base);
  const std::string_view digits =
      std::string_view(plain).substr(plain.starts_with('-') || plain.starts_with('+') ? 1 : 0);
  const auto number = plain.starts_with("2^") ? detail::near_power_of_two(digits.substr(2))
                                              : detail::digits_of(digits);
  if (!number || *number > detail::power_of_two(max_bits)) {
    return detail::input_error(what, " must be a whole number of up to ", max_bits, " bits, not ",
                               quote(text));
  }
  return plain.starts_with('-') ? -*number : *number;
}

[[nodiscard]] inline Integer parse_integer(std::string_view text, std::string_view what,
                                           Base base = Base::decimal) {
  return wide::try_parse_integer(text, what, base).value();
}

/// `A,C,M`.
inline Expected<Generator> try_parse_generator(std::string_view text) {
  const auto parts = words(text, ",");
  if (std::count(text.begin(), text.end(), ',') != 2 || parts.size() != 3) {
    return InputError("a generator's constants are written A,C,M, not " + quote(text));
  }
  const auto a = wide::try_parse_integer(parts[0], "the multiplier"),
             c = wide::try_parse_integer(parts[1], "the increment");
  const auto m = wide::try_parse_integer(parts[2], "the modulus");
  if (!a || !c || !m) {
    return (!a ? a : !c ? c : m).error();
  }
  if (const auto error = detail::modulus_error(*m)) {
    return *error;
  }
  return Generator{{*a, *c, *m}};
}

[[nodiscard]] inline Generator parse_generator(std::string_view text) {
  return try_parse_generator(text).value();
}

/// As `lcg::try_parse_draw`, with `top:B` up to 1,024.
inline Expected<Draw> try_parse_draw(std::string_view text) {
  return lcg::detail::try_parse_draw(text, max_bits);
}

[[nodiscard]] inline Draw parse_draw(std::string_view text) { return try_parse_draw(text).value(); }

/// The words of `text`, if each is a plain whole number.
inline Expected<std::vector<Integer>> try_parse_integers(std::string_view text,
                                                         Base base = Base::decimal) {
  std::vector<Integer> numbers;
  const auto error = lcg::detail::read_words(text, [&](std::string_view word) {
    Expected<Integer> number = wide::try_parse_integer(word, "a value", base);
    numbers.push_back(number ? *number : 0);
    return number;
  });
  return error ? Expected<std::vector<Integer>>(*error) : numbers;
}

/// Adds the words of `text` to `problem`, and returns how many values it has then. A word is a
/// value of `draw`, `DRAW=VALUE` for another draw, `?` or `skip:N`. An error gives the word's
/// place.
inline Expected<std::size_t> try_read_observations(Problem& problem, std::string_view text,
                                                   Draw draw, Base base = Base::decimal) {
  const auto error =
      lcg::detail::read_words(text, [&](std::string_view word) -> Expected<std::size_t> {
        const auto gap = lcg::detail::after_prefix(word, "skip:");
        const std::size_t equals = word.find('=');
        const auto own = equals == std::string_view::npos ? Expected(draw)
                                                          : try_parse_draw(word.substr(0, equals));
        const std::string_view rest =
            gap.value_or(word.substr(equals == std::string_view::npos ? 0 : equals + 1));
        if (rest.find("..") != std::string_view::npos) {
          return InputError("past 64 bits, values are exact and gaps have a known length, unlike " +
                            quote(word));
        }
        const auto number = rest == "?" && !gap
                                ? Expected(Integer(1))
                                : wide::try_parse_integer(rest, "past 64 bits, a value or a gap",
                                                          gap ? Base::decimal : base);
        if (!own || !number) {
          return own ? number.error() : own.error();
        }
        if (!gap && rest != "?") {
          return problem.try_saw(*own, *number);
        }
        if (*number < 0) {
          return InputError("a gap cannot be negative");
        }
        return detail::observations_of(problem.skip(*number)).size();
      });
  return error ? Expected<std::size_t>(*error) : detail::observations_of(problem).size();
}

inline void read_observations(Problem& problem, std::string_view text, Draw draw,
                              Base base = Base::decimal) {
  static_cast<void>(try_read_observations(problem, text, draw, base).value());
}

}  // namespace gridwit::lcg::wide
