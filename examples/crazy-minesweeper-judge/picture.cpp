#include "crazy-minesweeper-judge/picture.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iomanip>
#include <span>
#include <sstream>

#include "crazy-minesweeper/protocol.hpp"

namespace gridwit::crazy {
namespace {

using cli::Colour;

/// About as many as it takes to work the seed out.
constexpr std::size_t queries_listed = 8;

constexpr cli::Style hit_style{.colour = Colour::white, .background = Colour::red, .bold = true};

std::string draw_cell(const mines::Game& game, Cell cell, const cli::Painter& paint) {
  constexpr std::array colours{Colour::grey,   Colour::blue,    Colour::green,
                               Colour::yellow, Colour::magenta, Colour::cyan,
                               Colour::cyan,   Colour::cyan,    Colour::cyan};
  const mines::Tile tile = game.view()[cell];
  if (is_open(tile)) {
    const auto number = static_cast<std::size_t>(number_on(tile));
    return paint(std::to_string(number), {.colour = colours[number]});
  }
  if (tile == mines::Tile::mine) {
    return paint("X", hit_style);
  }
  return game.field().has_mine(cell) ? paint("*", {.colour = Colour::red}) : ".";
}

}  // namespace

std::string draw(const Record& record, const cli::Painter& paint) {
  const mines::Field& field = record.game.field();
  std::ostringstream out;
  const std::size_t listed = std::min(record.queries.size(), queries_listed);
  for (const Cell cell : std::span(record.queries).first(listed)) {
    out << "open " << std::setw(2) << cell.row << ' ' << std::setw(2) << cell.column << "  "
        << paint(write_reply({.tile = field.tile(cell)}),
                 field.has_mine(cell) ? hit_style : cli::Style{})
        << '\n';
  }
  if (listed < record.queries.size()) {
    out << "and " << record.queries.size() - listed << " more\n";
  }

  out << "\n   ";
  for (int column = 0; column < field.size().width; ++column) {
    out << ' ' << paint(std::to_string(column % 10), {.colour = Colour::grey});
  }
  for (const Cell cell : mines::Cells(field.size())) {
    if (cell.column == 0) {
      const std::string label = (cell.row < 10 ? " " : "") + std::to_string(cell.row);
      out << '\n' << paint(label, {.colour = Colour::grey}) << ' ';
    }
    out << ' ' << draw_cell(record.game, cell, paint);
  }
  out << "\n\n* mine   X mine that was hit   . safe but not opened\n";
  if (record.peak_bytes > 0) {
    out << std::fixed << std::setprecision(1) << "The player took " << record.cpu_time.count() * 1e3
        << " ms of CPU and " << static_cast<double>(record.peak_bytes) / 1e6 << " MB.\n";
  }
  return out.str();
}

}  // namespace gridwit::crazy
