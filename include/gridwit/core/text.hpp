// Takes a line of outside text apart: words, whole numbers and sizes.
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <gridwit/core/cell.hpp>
#include <gridwit/core/error.hpp>
#include <gridwit/core/line_reader.hpp>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit {

inline constexpr std::string_view white_space = " \t\r\n\v\f";

/// `text` without the white space around it.
[[nodiscard]] constexpr std::string_view trim(std::string_view text) noexcept {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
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

/// The whole number in `text`: decimal with an optional sign, or hexadecimal after `0x`.
/// Throws an `InputError` that calls it `what` if it is no number, or is outside `low` to `high`.
template <std::integral Integer>
[[nodiscard]] Integer parse_integer(std::string_view text, std::string_view what,
                                    Integer low = std::numeric_limits<Integer>::min(),
                                    Integer high = std::numeric_limits<Integer>::max()) {
  std::string_view digits = trim(text);
  const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  const std::size_t prefix = hexadecimal ? 2 : static_cast<std::size_t>(digits.starts_with('+'));
  digits.remove_prefix(prefix);
  const bool negative = prefix == 0 && digits.starts_with('-');
  const std::string_view magnitude = digits.substr(negative ? 1 : 0);
  const std::string_view allowed = hexadecimal ? "0123456789abcdefABCDEF" : "0123456789";
  if (magnitude.empty() || magnitude.find_first_not_of(allowed) != std::string_view::npos) {
    throw InputError(std::string(what) + " must be a whole number, not " + quote(text));
  }
  Integer value{};
  const auto parsed =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, hexadecimal ? 16 : 10);
  if (parsed.ec != std::errc{} || value < low || value > high) {
    throw InputError(std::string(what) + " must be from " + std::to_string(low) + " to " +
                     std::to_string(high) + ", not " + quote(text));
  }
  return value;
}

/// A size written as `WxH`, each side from 1 to 32,767.
[[nodiscard]] inline Size parse_size(std::string_view text) {
  constexpr int max_side = 32767;
  const std::size_t cross = text.find_first_of("xX*");
  if (cross == std::string_view::npos) {
    throw InputError("a size is written WxH, such as 7x6, not " + quote(text));
  }
  return {parse_integer(text.substr(0, cross), "the width", 1, max_side),
          parse_integer(text.substr(cross + 1), "the height", 1, max_side)};
}

}  // namespace gridwit
