// What the reader of reader.hpp takes and gives. Code that only passes these on needs no Boost.
#pragma once

#include <gridwit/connect4/notation.hpp>
#include <optional>
#include <string>
#include <vector>

namespace gridwit::connect4 {

enum class Format {
  moves,    ///< `4453`, `4 4 5 3`, or a link with `pos=4453`.
  state,    ///< `0 21 0 0 0 2 1`.
  letters,  ///< `ddec`, with `a` for the leftmost column.
  grid,     ///< A picture: a line for each row from the top, in letters, digits or emoji.
  kaggle,   ///< A ConnectX observation, or only its list of cells.
  uci,      ///< A row of the UCI data set.
};

struct ReadOptions {
  /// The only format to accept. Without one, each position is known by its shape.
  std::optional<Format> format{};
  FirstColumn first_column = FirstColumn::one;
  /// How errors name these options to the user. The first is followed by a format, as in
  /// `pass Format::grid`, so a program would give `"--format "`.
  std::string format_prefix = "Format::";
  std::string first_column_zero = "FirstColumn::zero";
};

template <Geometry G>
struct Record {
  BasicPosition<G> position;
  /// The order of play, if the text gave one. A board does not.
  std::optional<std::vector<Column>> moves;
  /// One word that reads as the position: a move string, or for a board a state with commas.
  std::string label;
  /// How to number a column in an answer: from zero for a state or an observation, as their senders
  /// do, and otherwise as the options say.
  FirstColumn first_column = FirstColumn::one;
};

}  // namespace gridwit::connect4
