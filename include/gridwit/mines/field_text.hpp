// A whole field as text, and a reader that takes a field in either of its forms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/expected.hpp>
#include <gridwit/mines/field_file.hpp>
#include <gridwit/mines/position_file.hpp>
#include <istream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::mines {

namespace detail {

inline InputError not_a_field(std::string_view detail = {}) {
  return input_error("this is not a field, which is an .mbf file or rows of * and . as text",
                     detail);
}

/// Whether the bytes are made of letters and spaces, in any encoding that `LineReader` takes.
[[nodiscard]] inline bool is_text(std::string_view bytes) {
  const auto text = try_read_text(bytes, bytes.size() * 2 + 1);
  return text && !trim(*text).empty() && std::ranges::none_of(*text, [](char letter) {
           return static_cast<unsigned char>(letter) < ' ' &&
                  white_space.find(letter) == std::string::npos;
         });
}

/// A field's rows are also those of a position in which every mine is known. This finds a character
/// that is fine in a position, but would mean that the text does not show the whole field.
[[nodiscard]] inline MaybeError field_letter_error(const std::vector<TextLine>& lines) {
  for (std::size_t row = starts_with_header(lines) ? 1 : 0; row < lines.size(); ++row) {
    const std::string& text = lines[row].text;
    if (const std::size_t at = text.find_first_not_of("*xX.012345678 \t\v\f");
        at != std::string::npos) {
      return InputError(std::string(not_a_field(": it has " + quote(text.substr(at, 1))).cause()),
                        {lines[row].number, at + 1});
    }
    if (row > 0 && without_spaces(text) == without_spaces(lines[0].text) &&
        starts_with_header(lines)) {
      return InputError("another field starts here; give one at a time", {lines[row].number});
    }
  }
  return {};
}

/// The field whose mines are the known ones of `view`, if its numbers and total agree.
inline Expected<Field> field_of(const View& view) {
  Field field(view.size());
  for (const Cell cell : Cells(view.size())) {
    if (view[cell] == Tile::mine) {
      field.add_mine(cell);
    }
  }
  for (const Cell cell : Cells(view.size())) {
    if (is_open(view[cell]) && view[cell] != field.tile(cell)) {
      return input_error(not_a_field().cause(), ": the ", number_on(view[cell]), " at ", cell,
                         " is not the number of mines around it");
    }
  }
  if (view.mines().value_or(field.mines()) != field.mines()) {
    return input_error("the first line gives ", *view.mines(), " mines, but the rows have ",
                       field.mines());
  }
  return field;
}

inline Expected<Field> parse_field_text(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  const auto lines = position_lines(input);
  if (const MaybeError error = lines ? field_letter_error(*lines) : lines.error()) {
    return *error;
  }
  const auto view = try_read_view(bytes);
  return view ? field_of(*view) : view.error();
}

}  // namespace detail

/// Reads an `.mbf` file, or rows of `*` and `.` under an optional `WxHxM` line. In the rows a mine
/// may also be `X`, and a safe cell may show its number.
inline Expected<Field> try_read_field(std::string_view bytes) {
  Expected<Field> binary = detail::parse_mbf(bytes);
  if (binary) {
    return binary;
  }
  if (detail::is_text(bytes)) {
    return detail::parse_field_text(bytes);
  }
  return detail::not_a_field("; as .mbf, " + std::string(binary.error().cause()));
}

inline Expected<Field> try_read_field(std::istream& input) {
  // That is past the limit on a text even in UTF-16.
  const auto bytes = detail::read_bytes(input, 2 * max_position_length + 16);
  return bytes ? try_read_field(*bytes) : bytes.error();
}

/// These two throw the error.
[[nodiscard]] inline Field read_field(std::string_view bytes) {
  return try_read_field(bytes).value();
}
[[nodiscard]] inline Field read_field(std::istream& input) { return try_read_field(input).value(); }

/// A `WxHxM` line, and rows of `*` and `.`.
[[nodiscard]] inline std::string write_field(const Field& field) {
  std::string text = to_string(field.size()) + 'x' + std::to_string(field.mines()) + '\n';
  for (const Cell cell : Cells(field.size())) {
    text += field.has_mine(cell) ? '*' : '.';
    text += cell.column + 1 == field.size().width ? "\n" : "";
  }
  return text;
}

}  // namespace gridwit::mines
