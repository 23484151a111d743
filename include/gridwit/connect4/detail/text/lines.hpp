// The lines of an input, each sorted by what it could be in a picture, with a look ahead.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <gridwit/connect4/detail/text/row.hpp>
#include <gridwit/core/line_reader.hpp>
#include <istream>
#include <optional>
#include <string>
#include <utility>

namespace gridwit::connect4::detail {

struct Line {
  enum class Kind { blank, row, rule, names, other };

  Line(std::string line, std::size_t line_number, int width)
      : text(std::move(line)),
        plain(trim(in_plain_signs(text.substr(0, text.find('#'))))),
        number(line_number) {
    const auto found = row_in(plain, width);
    if (is_made_of(plain, word_separators) || plain.starts_with("```")) {
      kind = Kind::blank;
    } else if (width >= 3 && names_columns(plain, width) && !(found && found->doubtful)) {
      kind = Kind::names;
    } else if (is_rule(plain) && !(found && found->width() == width)) {
      kind = Kind::rule;
    } else if (found) {
      kind = Kind::row;
      row = *found;
      row.line = number;
    }
  }

  /// Whether it is the columns' names in a form that is also a move string: `1234567`.
  [[nodiscard]] bool is_compact_names() const {
    return kind == Kind::names &&
           is_made_of(words(plain, word_separators).front(), column_letters) &&
           words(plain, word_separators).front().size() > 2;
  }

  std::string text;
  /// In the signs of signs.hpp, trimmed, and without its comment.
  std::string plain;
  std::size_t number;
  Kind kind = Kind::other;
  Row row{};
};

/// Whether to wait for a line that has not come yet. What is complete must be answered at once, as
/// the writer of a pipe may be waiting for that.
enum class Wait { no, yes };

class Lines {
 public:
  Lines(std::istream& input, int width) : input_(&input), reader_(input), width_(width) {}

  /// The line that is `ahead` of the next, or null. It lasts until it is dropped.
  const Line* peek(std::size_t ahead, Wait wait) {
    while (ahead >= lines_.size() && !ended_ && (wait == Wait::yes || has_come())) {
      auto text = reader_.try_next();
      if (!text) error_ = text.error();
      ended_ = !text || !*text;
      if (!ended_) lines_.emplace_back(std::move(**text), reader_.line_number(), width_);
    }
    return ahead < lines_.size() ? &lines_[ahead] : nullptr;
  }

  /// Precondition: so many lines have been peeked at.
  void drop(std::size_t count = 1) {
    for (; count > 0; --count) lines_.pop_front();
  }

  /// Gives, once, the error that ended the input early.
  std::optional<InputError> take_error() { return std::exchange(error_, std::nullopt); }

 private:
  // The rest of a line's end, which is up to two bytes, is not a line.
  [[nodiscard]] bool has_come() const { return input_->rdbuf()->in_avail() > 2; }

  std::istream* input_;
  LineReader reader_;
  int width_;
  std::deque<Line> lines_;
  bool ended_ = false;
  std::optional<InputError> error_;
};

}  // namespace gridwit::connect4::detail
