// Lists as Python and NumPy print them: `[4, 4, 5]`, `[0, 0, 0, ...]` and `[[0, 0, ...], ...]`.
#pragma once

#include <algorithm>
#include <gridwit/connect4/detail/text/one_line.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gridwit::connect4::detail {

template <Geometry G>
Expected<Record<G>> read_list_of_rows(const G& geometry, const ReadOptions& options, Words lists) {
  if (!allows(options, Format::grid) && !allows(options, Format::kaggle)) {
    return InputError("a list of rows is not the format that was asked for");
  }
  std::vector<Row> rows;
  for (const std::string_view list : lists) {
    const auto row = row_of_words(words(list, cell_separators));
    if (!row) return input_error("list ", rows.size() + 1, " is no row of a grid");
    rows.push_back(*row);
  }
  return board_record(position_of(geometry, rows), options.first_column);
}

/// A list of rows, of all the cells, or of moves.
template <Geometry G>
Expected<Record<G>> read_list(const G& geometry, const ReadOptions& options,
                              std::string_view text) {
  std::string plain = in_plain_signs(text);
  plain.erase((std::min)(plain.find("dtype"), plain.size()));
  replace_all(plain, "array", "");
  std::vector<std::string_view> lists = words(plain, "]");
  std::erase_if(lists, [](std::string_view list) { return is_made_of(list, cell_separators); });
  if (lists.size() > 1) return read_list_of_rows(geometry, options, lists);

  const auto items = words(plain, cell_separators);
  const auto is_cell = [](std::string_view item) { return is_made_of(item, "012."); };
  const bool are_cells =
      std::ssize(items) > 2 * geometry.width() && std::ranges::all_of(items, is_cell);
  if (options.format ? options.format == Format::kaggle : are_cells) {
    return board_record(position_of_list(geometry, items), FirstColumn::zero);
  }
  std::string moves;
  for (const std::string_view item : items) {
    const int last = static_cast<int>(options.first_column) + geometry.width() - 1;
    const auto number = try_parse_integer(item, "", 0, last);
    if (item.size() > 1 && !number) {
      return input_error("a list must have a column for each move, or a number for each cell, not ",
                         quote(item));
    }
    moves += number ? column_letters[static_cast<std::size_t>(*number)] : item.front();
  }
  return OneLine<G>(geometry, options, moves.empty() ? "-" : moves).read();
}

}  // namespace gridwit::connect4::detail
