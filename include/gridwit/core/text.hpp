// Takes a line of outside text apart: words, numbers and sizes. Each `try_` reader returns its
// error, and the plain one beside it throws.
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <gridwit/core/cell.hpp>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/line_reader.hpp>
#include <limits>
#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit {

inline constexpr std::string_view white_space = " \t\r\n\v\f";

/// `text` without the white space around it.
[[nodiscard]] constexpr std::string_view trim(std::string_view text) noexcept {
  text.remove_prefix((std::min)(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

/// The non-empty pieces of `text` between any of the `separators`. They point into `text`.
[[nodiscard]] inline std::vector<std::string_view> words(
    std::string_view text, std::string_view separators = white_space) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t stop = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, stop - start));
    start = text.find_first_not_of(separators, stop);
  }
  return pieces;
}

/// ASCII letters in lower case, whatever the locale.
[[nodiscard]] constexpr char lower_case(char letter) noexcept {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

[[nodiscard]] inline std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = lower_case(letter);
  }
  return result;
}

/// The whole number in `text`: decimal with an optional sign, or hexadecimal after `0x`. The error
/// calls it `what` if it is no number, or is outside `low` to `high`.
template <std::integral Integer>
[[nodiscard]] Expected<Integer> try_parse_integer(
    std::string_view text, std::string_view what,
    Integer low = (std::numeric_limits<Integer>::min)(),
    Integer high = (std::numeric_limits<Integer>::max)()) {
  std::string_view digits = trim(text);
  const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  const std::size_t prefix = hexadecimal ? 2 : static_cast<std::size_t>(digits.starts_with('+'));
  digits.remove_prefix(prefix);
  const bool negative = prefix == 0 && digits.starts_with('-');
  const std::string_view magnitude = digits.substr(negative ? 1 : 0);
  const std::string_view allowed = hexadecimal ? "0123456789abcdefABCDEF" : "0123456789";
  if (magnitude.empty() || magnitude.find_first_not_of(allowed) != std::string_view::npos) {
    return InputError(std::string(what) + " must be a whole number, not " + quote(text));
  }
  Integer value{};
  const auto parsed =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, hexadecimal ? 16 : 10);
  if (parsed.ec != std::errc{} || value < low || value > high) {
    return InputError(std::string(what) + " must be from " + std::to_string(low) + " to " +
                      std::to_string(high) + ", not " + quote(text));
  }
  return value;
}

template <std::integral Integer>
[[nodiscard]] Integer parse_integer(std::string_view text, std::string_view what,
                                    Integer low = (std::numeric_limits<Integer>::min)(),
                                    Integer high = (std::numeric_limits<Integer>::max)()) {
  return try_parse_integer(text, what, low, high).value();
}

/// The finite number in `text`, such as `0.5`, `-3` or `1e-9`, whatever the locale. The error calls
/// it `what`.
[[nodiscard]] inline Expected<double> try_parse_real(std::string_view text, std::string_view what) {
  const std::string_view digits = trim(text);
  std::istringstream input{std::string(digits)};
  input.imbue(std::locale::classic());
  double value = 0;
  // Some standard libraries would also take hexadecimal, `inf` and `nan`.
  if (digits.find_first_not_of("0123456789+-.eE") != std::string_view::npos || !(input >> value) ||
      !input.eof()) {
    return InputError(std::string(what) + " must be a number, not " + quote(text));
  }
  return value;
}

[[nodiscard]] inline double parse_real(std::string_view text, std::string_view what) {
  return try_parse_real(text, what).value();
}

/// A size written as `WxH`, each side from 1 to 32,767.
[[nodiscard]] inline Expected<Size> try_parse_size(std::string_view text) {
  constexpr int max_side = 32767;
  const std::size_t cross = text.find_first_of("xX*");
  if (cross == std::string_view::npos) {
    return InputError("a size is written WxH, such as 7x6, not " + quote(text));
  }
  const auto width = try_parse_integer(text.substr(0, cross), "the width", 1, max_side);
  const auto height = try_parse_integer(text.substr(cross + 1), "the height", 1, max_side);
  if (!width || !height) {
    return width ? height.error() : width.error();
  }
  return Size{*width, *height};
}

[[nodiscard]] inline Size parse_size(std::string_view text) { return try_parse_size(text).value(); }

}  // namespace gridwit
