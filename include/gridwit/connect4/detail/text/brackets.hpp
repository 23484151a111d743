// Takes the lines from an opening bracket to the one that closes it: JSON, or a Python list.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/detail/text/lines.hpp>
#include <string>
#include <string_view>

namespace gridwit::connect4::detail {

/// Whether `line` opens a bracket, and is not simply a row of `width` cells.
[[nodiscard]] inline bool opens_brackets(const Line& line, int width) {
  const bool is_row = line.kind == Line::Kind::row && line.row.width() == width;
  return !is_row && line.kind != Line::Kind::names &&
         (line.plain.starts_with('{') || line.plain.starts_with('[') ||
          line.plain.starts_with("array(["));
}

class Brackets {
 public:
  static constexpr std::size_t max_size = std::size_t{1} << 20U;
  /// The JSON parser recurses, and has no limit of its own.
  static constexpr int max_depth = 32;

  /// Takes the lines, and joins them without their comments. Precondition: `opens_brackets`.
  Expected<std::string> take(Lines& lines) && {
    for (const Line* line = lines.peek(0, Wait::yes); line != nullptr && !is_next_position(*line);
         line = lines.peek(0, Wait::yes)) {
      add(line->text);
      lines.drop();
      if (deepest_ > max_depth) return input_error("brackets nest deeper than ", max_depth);
      if (text_.size() > max_size) {
        return input_error("the text in brackets passes the limit of ", max_size, " characters");
      }
      if (depth_ <= 0) return text_;
    }
    return InputError("a bracket is not closed");
  }

 private:
  void add(std::string_view line) {
    bool quoted = false;
    bool escaped = false;
    for (const char letter : line) {
      if (!quoted && letter == '#') break;
      text_ += letter;
      if (letter == '"' && !escaped) quoted = !quoted;
      escaped = letter == '\\' && !escaped;
      if (!quoted && is_among(letter, "[{")) deepest_ = (std::max)(deepest_, ++depth_);
      if (!quoted && is_among(letter, "]}")) --depth_;
    }
    text_ += '\n';
  }

  /// A text that was cut short must not swallow the positions after it.
  [[nodiscard]] bool is_next_position(const Line& line) const {
    if (text_.empty()) return false;
    const std::string_view word = std::string_view(line.plain).substr(0, 2);
    return (line.text.starts_with('{') && trim(text_).starts_with('{')) ||
           (word.size() == 2 && is_made_of(word, column_letters));
  }

  std::string text_;
  int depth_ = 0;
  int deepest_ = 0;
};

}  // namespace gridwit::connect4::detail
