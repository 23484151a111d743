#include "minesweeper/report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iomanip>
#include <sstream>
#include <vector>

#include "minesweeper/heat.hpp"

namespace minesweeper {

namespace {

using gridwit::Cell;
using gridwit::mines::Reason;
using gridwit::mines::Tile;

std::string right_aligned(const std::string& text) {
  constexpr std::size_t width = 4;
  return std::string(width - std::min(text.size(), width), ' ') + text;
}

std::string cell_as_text(const Analysis& analysis, Cell cell, const cli::Painter& paint) {
  const Reason* const hint = analysis.hint();
  if (hint != nullptr && std::ranges::binary_search(hint->clues, cell)) {
    return paint(right_aligned('[' + label_of(analysis.view[cell]) + ']'),
                 {.colour = cli::Colour::magenta, .bold = true});
  }
  if (analysis.view[cell] != Tile::hidden) {
    return paint(right_aligned(label_of(analysis.view[cell])), {.colour = cli::Colour::grey});
  }
  const double chance = analysis.odds[cell];
  const bool best = analysis.best && analysis.best->cell == cell;
  const auto [red, green, blue] = colour_of(chance);
  const bool hinted = hint != nullptr && hint->cell == cell;
  return paint(right_aligned((best ? ">" : "") + label_of(chance) + (hinted ? "!" : "")),
               {.colour = is_dark(chance) ? cli::Colour::white : cli::Colour::black,
                .background = cli::rgb(red, green, blue),
                .bold = best || hinted});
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

std::string reasons_as_text(const Analysis& analysis) {
  const Reason* const hint = analysis.hint();
  const char* const none = analysis.explanation->complete ? "none, as no cell is proven"
                                                          : "none was found before the limit";
  std::string text = "hint: " + (hint != nullptr ? describe(*hint, analysis.view) : none) + '\n';
  for (const Reason& reason : analysis.explanation->reasons) {
    text +=
        cells_as_text(std::to_string(reason.cell.row) + ',' + std::to_string(reason.cell.column) +
                          (reason.mine ? " is a mine by " : " is safe by ") +
                          (reason.total ? "the total and clues" : "clues"),
                      reason.clues);
  }
  return text;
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

/// A sentence has nothing that JSON must escape.
std::string reasons_as_json(const Analysis& analysis) {
  std::ostringstream out;
  out << std::boolalpha << '[';
  for (const Reason& reason : analysis.explanation->reasons) {
    out << (&reason == analysis.hint() ? "\n" : ",\n") << R"(    {"cell": )"
        << cell_as_json(reason.cell) << R"(, "mine": )" << reason.mine << R"(, "clues": )"
        << cells_as_json(reason.clues) << R"(, "total": )" << reason.total << '}';
  }
  const Reason* const hint = analysis.hint();
  out << (hint != nullptr ? "\n  " : "") << "],\n  \"hint\": "
      << (hint != nullptr ? '"' + describe(*hint, analysis.view) + '"' : "null");
  return out.str();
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
  text += analysis.hint() != nullptr ? "! the cell of the hint, [ ] its clues\n" : "";
  text += analysis.odds.exact ? "" : "ESTIMATE: the position is too tangled to count exactly\n";
  return text + cells_as_text("safe", analysis.odds.safe) +
         cells_as_text("certain mines", analysis.odds.certain_mines) +
         (analysis.wrong_flags ? cells_as_text("wrong flags", *analysis.wrong_flags) : "") +
         "best: " + move_as_text(analysis.best) + '\n' +
         (analysis.explanation ? reasons_as_text(analysis) : "");
}

std::string as_json(const Analysis& analysis) {
  const auto& [view, odds, best, wrong_flags, explanation] = analysis;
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
      << (best && best->win_chance ? number_as_json(*best->win_chance) : "null");
  out << (wrong_flags ? ",\n  \"wrong_flags\": " + cells_as_json(*wrong_flags) : "")
      << (explanation ? ",\n  \"reasons\": " + reasons_as_json(analysis) : "") << "\n}\n";
  return out.str();
}

}  // namespace minesweeper
