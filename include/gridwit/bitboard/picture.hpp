// A bitboard as text, with a line for each row and row 0 first:
//
//     .X.
//     ..X
//     XXX
#pragma once

#include <cassert>
#include <cstddef>
#include <gridwit/bitboard/bitboard.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/text.hpp>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit {

/// The ASCII characters that stand for the cells in a set, and for the others. All are read, and
/// the first of each is printed. Precondition: neither list is empty.
struct PictureMarks {
  std::string_view set = "X#*1";
  std::string_view clear = ".-_0";
};

/// Every row ends with a line feed.
template <int Width, int Height>
[[nodiscard]] std::string to_string(const Bitboard<Width, Height>& board, PictureMarks marks = {}) {
  assert(!marks.set.empty() && !marks.clear.empty());
  std::string text;
  for (int row = 0; row < Height; ++row) {
    for (int column = 0; column < Width; ++column) {
      text += (board.test({row, column}) ? marks.set : marks.clear).front();
    }
    text += '\n';
  }
  return text;
}

template <class Traits, int Width, int Height>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& output,
                                             const Bitboard<Width, Height>& board) {
  return output << to_string(board);
}

namespace detail {

/// Whether `letter` stands for a cell in the set, if it is a mark at all. Its case matters only
/// where the marks tell the two cases apart.
inline std::optional<bool> meaning_of(char letter, PictureMarks marks) {
  constexpr auto npos = std::string_view::npos;
  if (marks.set.find(letter) != npos || marks.clear.find(letter) != npos) {
    return marks.set.find(letter) != npos;
  }
  const bool is_set = lower_case(marks.set).find(lower_case(letter)) != npos;
  if (is_set || lower_case(marks.clear).find(lower_case(letter)) != npos) {
    return is_set;
  }
  return std::nullopt;
}

/// The cells of a picture, row by row. `text` is UTF-8, and each of its lines ends with `\n`.
inline Expected<std::vector<bool>> read_picture(std::string_view text, Size size,
                                                PictureMarks marks) {
  constexpr std::string_view separators = " \t\v\f,;|";
  const std::string rule = "a picture of " + to_string(size) + " has ";
  std::vector<bool> cells;
  int in_line = 0;
  Place place{1, 0};
  for (const char letter : text) {
    ++place.column;
    if (letter == '\n') {
      if (in_line != 0 && in_line != size.width && in_line != size.area()) {
        return input_error(rule, size.width, " cells in a row, not ", in_line).on_line(place.line);
      }
      if (std::ssize(cells) > size.area()) {
        return input_error(rule, "only ", size.height, " rows").on_line(place.line);
      }
      in_line = 0;
      place = {place.line + 1, 0};
    } else if (const std::optional<bool> is_set = meaning_of(letter, marks)) {
      cells.push_back(*is_set);
      ++in_line;
    } else if (separators.find(letter) == std::string_view::npos) {
      return InputError("a cell must be one of " + quote(marks.set) + " or " + quote(marks.clear) +
                            ", not " + quote({&letter, 1}),
                        place);
    }
  }
  if (std::ssize(cells) < size.area()) {
    return input_error(rule, size.height, " rows, not ", std::ssize(cells) / size.width);
  }
  return cells;
}

}  // namespace detail

/// The board in a picture, which may also have all its cells on one line. Blank lines are skipped,
/// and so are spaces, commas, semicolons and bars between cells. The text may have 65,536
/// characters, and 8 more for each cell.
template <int Width, int Height>
[[nodiscard]] Expected<Bitboard<Width, Height>> try_parse_bitboard(std::string_view picture,
                                                                   PictureMarks marks = {}) {
  constexpr Size size{Width, Height};
  const auto text = try_read_text(picture, 65'536 + std::size_t{8} * size.area());
  if (!text) {
    return text.error();
  }
  const auto cells = detail::read_picture(*text, size, marks);
  if (!cells) {
    return cells.error();
  }
  Bitboard<Width, Height> board;
  for (int index = 0; index < size.area(); ++index) {
    if ((*cells)[static_cast<std::size_t>(index)]) {
      board.set(size.cell_at(index));
    }
  }
  return board;
}

template <int Width, int Height>
[[nodiscard]] Bitboard<Width, Height> parse_bitboard(std::string_view picture,
                                                     PictureMarks marks = {}) {
  return try_parse_bitboard<Width, Height>(picture, marks).value();
}

}  // namespace gridwit
