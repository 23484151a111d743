// A board that is given cell by cell, with no order of play, and the checks that make it a
// position. Pictures, Kaggle's observations and UCI's rows all come through here.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/text/row.hpp>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/expected.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::connect4::detail {

/// `cells` as rows of `width`, all on one line of the input.
[[nodiscard]] inline std::vector<Row> rows_of(std::string_view cells, int width, std::size_t line) {
  std::vector<Row> rows;
  for (const auto count = static_cast<std::size_t>(width); !cells.empty();) {
    rows.push_back({.cells = std::string(cells.substr(0, count)), .line = line});
    cells.remove_prefix(rows.back().cells.size());
  }
  return rows;
}

/// Why `rows`, of which there is at least one, are not those of a board of `size`.
[[nodiscard]] inline std::optional<InputError> shape_error(std::span<const Row> rows, Size size) {
  const Row& top = rows.front();
  for (const Row& row : rows) {
    if (const std::size_t unknown = row.cells.find('?'); unknown != std::string::npos) {
      return input_error("cell ", unknown + 1,
                         " of this row is no sign for a disc or for an empty cell")
          .on_line(row.line);
    }
    if (row.width() != top.width()) {
      const Row& odd = top.width() == size.width ? row : top;
      return input_error("this row has ", odd.width(), " cells, not ", size.width)
          .on_line(odd.line);
    }
  }
  if (const Size found{top.width(), static_cast<int>(rows.size())}; found != size) {
    return input_error("the picture is ", found, ", not ", size).on_line(top.line);
  }
  // What was taken for the rows' numbers must count up or down, or else it is one more column.
  const int step = rows.back().number < top.number ? -1 : 1;
  for (std::optional<int> due = top.number; const Row& row : rows) {
    if (row.number != due) {
      return input_error("the picture is wider than ", size, ", or its rows are misnumbered")
          .on_line(row.line);
    }
    if (due) *due += step;
  }
  return std::nullopt;
}

template <Geometry G>
class Diagram {
  using Board = typename G::Board;

 public:
  /// `rows` go from the top down, and must outlive the diagram. Precondition: they have no
  /// `shape_error`.
  Diagram(const G& geometry, std::span<const Row> rows) : geometry_(geometry), rows_(rows) {
    for (const Row& row : rows) {
      for (const char sign : row.cells) {
        if (!is_among(sign, signs_)) signs_ += sign;
      }
      bracketed_ += row.bracketed;
    }
  }

  /// `to_move` is the mover's sign, where the text names it.
  [[nodiscard]] Expected<BasicPosition<G>> position(std::optional<char> to_move) const {
    // White may be the empty cells and black a side, or the reverse. Only one makes a board.
    std::optional<InputError> first_error;
    for (const char sign : has_any_of(signs_, empty_signs) ? "" : two_faced_signs) {
      if (!is_among(sign, signs_)) continue;
      auto read = position_with({&sign, 1}, to_move);
      if (read) return read;
      if (!first_error) first_error = read.error();
    }
    auto read = position_with(empty_signs, to_move);
    return read || !first_error ? read : *first_error;
  }

 private:
  struct Side {
    char sign = ' ';
    Board discs;
  };

  [[nodiscard]] const Row& row_at(int row) const {
    return rows_[rows_.size() - 1 - static_cast<std::size_t>(row)];
  }

  [[nodiscard]] InputError error(const auto&... parts) const {
    return input_error(parts...).on_line(rows_.front().line);
  }

  /// An error that begins by naming the first of `cells`.
  [[nodiscard]] InputError error_at(const Board& cells, std::string_view fault) const {
    const int row = cells.lowest() % stride_of(geometry_);
    return input_error("the disc in column ", column_of(geometry_, cells.lowest()).index + 1,
                       " from the left, row ", row + 1, " from the bottom, ", fault)
        .on_line(row_at(row).line);
  }

  [[nodiscard]] Board cells_with(char sign) const {
    Board cells;
    for (int index = 0; index < size_of(geometry_).area(); ++index) {
      const Cell cell = size_of(geometry_).cell_at(index);
      if (row_at(cell.row).cells[static_cast<std::size_t>(cell.column)] == sign) {
        cells.set(bit_of(geometry_, cell));
      }
    }
    return cells;
  }

  [[nodiscard]] Expected<BasicPosition<G>> position_with(std::string_view empty,
                                                         std::optional<char> to_move) const {
    std::vector<Side> sides;
    for (const char sign : signs_) {
      if (!is_among(sign, empty)) sides.push_back({sign, cells_with(sign)});
    }
    if (sides.size() > 2) {
      const auto count = [](const Side& side) { return side.discs.count(); };
      return error_at(std::ranges::min(sides, {}, count).discs, "is of a third kind");
    }
    sides.resize(2);
    const Board occupied = sides[0].discs | sides[1].discs;
    if (const Board floating = occupied & ~((occupied << 1) | geometry_.bottom_row());
        floating.any()) {
      return error_at(floating, "has nothing under it");
    }
    const auto mover = mover_of(sides[0], sides[1], to_move);
    if (!mover) return mover.error();
    return checked_for_lines({*mover, occupied, geometry_});
  }

  /// The discs of the side to move.
  [[nodiscard]] Expected<Board> mover_of(const Side& a, const Side& b,
                                         std::optional<char> to_move) const {
    const int lead = a.discs.count() - b.discs.count();
    const Side& fewer = lead < 0 ? a : b;
    const Side& more = lead < 0 ? b : a;
    if (lead < -1 || lead > 1) {
      return error("impossible counts: one side has ", more.discs.count(), " discs and the other ",
                   fewer.discs.count());
    }
    if (lead != 0 && to_move == more.sign) {
      return error("impossible counts: ", std::string(1, more.sign), " is to move with ",
                   more.discs.count(), " discs against ", fewer.discs.count());
    }
    if (lead != 0 || a.discs.none()) return fewer.discs;
    if (to_move) return (a.sign == to_move ? a : b).discs;
    if (is_among(a.sign, bracketed_) != is_among(b.sign, bracketed_)) {
      return (is_among(a.sign, bracketed_) ? b : a).discs;
    }
    if (is_among(a.sign, starting_signs) != is_among(b.sign, starting_signs)) {
      return (is_among(a.sign, starting_signs) ? a : b).discs;
    }
    return error("the counts are equal, so draw just the side to move as X, red or 1");
  }

  /// A game ends at its first line, so every line must pass through the disc that was played last.
  [[nodiscard]] Expected<BasicPosition<G>> checked_for_lines(
      const BasicPosition<G>& position) const {
    constexpr std::string_view fault = "is in a winning line, but play went on after it";
    if (const Board lines = line_cells(geometry_, position.mover()); lines.any()) {
      return error_at(lines, fault);
    }
    const Board lines = line_cells(geometry_, position.opponent());
    for (const int top : lines & ~(position.occupied() >> 1)) {
      if (line_starts(geometry_, position.opponent().reset(top)).none()) return position;
    }
    if (lines.any()) return error_at(lines, fault);
    return position;
  }

  G geometry_;
  std::span<const Row> rows_;
  std::string signs_;
  std::string bracketed_;
};

/// The position that `rows` show from the top down. Precondition: there is at least one.
template <Geometry G>
Expected<BasicPosition<G>> position_of(const G& geometry, std::span<const Row> rows,
                                       std::optional<char> to_move = {}) {
  if (const auto error = shape_error(rows, size_of(geometry))) return *error;
  return Diagram<G>(geometry, rows).position(to_move);
}

/// The same for Kaggle's `cells`: one list of 0, 1 and 2, row by row from the top.
template <Geometry G>
Expected<BasicPosition<G>> position_of_list(const G& geometry,
                                            std::span<const std::string_view> cells,
                                            std::optional<char> to_move = {}) {
  const Size size = size_of(geometry);
  if (std::ssize(cells) != size.area()) {
    return input_error("the board has ", cells.size(), " cells, not the ", size.area(), " of ",
                       size);
  }
  std::string signs;
  for (const std::string_view cell : cells) {
    if (cells_in(cell).size() != 1 || !is_made_of(cells_in(cell), "012")) {
      return input_error("cell ", signs.size() + 1, " of the board, ", quote(cell),
                         ", must be 0, 1 or 2");
    }
    signs += cell.front() == '0' ? '.' : cell.front();
  }
  return position_of(geometry, rows_of(signs, size.width, 0), to_move);
}

}  // namespace gridwit::connect4::detail
