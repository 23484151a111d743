// A position as a picture, and back:
//
//     | .  .  .  . |
//     | . (O) .  . |
//     | .  O  .  . |
//     | .  X  X  . |
//       1  2  3  4
#pragma once

#include <gridwit/connect4/detail/text/diagram.hpp>
#include <gridwit/connect4/detail/text/picture_rows.hpp>
#include <gridwit/connect4/notation.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::connect4 {

struct PictureOptions {
  /// The side that is drawn as X; by default the one that started. The other is O.
  std::optional<Disc> crosses{};
  /// Its top disc is put in brackets, unless there is a winning line to mark instead.
  std::optional<Column> last_move{};
  FirstColumn first_column = FirstColumn::one;
};

/// A line for each row from the top, of three characters a cell between two bars, and then a line
/// of the columns' names. It reads back as `position`, unless `crosses` is the side that did not
/// start and there is no `last_move` to show that.
template <Geometry G>
[[nodiscard]] std::string to_picture(const BasicPosition<G>& position,
                                     const PictureOptions& options = {}) {
  const G& geometry = position.geometry();
  const Disc crosses =
      options.crosses.value_or(position.ply() % 2 == 0 ? Disc::mover : Disc::opponent);
  auto marked = line_cells(geometry, position.opponent());
  if (marked.none() && options.last_move) {
    marked =
        position.occupied() & ~(position.occupied() >> 1) & cells_of(geometry, *options.last_move);
  }
  std::string picture;
  for (int row = geometry.height() - 1; row >= 0; --row) {
    picture += '|';
    for (int column = 0; column < geometry.width(); ++column) {
      const Disc disc = position.at({row, column});
      const char sign = disc == Disc::none ? '.' : disc == crosses ? 'X' : 'O';
      const bool is_marked = marked.test(bit_of(geometry, {row, column}));
      picture += {is_marked ? '(' : ' ', sign, is_marked ? ')' : ' '};
    }
    picture += "|\n";
  }
  for (int column = 0; column < geometry.width(); ++column) {
    picture += {' ', ' ', to_letter(Column{column}, options.first_column)};
  }
  return picture + '\n';
}

/// The position in `text`, which holds one picture and nothing else. The side with fewer discs is
/// to move. With equal counts it is the side that has no disc in brackets, or else X, red or 1.
template <Geometry G>
Expected<BasicPosition<G>> try_from_picture(const G& geometry, std::string_view text) {
  using Kind = detail::Line::Kind;
  std::istringstream input{std::string(text)};
  detail::Lines lines(input, geometry.width());
  std::vector<detail::Row> rows;
  while (const detail::Line* line = lines.peek(0, detail::Wait::yes)) {
    if (line->kind == Kind::row && rows.empty()) {
      rows = detail::PictureRows(lines, geometry.height(), true).take();
    } else if (line->kind == Kind::other ||
               (line->kind == Kind::row && !detail::is_edge(line->row, rows))) {
      return InputError(quote(line->text) + " is no part of the picture", {line->number});
    } else {
      lines.drop();
    }
  }
  if (const auto error = lines.take_error()) return *error;
  if (rows.empty()) return InputError("the text holds no picture");
  return detail::position_of(geometry, rows);
}

template <Geometry G>
[[nodiscard]] BasicPosition<G> from_picture(const G& geometry, std::string_view text) {
  return try_from_picture(geometry, text).value();
}

}  // namespace gridwit::connect4
