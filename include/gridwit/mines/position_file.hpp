// The `.mine` file that players trade: a position, as text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/line_reader.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/mines/view.hpp>
#include <istream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridwit::mines {

/// The most characters in a position file: the largest board, with spaces, twice over.
inline constexpr std::size_t max_position_length = 4'100'000;

namespace detail {

[[nodiscard]] inline std::optional<Tile> tile_for(char letter) noexcept {
  if (letter >= '0' && letter <= '8') {
    return clue(letter - '0');
  }
  if (letter == 'M') {  // Hill's programs write a flag so, and `m` for a mine that is not seen.
    return Tile::flag;
  }
  switch (lower_case(letter)) {
    case 'h':
    case 'm':
    case '#':
    case '.':
    case '?': return Tile::hidden;
    case 'f': return Tile::flag;
    case 'x':
    case '*': return Tile::mine;
    default: return std::nullopt;
  }
}

struct TextLine {
  std::string text;
  std::size_t number = 0;
};

/// The lines that are not blank. There is at least one.
inline Expected<std::vector<TextLine>> position_lines(std::istream& input) {
  LineReader reader(input);
  std::vector<TextLine> lines;
  std::size_t length = 0;
  auto line = reader.try_next();
  for (; line && *line; line = reader.try_next()) {
    std::string& text = **line;
    length += text.size() + 1;
    if (!trim(text).empty()) {
      lines.push_back({std::move(text), reader.line_number()});
    }
    if (length > max_position_length || lines.size() > std::size_t{max_side} + 1) {
      return input_error("a position has at most ", max_side, " rows and ", max_position_length,
                         " characters")
          .on_line(reader.line_number());
    }
  }
  if (!line) {
    return line.error();
  }
  if (lines.empty()) {
    return input_error("the position is empty");
  }
  return lines;
}

[[nodiscard]] inline std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return white_space.find(letter) != std::string::npos; });
  return text;
}

/// The lines up to any free text, such as the "Game created by ..." that ends Hill's files. No row
/// has a vowel.
[[nodiscard]] inline int lines_before_text(const std::vector<TextLine>& lines) {
  return static_cast<int>(std::find_if(lines.begin(), lines.end(),
                                       [](const TextLine& line) {
                                         return lower_case(line.text).find_first_of("aeiou") !=
                                                std::string::npos;
                                       }) -
                          lines.begin());
}

// `X` is also a known mine, so `3x3x1` could be a row; it is one only if the others are as long
// and their number is not the height that it would name. `3x3` must fit the rows to be a header,
// and `3X2` is a row even so if another row has a capital `X` too.
[[nodiscard]] inline bool starts_with_header(const std::vector<TextLine>& lines) {
  const std::string first = lower_case(without_spaces(lines[0].text));
  const auto parts = words(first, "x");
  if (first.find_first_not_of("-0123456789x") != std::string::npos || parts.size() < 2 ||
      parts.size() > 3 || std::count(first.begin(), first.end(), 'x') + 1 != std::ssize(parts)) {
    return false;
  }
  const std::size_t width = lines.size() > 1 ? without_spaces(lines[1].text).size() : 0;
  const bool fits =
      parts[0] == std::to_string(width) && parts[1] == std::to_string(lines_before_text(lines) - 1);
  const auto has_x = [](const TextLine& line) { return line.text.find('X') != std::string::npos; };
  return fits && width > 0 ? !(first.size() == 3 && width == 3 && has_x(lines[0]) &&
                               std::count_if(lines.begin(), lines.end(), has_x) > 1)
                           : parts.size() == 3 && width != first.size();
}

/// The blank view that a `WxHxM` or `WxH` line names. Precondition: it has two or three parts.
inline Expected<View> view_for_header(const TextLine& line) {
  const std::string text = without_spaces(line.text);
  const auto parts = words(text, "xX");
  const auto width = try_parse_integer(parts[0], "the width", 1, max_side);
  const auto height = try_parse_integer(parts[1], "the height", 1, max_side);
  if (!width || !height) {
    return (width ? height : width).error().on_line(line.number);
  }
  const Size size{*width, *height};
  if (parts.size() == 2) {
    return View(size);
  }
  const auto mines = try_parse_integer<int>(parts[2], "the number of mines", 0);
  if (const MaybeError error = mines ? total_error(*mines, size) : mines.error()) {
    return error->on_line(line.number);
  }
  return View(size, *mines);
}

/// The blank view for rows with no header.
inline Expected<View> view_for_rows(const std::vector<TextLine>& rows) {
  const Size size{static_cast<int>(without_spaces(rows[0].text).size()),
                  static_cast<int>(rows.size())};
  if (const MaybeError error = size_error(size)) {
    return *error;
  }
  return View(size);
}

/// Fills in one row of `view`.
[[nodiscard]] inline MaybeError read_row(const TextLine& line, int row, View& view) {
  int column = 0;
  for (std::size_t at = 0; at < line.text.size(); ++at) {
    if (white_space.find(line.text[at]) != std::string_view::npos) {
      continue;
    }
    const auto tile = tile_for(line.text[at]);
    if (!tile) {
      return InputError("unknown character " + quote(line.text.substr(at, 1)) +
                            "; a cell is 0 to 8, H . ? # (hidden), F (flag) or X * (mine)",
                        {line.number, at + 1});
    }
    if (column < view.size().width) {
      view[{row, column}] = *tile;
    }
    ++column;
  }
  if (column != view.size().width) {
    return input_error("this row has ", column, " cells, but the board is ", view.size().width,
                       " wide")
        .on_line(line.number);
  }
  return std::nullopt;
}

}  // namespace detail

/// Reads rows of cells under an optional `WxHxM` or `WxH` line. An error names the line.
inline Expected<View> try_read_view(std::istream& input) {
  const auto read = detail::position_lines(input);
  if (!read) {
    return read.error();
  }
  const std::vector<detail::TextLine>& lines = *read;
  const bool has_header = detail::starts_with_header(lines);
  auto view = has_header ? detail::view_for_header(lines[0]) : detail::view_for_rows(lines);
  if (!view) {
    return view;
  }
  const auto first_row = lines.begin() + (has_header ? 1 : 0);
  const auto rows = static_cast<int>(lines.end() - first_row);
  const int height = view->size().height;
  for (int row = 0; row < (std::min)(rows, height); ++row) {
    if (const auto error = detail::read_row(first_row[row], row, *view)) {
      return *error;
    }
  }
  if (rows != height && detail::lines_before_text(lines) != height + 1) {
    return detail::input_error("the board is ", height, " high, but the number of rows is ", rows)
        .on_line(lines[0].number);
  }
  return view;
}

inline Expected<View> try_read_view(std::string_view text) {
  std::istringstream input{std::string(text)};
  return try_read_view(input);
}

/// These two throw the error.
[[nodiscard]] inline View read_view(std::istream& input) { return try_read_view(input).value(); }
[[nodiscard]] inline View read_view(std::string_view text) { return try_read_view(text).value(); }

/// The letter for a tile in a `.mine` file.
[[nodiscard]] constexpr char letter_for(Tile tile) noexcept {
  return std::string_view("012345678HFX")[static_cast<std::size_t>(tile)];
}

/// The `.mine` text of a view. It starts with the `WxHxM` line if the total is known.
[[nodiscard]] inline std::string write_view(const View& view) {
  std::string text;
  if (const auto mines = view.mines()) {
    text = to_string(view.size()) + 'x' + std::to_string(*mines) + '\n';
  }
  for (const Cell cell : Cells(view.size())) {
    text += letter_for(view[cell]);
    text += cell.column + 1 == view.size().width ? "\n" : "";
  }
  // A first row such as `3X2` could pass for a header, unless one stands above it.
  const bool ambiguous = !view.mines() && text.find('X') < text.find('\n');
  return ambiguous ? to_string(view.size()) + '\n' + text : text;
}

/// The same for JSMinesweeper, which needs the `WxHxM` line and would take an `X` as hidden. Known
/// mines become flags. Throws an `InputError` if the total is not known.
[[nodiscard]] inline std::string write_view_for_jsminesweeper(const View& view) {
  if (!view.mines()) {
    gridwit::detail::refuse("JSMinesweeper needs the number of mines, which is not known");
  }
  std::string text = write_view(view);
  std::replace(text.begin(), text.end(), 'X', 'F');
  return text;
}

}  // namespace gridwit::mines
