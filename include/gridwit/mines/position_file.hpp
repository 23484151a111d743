// The `.mine` file that players trade: a position, as text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/error.hpp>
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
  switch (lower_case(letter)) {
    case 'h':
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

[[nodiscard]] inline std::vector<TextLine> position_lines(std::istream& input) {
  LineReader reader(input);
  std::vector<TextLine> lines;
  std::size_t length = 0;
  while (auto line = reader.next()) {
    length += line->size() + 1;
    if (!trim(*line).empty()) {
      lines.push_back({std::move(*line), reader.line_number()});
    }
    if (length > max_position_length || lines.size() > std::size_t{max_side} + 1) {
      throw InputError("a position has at most " + std::to_string(max_side) + " rows and " +
                           std::to_string(max_position_length) + " characters",
                       {reader.line_number()});
    }
  }
  if (lines.empty()) {
    throw InputError("the position is empty");
  }
  return lines;
}

[[nodiscard]] inline std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return white_space.find(letter) != std::string::npos; });
  return text;
}

// `X` is also a known mine, so `3x3x1` could be a row; it is one only if the others are as long
// and their number is not the height that it would name. `3x3` must fit the rows to be a header.
[[nodiscard]] inline bool starts_with_header(const std::vector<TextLine>& lines) {
  const std::string first = lower_case(without_spaces(lines[0].text));
  const auto parts = words(first, "x");
  if (first.find_first_not_of("-0123456789x") != std::string::npos || parts.size() < 2 ||
      parts.size() > 3 || std::count(first.begin(), first.end(), 'x') + 1 != std::ssize(parts)) {
    return false;
  }
  const std::size_t width = lines.size() > 1 ? without_spaces(lines[1].text).size() : 0;
  const bool fits =
      parts[0] == std::to_string(width) && parts[1] == std::to_string(lines.size() - 1);
  return (fits && width > 0) || (parts.size() == 3 && width != first.size());
}

[[nodiscard]] inline View read_header(const TextLine& line) {
  const std::string text = without_spaces(line.text);
  const auto parts = words(text, "xX");
  try {
    View view({parse_integer(parts[0], "the width", 1, max_side),
               parse_integer(parts[1], "the height", 1, max_side)});
    if (parts.size() == 3) {
      view.set_mines(parse_integer<int>(parts[2], "the number of mines", 0));
    }
    return view;
  } catch (const InputError& error) {
    throw error.on_line(line.number);
  }
}

inline void read_row(const TextLine& line, int row, View& view) {
  int column = 0;
  for (std::size_t at = 0; at < line.text.size(); ++at) {
    if (white_space.find(line.text[at]) != std::string_view::npos) {
      continue;
    }
    const auto tile = tile_for(line.text[at]);
    if (!tile) {
      throw InputError("unknown character " + quote(line.text.substr(at, 1)) +
                           "; a cell is 0 to 8, H . ? (hidden), F (flag) or X * (mine)",
                       {line.number, at + 1});
    }
    if (column < view.size().width) {
      view[{row, column}] = *tile;
    }
    ++column;
  }
  if (column != view.size().width) {
    throw InputError("this row has " + std::to_string(column) + " cells, but the board is " +
                         std::to_string(view.size().width) + " wide",
                     {line.number});
  }
}

}  // namespace detail

/// Reads rows of cells under an optional `WxHxM` or `WxH` line.
/// Throws an `InputError` that names the line.
[[nodiscard]] inline View read_view(std::istream& input) {
  const std::vector<detail::TextLine> lines = detail::position_lines(input);
  const std::size_t first_row = detail::starts_with_header(lines) ? 1 : 0;
  const auto rows = static_cast<int>(lines.size() - first_row);
  View view = first_row == 1
                  ? detail::read_header(lines[0])
                  : View({static_cast<int>(detail::without_spaces(lines[0].text).size()), rows});
  for (int row = 0; row < std::min(rows, view.size().height); ++row) {
    detail::read_row(lines[first_row + static_cast<std::size_t>(row)], row, view);
  }
  if (rows != view.size().height) {
    throw InputError("the board is " + std::to_string(view.size().height) +
                         " high, but the number of rows is " + std::to_string(rows),
                     {lines[0].number});
  }
  return view;
}

[[nodiscard]] inline View read_view(std::string_view text) {
  std::istringstream input{std::string(text)};
  return read_view(input);
}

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

}  // namespace gridwit::mines
