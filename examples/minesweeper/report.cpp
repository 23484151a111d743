#include "minesweeper/report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <gridwit/mines/position_file.hpp>
#include <iomanip>
#include <sstream>
#include <vector>

namespace minesweeper {

namespace {

using gridwit::Cell;
using gridwit::mines::Tile;

struct Rgb {
  int red = 0;
  int green = 0;
  int blue = 0;
};

/// Blue for safe, and from pale yellow to dark red as the risk grows: an order that survives
/// colour blindness.
Rgb colour_of(double chance) {
  if (chance == 0) {
    return {120, 190, 255};
  }
  const double heat = std::sqrt(chance);
  const auto blend = [](double from, double to, double share) {
    return static_cast<int>(std::lround(from + (to - from) * share));
  };
  return {blend(255, 170, heat * chance * chance), blend(255, 20, heat * std::sqrt(heat)),
          blend(210, 30, std::min(1.3 * heat, 1.0))};
}

bool is_dark(double chance) { return chance > 0.6; }

/// A doubtful cell never rounds to 0 or 100.
std::string label_of(double chance) {
  if (chance == 0 || chance == 1) {
    return chance == 0 ? "S" : "M";
  }
  return std::to_string(std::clamp(std::lround(100 * chance), 1L, 99L)) + '%';
}

std::string label_of(Tile tile) { return {letter_for(tile)}; }

std::string right_aligned(const std::string& text) {
  constexpr std::size_t width = 4;
  return std::string(width - std::min(text.size(), width), ' ') + text;
}

std::string cell_as_text(const Analysis& analysis, Cell cell, const cli::Painter& paint) {
  if (analysis.view[cell] != Tile::hidden) {
    return paint(right_aligned(label_of(analysis.view[cell])), {.colour = cli::Colour::grey});
  }
  const double chance = analysis.odds[cell];
  const bool best = analysis.best && analysis.best->cell == cell;
  const auto [red, green, blue] = colour_of(chance);
  return paint(right_aligned((best ? ">" : "") + label_of(chance)),
               {.colour = is_dark(chance) ? cli::Colour::white : cli::Colour::black,
                .background = cli::rgb(red, green, blue),
                .bold = best});
}

std::string cells_as_text(const std::string& title, const std::vector<Cell>& cells) {
  std::string text = title + " (" + std::to_string(cells.size()) + "):";
  for (const Cell cell : cells) {
    text += ' ' + std::to_string(cell.row) + ',' + std::to_string(cell.column);
  }
  return text + '\n';
}

std::string move_as_text(const std::optional<gridwit::mines::Move>& move) {
  if (!move) {
    return "none, as every safe cell is open";
  }
  std::string text = to_string(move->cell);
  text += move->risk == 0 ? ", which is safe" : ", with a risk of " + percent(move->risk);
  if (move->win_chance) {
    text += "; perfect play wins " + percent(*move->win_chance);
  }
  return text;
}

constexpr int cell_pixels = 28;

void cell_as_svg(std::ostream& out, const Analysis& analysis, Cell cell) {
  const bool hidden = analysis.view[cell] == Tile::hidden;
  const double chance = analysis.odds[cell];
  const auto [red, green, blue] = hidden ? colour_of(chance) : Rgb{238, 238, 238};
  const int left = cell.column * cell_pixels;
  const int top = cell.row * cell_pixels;
  out << "<rect x='" << left << "' y='" << top << "' width='" << cell_pixels - 1 << "' height='"
      << cell_pixels - 1 << "' fill='rgb(" << red << ',' << green << ',' << blue << ")'/>";
  if (analysis.view[cell] != gridwit::mines::clue(0)) {
    out << "<text x='" << left + cell_pixels / 2 << "' y='" << top + cell_pixels * 2 / 3 << "' "
        << (hidden ? "font-size='10'" : "font-size='15' font-weight='bold'")
        << (hidden && is_dark(chance) ? " fill='white'>" : ">")
        << (hidden ? label_of(chance) : label_of(analysis.view[cell])) << "</text>";
  }
  out << '\n';
}

/// The shortest text that reads back as the same number, so only a certain cell shows 0 or 1.
std::string number_as_json(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string cell_as_json(Cell cell) {
  return '[' + std::to_string(cell.row) + ", " + std::to_string(cell.column) + ']';
}

std::string cells_as_json(const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell cell : cells) {
    text += (text.empty() ? "" : ", ") + cell_as_json(cell);
  }
  return '[' + text + ']';
}

}  // namespace

std::string percent(double share) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << 100 * share << '%';
  return text.str();
}

std::string as_text(const Analysis& analysis, const cli::Painter& paint) {
  const gridwit::Size size = analysis.view.size();
  std::string text = right_aligned("");
  for (int column = 0; column < size.width; ++column) {
    text += right_aligned(std::to_string(column));
  }
  for (const Cell cell : gridwit::mines::Cells(size)) {
    text += cell.column == 0 ? '\n' + right_aligned(std::to_string(cell.row) + ':') : "";
    text += cell_as_text(analysis, cell, paint);
  }
  text += "\n\n% chance of a mine, S safe, M mine, > best move; cells are row,column\n";
  text += analysis.odds.exact ? "" : "ESTIMATE: the position is too tangled to count exactly\n";
  return text + cells_as_text("safe", analysis.odds.safe) +
         cells_as_text("certain mines", analysis.odds.certain_mines) +
         "best: " + move_as_text(analysis.best) + '\n';
}

std::string as_svg(const Analysis& analysis) {
  const gridwit::Size size = analysis.view.size();
  const int width = size.width * cell_pixels;
  const int height = size.height * cell_pixels;
  std::ostringstream out;
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height
      << "' viewBox='0 0 " << width << ' ' << height
      << "' font-family='sans-serif' text-anchor='middle'>\n<title>"
      << (analysis.odds.exact ? "The" : "An estimate of the")
      << " chance of a mine on each cell</title>\n<rect width='100%' height='100%' "
         "fill='white'/>\n";
  // The largest board's picture has over 100 MB, so it is never copied.
  constexpr std::size_t longest_cell = 170;
  std::string svg;
  svg.reserve(longest_cell * static_cast<std::size_t>(size.area()));
  for (const Cell cell : gridwit::mines::Cells(size)) {
    cell_as_svg(out, analysis, cell);
    svg += out.view();
    out.str("");
  }
  if (const auto& best = analysis.best) {
    out << "<rect x='" << best->cell.column * cell_pixels << "' y='" << best->cell.row * cell_pixels
        << "' width='" << cell_pixels - 1 << "' height='" << cell_pixels - 1
        << "' fill='none' stroke='black' stroke-width='3'/>\n";
  }
  out << "</svg>\n";
  svg += out.view();
  return svg;
}

std::string as_json(const Analysis& analysis) {
  const auto& [view, odds, best] = analysis;
  std::ostringstream out;
  out << "{\n  \"width\": " << view.size().width << ",\n  \"height\": " << view.size().height
      << ",\n  \"mines\": " << (view.mines() ? std::to_string(*view.mines()) : "null")
      << ",\n  \"exact\": " << (odds.exact ? "true" : "false") << ",\n  \"probability\": [";
  for (const Cell cell : gridwit::mines::Cells(view.size())) {
    out << (cell.column > 0 ? ", "
            : cell.row > 0  ? "],\n    ["
                            : "\n    [")
        << number_as_json(odds[cell]);
  }
  out << "]\n  ],\n  \"safe\": " << cells_as_json(odds.safe)
      << ",\n  \"certain_mines\": " << cells_as_json(odds.certain_mines)
      << ",\n  \"best\": " << (best ? cell_as_json(best->cell) : "null") << ",\n  \"win_chance\": "
      << (best && best->win_chance ? number_as_json(*best->win_chance) : "null") << "\n}\n";
  return out.str();
}

}  // namespace minesweeper
