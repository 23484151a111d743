#include "connect4/picture.hpp"

#include <gridwit/bitboard/direction.hpp>

namespace four {
namespace {

using connect4::Disc;
using gridwit::Cell;

/// Whether `cell` is part of a line by the side that moved last.
bool is_in_line(const AnyPosition& position, Cell cell) {
  const auto run = [&](gridwit::Direction step) {
    int length = 0;
    for (Cell at = cell; position.size().contains(at) && position.at(at) == Disc::opponent;
         at = {at.row + step.rows, at.column + step.columns}) {
      ++length;
    }
    return length;
  };
  return std::ranges::any_of(gridwit::direction::axes, [&](gridwit::Direction step) {
    return run(step) + run(-step) - 1 >= position.geometry().line;
  });
}

bool is_marked(const AnyPosition& position, Cell cell, std::optional<Column> last_move) {
  if (position.is_lost()) return is_in_line(position, cell);
  const Cell above{cell.row + 1, cell.column};
  return last_move == Column{cell.column} &&
         (!position.size().contains(above) || position.at(above) == Disc::none);
}

std::string draw_cell(const AnyPosition& position, Cell cell, const PictureOptions& options) {
  const Disc disc = position.at(cell);
  if (disc == Disc::none) return options.paint(" . ", {.colour = cli::Colour::grey});
  const bool ours = disc == options.ours;
  const bool marked = is_marked(position, cell, options.last_move);
  const std::string text{marked ? '(' : ' ', ours ? 'X' : 'O', marked ? ')' : ' '};
  return options.paint(text,
                       {.colour = ours ? cli::Colour::red : cli::Colour::yellow, .bold = true});
}

}  // namespace

std::string draw(const AnyPosition& position, const PictureOptions& options) {
  const auto [width, height] = position.size();
  const std::string side = options.paint("|", {.colour = cli::Colour::blue});
  std::string picture;
  for (int row = height - 1; row >= 0; --row) {
    picture += side;
    for (int column = 0; column < width; ++column) {
      picture += draw_cell(position, {row, column}, options);
    }
    picture += side + '\n';
  }
  for (int column = 0; column < width; ++column) {
    picture += {' ', ' ', to_letter(Column{column}, options.first_column)};
  }
  return picture + '\n';
}

}  // namespace four
