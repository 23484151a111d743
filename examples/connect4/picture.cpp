#include "connect4/picture.hpp"

#include <gridwit/connect4/picture.hpp>

namespace four {
namespace {

constexpr std::size_t cell_width = 3;

std::string paint_row(std::string_view row, const cli::Painter& paint) {
  const std::string bar = paint("|", {.colour = cli::Colour::blue});
  std::string painted = bar;
  for (std::size_t at = 1; at + cell_width < row.size(); at += cell_width) {
    const std::string_view cell = row.substr(at, cell_width);
    const cli::Style disc{.colour = cell[1] == 'X' ? cli::Colour::red : cli::Colour::yellow,
                          .bold = true};
    painted += paint(cell, cell[1] == '.' ? cli::Style{.colour = cli::Colour::grey} : disc);
  }
  return painted + bar;
}

}  // namespace

std::string draw(const AnyPosition& position, const PictureOptions& options) {
  const std::string plain =
      connect4::to_picture(position, {options.ours, options.last_move, options.first_column});
  std::string picture;
  for (const std::string_view line : gridwit::words(plain, "\n")) {
    picture += line.starts_with('|') ? paint_row(line, options.paint) : std::string(line);
    picture += '\n';
  }
  return picture;
}

}  // namespace four
