// One line of the program's input: a move string or a state line, with or without words after it.
#pragma once

#include <gridwit/connect4/notation.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "connect4/any_position.hpp"

namespace four {

struct Entry {
  AnyPosition position;
  /// The position as one word, to head its line of output.
  std::string label;
  /// How the input numbers its columns. A state line counts from zero.
  connect4::FirstColumn first_column;
};

/// Nothing for a blank line or a `#` comment. Throws an InputError.
[[nodiscard]] std::optional<Entry> read_entry(std::string_view line, const AnyGeometry& geometry,
                                              connect4::FirstColumn first_column);

}  // namespace four
