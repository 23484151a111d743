#include "connect4/input.hpp"

#include <algorithm>

namespace four {
namespace {

using connect4::FirstColumn;

constexpr std::string_view separators = " \t\n\v\f\r,;\"";

bool is_stack(std::string_view word) {
  return word == "0" || word.find_first_not_of("12") == std::string_view::npos;
}

/// A state of the wrong width, or with one bad column, must still be taken for a state. Read as a
/// move string with words after it, it would get an answer instead of an error.
bool looks_like_state(std::string_view text, int width) {
  constexpr int narrowest = 4;
  const auto words = gridwit::words(text, separators);
  const auto stacks = std::ranges::count_if(words, is_stack);
  const auto others = std::ssize(words) - stacks;
  return std::ssize(words) == width ? others <= 1 : others == 0 && stacks >= narrowest;
}

/// Refuses a line that is plainly more than its first word, which alone would be answered.
void check_first_word_stands_alone(const std::vector<std::string_view>& words, int width) {
  const auto is_column = [width](std::string_view word) {
    return word.size() == 1 && word.front() >= '1' && word.front() <= '0' + std::min(width, 9);
  };
  if (words.size() >= 3 && std::ranges::all_of(words, is_column)) {
    throw gridwit::InputError("write the moves with nothing between them, such as 4453");
  }
  if (std::ssize(words) > width && std::all_of(words.begin(), words.begin() + width, is_stack)) {
    throw gridwit::InputError(
        "this may be a state with words after it; if so, join its columns with commas");
  }
}

Entry read_state(std::string_view text, const AnyGeometry& geometry) {
  std::string label;
  for (const std::string_view stack : gridwit::words(text, separators)) {
    label.append(label.empty() ? "" : ",").append(stack);
  }
  return {connect4::from_state(geometry, label), label, FirstColumn::zero};
}

Entry read_moves(std::string_view moves, const AnyGeometry& geometry, FirstColumn first_column) {
  try {
    return {from_moves(geometry, moves, first_column), std::string(moves), first_column};
  } catch (const gridwit::InputError& error) {
    if (first_column == FirstColumn::zero || moves.find('0') == std::string_view::npos) throw;
    throw gridwit::InputError(std::string(error.what()) +
                              "; if the columns count from zero, pass --first-column 0");
  }
}

}  // namespace

std::optional<Entry> read_entry(std::string_view line, const AnyGeometry& geometry,
                                FirstColumn first_column) {
  constexpr std::string_view state_key = "state:";
  line = gridwit::trim(line.substr(0, line.find('#')));
  const auto words = gridwit::words(line, separators);
  if (words.empty()) return std::nullopt;

  if (gridwit::lower_case(line).starts_with(state_key)) {
    return read_state(line.substr(state_key.size()), geometry);
  }
  // A state that is joined by commas, as we print it, may have words after it too.
  for (const std::string_view text : {gridwit::words(line).front(), line}) {
    if (looks_like_state(text, geometry.width())) return read_state(text, geometry);
  }
  check_first_word_stands_alone(words, geometry.width());
  return read_moves(words.front(), geometry, first_column);
}

}  // namespace four
