// The lines of Crazy minesweeper (Baekjoon 23617), from text to values and back:
//
//   judge:  16 30 137      rows, columns, mines
//   player: 0 5            row, column
//   judge:  Empty 2        or Boom, Lose or Win
//
// Each reader ignores case and spare white space, and throws an `InputError` at anything else.
#pragma once

#include <gridwit/core/error.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/mines/game.hpp>
#include <gridwit/mines/view.hpp>
#include <string>
#include <string_view>

namespace gridwit::crazy {

/// The judge's first line.
struct Opening {
  Size size;
  int mines = 0;

  friend bool operator==(const Opening&, const Opening&) = default;
};

/// The judge's answer to a query. The last one of a game shows no tile.
struct Reply {
  mines::Status status = mines::Status::playing;
  mines::Tile tile = mines::Tile::hidden;

  friend bool operator==(const Reply&, const Reply&) = default;
};

[[nodiscard]] inline Opening read_opening(std::string_view line) {
  const auto numbers = words(line);
  if (numbers.size() != 3) {
    throw InputError("a game starts with its rows, columns and mines, such as '16 30 137', not " +
                     quote(line));
  }
  const int height = parse_integer(numbers[0], "the number of rows", 1, mines::max_side);
  const int width = parse_integer(numbers[1], "the number of columns", 1, mines::max_side);
  return {{width, height}, parse_integer(numbers[2], "the number of mines", 0, width * height - 1)};
}

[[nodiscard]] inline std::string write_opening(const Opening& opening) {
  return std::to_string(opening.size.height) + " " + std::to_string(opening.size.width) + " " +
         std::to_string(opening.mines);
}

[[nodiscard]] inline Cell read_query(std::string_view line, Size size) {
  const auto numbers = words(line);
  if (numbers.size() != 2) {
    throw InputError("a query is a row and a column, such as '0 5', not " + quote(line));
  }
  return {parse_integer(numbers[0], "the row", 0, size.height - 1),
          parse_integer(numbers[1], "the column", 0, size.width - 1)};
}

[[nodiscard]] inline std::string write_query(Cell cell) {
  return std::to_string(cell.row) + " " + std::to_string(cell.column);
}

[[nodiscard]] inline Reply read_reply(std::string_view line) {
  const auto parts = words(line);
  const std::string word = parts.empty() ? "" : lower_case(parts[0]);
  if (parts.size() == 2 && word == "empty") {
    return {.tile = mines::clue(parse_integer(parts[1], "the number after 'Empty'", 0, 8))};
  }
  if (parts.size() == 1 && word == "boom") {
    return {.tile = mines::Tile::mine};
  }
  if (parts.size() == 1 && (word == "win" || word == "lose")) {
    return {.status = word == "win" ? mines::Status::won : mines::Status::lost};
  }
  throw InputError("the reply must be 'Empty N', 'Boom', 'Lose' or 'Win', not " + quote(line));
}

[[nodiscard]] inline std::string write_reply(Reply reply) {
  if (reply.status != mines::Status::playing) {
    return reply.status == mines::Status::won ? "Win" : "Lose";
  }
  return is_open(reply.tile) ? "Empty " + std::to_string(number_on(reply.tile)) : "Boom";
}

}  // namespace gridwit::crazy
