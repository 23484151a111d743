#include "minesweeper/svg.hpp"

#include <algorithm>
#include <gridwit/core/text.hpp>
#include <sstream>
#include <vector>

#include "minesweeper/heat.hpp"

namespace minesweeper {

namespace {

using gridwit::Cell;
using gridwit::mines::Tile;

constexpr int cell_pixels = 28;
constexpr int least_caption_pixels = 320, letter_pixels = 7, line_pixels = 16;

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

void frame(std::ostream& out, Cell cell, std::string_view stroke) {
  out << "<rect x='" << cell.column * cell_pixels << "' y='" << cell.row * cell_pixels
      << "' width='" << cell_pixels - 1 << "' height='" << cell_pixels - 1 << "' fill='none' "
      << stroke << " stroke-width='3'/>\n";
}

/// SVG breaks no lines of its own.
std::vector<std::string> wrapped(const std::string& text, int width) {
  std::vector<std::string> lines;
  for (const std::string_view word : gridwit::words(text)) {
    if (lines.empty() || std::ssize(lines.back()) + std::ssize(word) >= width) {
      lines.emplace_back(word);
    } else {
      (lines.back() += ' ') += word;
    }
  }
  return lines;
}

}  // namespace

std::string as_svg(const Analysis& analysis) {
  const gridwit::Size size = analysis.view.size();
  const gridwit::mines::Reason* const hint = analysis.hint();
  const int board_height = size.height * cell_pixels;
  const int width = std::max(size.width * cell_pixels, hint != nullptr ? least_caption_pixels : 0);
  const std::vector<std::string> caption =
      wrapped(hint != nullptr ? describe(*hint, analysis.view) : "", width / letter_pixels);
  const int height = board_height + line_pixels * static_cast<int>(caption.size()) +
                     (hint != nullptr ? line_pixels / 2 : 0);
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
  if (analysis.best) {
    frame(out, analysis.best->cell, "stroke='black'");
  }
  if (hint != nullptr) {
    for (const Cell clue : hint->clues) {
      frame(out, clue, "stroke='rgb(120,40,200)'");
    }
    frame(out, hint->cell, "stroke='rgb(120,40,200)' stroke-dasharray='4 3'");
  }
  int baseline = board_height;
  for (const std::string& line : caption) {
    out << "<text x='2' y='" << (baseline += line_pixels) << "' font-size='12' text-anchor='start'>"
        << line << "</text>\n";
  }
  out << "</svg>\n";
  svg += out.view();
  return svg;
}

}  // namespace minesweeper
