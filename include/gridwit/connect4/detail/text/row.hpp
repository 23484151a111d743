// One line of a picture, in the plain signs of signs.hpp. These are all the same row:
//
//     | .  O (X) . |      .ox.      2 |   | o | x |   |      [ ][o][x][ ]      [0. 2. 1. 0.]
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/text/signs.hpp>
#include <gridwit/connect4/notation.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::connect4::detail {

/// What stands between the words of a position that takes one line.
inline constexpr std::string_view word_separators = " \t\n\v\f\r,;\"";
/// What stands between the cells of a row.
inline constexpr std::string_view cell_separators = " \t\n\v\f\r,;\"'|:[]()";

struct Row {
  std::string cells;
  /// The signs that stand in round brackets, as the last move does.
  std::string bracketed{};
  /// The number that stands beside the row.
  std::optional<int> number{};
  /// Whether nothing stands between its cells.
  bool compact = false;
  bool framed = false;
  /// Whether the line could also be moves or a state, as `0 0 1 2 0 0 0` could.
  bool doubtful = false;
  std::size_t line = 0;

  [[nodiscard]] int width() const { return static_cast<int>(cells.size()); }
};

/// `text` with a dot in each cell that is drawn as a blank: `[ ]`, or `|   |` among other bars.
[[nodiscard]] inline std::string with_blanks_dotted(std::string text) {
  replace_all(text, "[ ]", "[.]");
  replace_all(text, "( )", "(.)");
  if (std::ranges::count(text, '|') > 4) {
    for (std::size_t bar = text.find('|'); bar != std::string::npos;
         bar = text.find('|', bar + 1)) {
      const std::size_t next = text.find_first_not_of(" \t", bar + 1);
      if (next != std::string::npos && next > bar + 1 && text[next] == '|') text[bar + 1] = '.';
    }
  }
  return text;
}

/// The cells of one word: a number as NumPy prints it, or else a sign for each.
[[nodiscard]] inline std::string_view cells_in(std::string_view word) {
  const std::size_t point = (std::min)(word.find('.'), word.size());
  const std::string_view whole = word.substr(0, point);
  if (word.size() > point + 2 || !is_made_of(word.substr(point), ".0") || word.ends_with("..")) {
    return word;
  }
  if (whole == "-1") return "N";
  return whole.size() == 1 && is_made_of(whole, decimal_digits) ? whole : word;
}

[[nodiscard]] inline std::optional<Row> row_of_words(std::span<const std::string_view> pieces) {
  Row row;
  for (const std::string_view word : pieces) row.cells += cells_in(word);
  row.compact = pieces.size() == 1;
  if (row.cells.empty() || !is_made_of(row.cells, cell_signs)) return std::nullopt;
  return row;
}

/// The row without the number on its left, its right or both, if it then has `width` cells.
/// Failing that, it is the widest row that can be made.
[[nodiscard]] inline std::optional<Row> numbered_row(std::span<const std::string_view> pieces,
                                                     int width) {
  const auto is_number = [&](std::string_view word) {
    return pieces.size() > 1 && word.size() <= 2 && is_made_of(word, decimal_digits);
  };
  std::optional<Row> widest;
  for (std::size_t right = 0; right <= (is_number(pieces.back()) ? 1U : 0U); ++right) {
    for (std::size_t left = 0; left <= (is_number(pieces.front()) ? 1U : 0U); ++left) {
      auto row = row_of_words(pieces.subspan(left, pieces.size() - left - right));
      if (row && left + right > 0) {
        row->number = *try_parse_integer<int>(left > 0 ? pieces.front() : pieces.back(), "");
      }
      if (row && row->width() == width) return row;
      if (!widest) widest = row;
    }
  }
  return widest;
}

/// Whether `text` opens as a move string or a state does, on a board of `width` columns.
[[nodiscard]] inline bool opens_like_moves(std::string_view text, int width) {
  const auto pieces = words(text, word_separators);
  const auto letters = column_letters.substr(0, static_cast<std::size_t>((std::max)(width, 9)) + 1);
  return !pieces.empty() && (pieces.front() == "-" || is_made_of(pieces.front(), letters));
}

/// A row of `width` cells of which a few have signs that we do not know, each given as a `?`.
[[nodiscard]] inline std::optional<Row> damaged_row(std::span<const std::string_view> pieces,
                                                    int width) {
  Row row{.cells = {}, .compact = pieces.size() == 1};
  for (const std::string_view word : pieces) {
    for (const char byte : cells_in(word)) {
      const bool continues_character = (byte & 0xC0) == 0x80;  // in UTF-8
      if (!continues_character) row.cells += is_among(byte, cell_signs) ? byte : '?';
    }
  }
  const bool fits = row.width() == width && 2 * std::ranges::count(row.cells, '?') < width;
  return fits ? std::optional(row) : std::nullopt;
}

/// The row in the line `plain`, if it is one. It may be of another width than `width`.
[[nodiscard]] inline std::optional<Row> row_in(std::string_view plain, int width) {
  std::string text = with_blanks_dotted(std::string(plain.substr(0, plain.find("dtype"))));
  replace_all(text, "array", "");
  const auto pieces = words(text, cell_separators);
  auto row = pieces.empty() ? std::nullopt : numbered_row(pieces, width);
  const bool like_moves = opens_like_moves(text, width);
  if (!row && !like_moves) row = damaged_row(pieces, width);
  if (!row || row->width() < (std::min)(width, 4)) return std::nullopt;

  row->framed = has_any_of(text, "|[");
  for (std::size_t i = 0; i + 2 < text.size(); ++i) {
    if (text[i] == '(' && text[i + 2] == ')') row->bracketed += text[i + 1];
  }
  if (like_moves) {
    // Moves and scores, as in `12 0..2 -1 x`, are made of signs too, but not one to a word.
    const bool regular = row->compact || row->cells.size() <= pieces.size();
    if (!regular) return std::nullopt;
    const bool is_bounds = row->compact && row->number && has_any_of(row->cells, decimal_digits);
    row->doubtful = !row->framed &&
                    (is_bounds || is_made_of(row->cells.substr(1), "012Nx") || pieces.size() == 1);
  }
  return row;
}

/// Whether `plain` is a frame's top or bottom, or a rule between its rows.
[[nodiscard]] inline bool is_rule(std::string_view plain) {
  if (plain.starts_with(']')) return true;  // the end of a list of rows
  return is_made_of(plain, "+-=_~^/\\|: \t") && !is_made_of(plain, "|: \t") && plain.size() >= 3 &&
         !plain.starts_with("- ");
}

/// Whether `plain` names each of `width` columns in turn, by numbers or by letters.
[[nodiscard]] inline bool names_columns(std::string_view plain, int width) {
  std::string names;
  for (const std::string_view word : words(plain, " \t,;\"|[]()+-=")) names += word;
  const auto count = static_cast<std::size_t>(width);
  for (std::size_t first = 0; first <= 1; ++first) {
    std::string numbers;
    for (std::size_t i = 0; i < count; ++i) numbers += std::to_string(first + i);
    if (names == numbers || names == column_letters.substr(first, count)) return true;
  }
  return names == column_letters.substr(decimal_digits.size(), count);
}

}  // namespace gridwit::connect4::detail
