// The library's picture of a board, in colour for a terminal.
#pragma once

#include <gridwit/connect4/notation.hpp>
#include <optional>
#include <string>

#include "common/terminal.hpp"
#include "connect4/any_position.hpp"

namespace four {

struct PictureOptions {
  /// Which side is X, in red. The other is O, in yellow.
  connect4::Disc ours = connect4::Disc::mover;
  /// Its top disc is marked, unless there is a winning line to mark instead.
  std::optional<Column> last_move{};
  connect4::FirstColumn first_column = connect4::FirstColumn::one;
  cli::Painter paint{};
};

/// A line for each row, from the top, and one for the columns' names.
[[nodiscard]] std::string draw(const AnyPosition& position, const PictureOptions& options);

}  // namespace four
