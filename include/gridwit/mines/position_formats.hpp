// Positions in other programs' alphabets. Each is translated into that of `.mine`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/mines/position_file.hpp>
#include <istream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridwit::mines {

enum class Format : std::uint8_t {
  /// That of `read_view`.
  mine,
  /// `.` is a zero, `x` or `?` hidden, and `*` a known mine.
  minesweepr,
  /// ms_toollib's rows of numbers, with or without brackets and commas: 10 and 12 are hidden, and
  /// 11 is a flag.
  matrix,
};

/// A second way in which a text could be read.
enum class Doubt : std::uint8_t {
  /// Its dots were read as hidden cells or its small x as mines, but it looks like
  /// `Format::minesweepr`.
  dots_may_be_zeros,
  /// Its first line, such as `3X2`, was read as one of the two.
  row_may_be_header,
  header_may_be_row,
};

struct Reading {
  View view;
  /// For the user to hear of.
  std::vector<Doubt> doubts{};
};

namespace detail {

inline constexpr std::string_view matrix_separators = " \t\v\f,;[](){}";

/// As `.mine`, rows of digits alone would have no hidden cell, so a 10, 11 or 12 is one number.
[[nodiscard]] inline bool looks_like_matrix(std::string_view text) {
  if (text.find_first_not_of("0123456789\n" + std::string(matrix_separators)) !=
      std::string::npos) {
    return false;
  }
  const auto first_row = words(trim(text).substr(0, trim(text).find('\n')));
  const auto numbers = words(text);
  return text.find_first_of(",;[({") != std::string::npos ||
         (first_row.size() > 1 && std::ranges::any_of(numbers, [](auto word) {
            return word == "10" || word == "11" || word == "12";
          }));
}

inline Expected<std::string> matrix_row(std::string_view row, std::size_t line) {
  std::string letters;
  for (const std::string_view word : words(row, matrix_separators)) {
    const auto number = try_parse_integer(word, "", 0, 12);
    if (!number || *number == 9) {
      return InputError(
          "a cell of a matrix is 0 to 8, 10 or 12 (hidden) or 11 (flag), not " + quote(word),
          {line});
    }
    letters += std::string_view("012345678 HFH")[static_cast<std::size_t>(*number)];
  }
  return letters;
}

/// Where there are brackets, it is they that end a row, so that a line may hold several rows, or a
/// part of one.
inline Expected<std::string> from_matrix(std::string_view text) {
  const std::string_view ends = text.find_first_of("])}") == std::string::npos ? "\n" : "])}";
  std::string rows, row;
  std::size_t line = 1;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t stop = (std::min)({text.find_first_of("\n])}", start), text.size() - 1});
    const auto part = matrix_row(trim(text.substr(start, stop + 1 - start)), line);
    if (!part) {
      return part.error();
    }
    row += *part;
    start = stop + 1;
    if (!row.empty() && (start == text.size() || ends.find(text[stop]) != std::string::npos)) {
      if (const std::size_t width = rows.find('\n'); !rows.empty() && row.size() != width) {
        return InputError("this row has " + std::to_string(row.size()) +
                              " cells, but the board is " + std::to_string(width) + " wide",
                          {line});
      }
      rows += std::exchange(row, {}) + '\n';
    }
    line += text[stop] == '\n' ? 1U : 0U;
  }
  return rows;
}

/// The `x` of a header stays.
[[nodiscard]] inline std::string from_minesweepr(std::string text, std::size_t first_row) {
  for (std::size_t at = first_row; at < text.size(); ++at) {
    text[at] = text[at] == '.' ? '0' : lower_case(text[at]) == 'x' ? 'H' : text[at];
  }
  return text;
}

/// Where the rows start in a text that is not blank.
[[nodiscard]] inline std::size_t start_of_rows(const std::string& text) {
  std::istringstream input(text);
  const auto lines = position_lines(input);
  return lines && starts_with_header(*lines) ? text.find('\n', text.find_first_not_of(white_space))
                                             : 0;
}

/// `text` has been read as `view`.
[[nodiscard]] inline std::vector<Doubt> doubts_about(const std::string& text, const View& view) {
  std::vector<Doubt> doubts;
  const std::size_t start = start_of_rows(text);
  const auto rows = words(std::string_view(text).substr(start), "\n");
  std::string cells;
  for (auto row = rows.begin(); std::ssize(cells) < view.size().area(); ++row) {
    cells += without_spaces(lower_case(*row));
  }
  const auto has = [&](const char* letters) {
    return cells.find_first_of(letters) != std::string::npos;
  };
  const bool has_small_x = text.find('x', start) != std::string::npos;
  if ((has(".") && !has("0") && has("xh?#")) || (has_small_x && !has("h"))) {
    doubts.push_back(Doubt::dots_may_be_zeros);
  }
  const Size size = view.size();
  if (start == 0 && cells.starts_with(to_string(Size{size.width, size.height - 1})) &&
      size.width == 3) {
    doubts.push_back(Doubt::row_may_be_header);
  }
  const std::string header = without_spaces(text.substr(0, start));
  if (std::ssize(header) == size.width && header.find('9') == std::string::npos &&
      (has("x") || header.find('X') != std::string::npos) && !view.mines()) {
    doubts.push_back(Doubt::header_may_be_row);
  }
  return doubts;
}

}  // namespace detail

/// Reads a position in `format`. By default that is `matrix` if the text can be nothing else, and
/// otherwise `mine`. The limits are those of `read_view`.
inline Expected<Reading> try_read_position(std::istream& input, std::optional<Format> format = {}) {
  Expected<std::string> text = try_read_text(input, max_position_length);
  if (text && (format ? format == Format::matrix : detail::looks_like_matrix(*text))) {
    text = detail::from_matrix(*text);
  } else if (text && format == Format::minesweepr) {
    text = detail::from_minesweepr(*text, detail::start_of_rows(*text));
  }
  Expected<View> view = text ? try_read_view(*text) : text.error();
  if (!view) {
    return view.error();
  }
  return Reading{*view, format ? std::vector<Doubt>() : detail::doubts_about(*text, *view)};
}

inline Expected<Reading> try_read_position(std::string_view text,
                                           std::optional<Format> format = {}) {
  std::istringstream input{std::string(text)};
  return try_read_position(input, format);
}

/// These two throw the error.
[[nodiscard]] inline Reading read_position(std::istream& input, std::optional<Format> format = {}) {
  return try_read_position(input, format).value();
}
[[nodiscard]] inline Reading read_position(std::string_view text,
                                           std::optional<Format> format = {}) {
  return try_read_position(text, format).value();
}

}  // namespace gridwit::mines
