// Turns tokens back into text: as they were written, or tightly.
//
//   int area() const {
//   return width *           ->      int area()const{return width*height;}
//   height;
//   }
//
// Tight code keeps its names. No line has two statements, but a short one may have two
// declarations.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "tokens.hpp"

namespace pruner {

/// Whether two tokens that were apart would be read differently if they touched.
inline bool would_merge(const Token& left, const Token& right) {
  constexpr std::string_view exponents = "e+ e- E+ E- p+ p- P+ P-";
  constexpr std::string_view longer_tokens =
      "++ -- && || << >> :: .. [[ -> .* >* => += -= *= /= %= &= |= ^= <= >= == != // /* <: <% :> "
      "%> %:";
  if (left.text.data() + left.text.size() == right.text.data()) return false;
  if (left.kind != Token::Kind::punctuation && right.kind != Token::Kind::punctuation) return true;
  const std::string joint{left.text.back(), right.text.front()};
  if (left.kind == Token::Kind::number) return joint[1] == '.' || is_one_of(joint, exponents);
  return is_one_of(joint, longer_tokens) || (joint[0] == '.' && is_digit(joint[1]));
}

class Writer {
 public:
  /// Compact text has no comments and no blank lines.
  explicit Writer(bool is_compact) : is_compact_(is_compact) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Takes back all but the first `size` bytes.
  void shorten_to(std::size_t size) { text_.resize(size); }

  /// Inserts `line` as a line of its own at `offset`, and returns the number of bytes added.
  std::size_t insert_line(std::size_t offset, std::string_view line) {
    const bool starts_line = offset == 0 || text_[offset - 1] == '\n';
    const std::string added =
        (starts_line ? "" : "\n") + std::string(line) + (text_[offset] == '\n' ? "" : "\n");
    text_.insert(offset, added);
    return added.size();
  }

  void start_line() {
    if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
  }

  /// Writes spaces and comments, but never two blank lines together.
  void write_blanks(std::string_view blanks) {
    for (const char c : blanks) {
      if (c != '\n' || !text_.ends_with(is_compact_ ? "\n" : "\n\n")) text_ += c;
    }
  }

  void write(const Token& token) {
    if (std::exchange(is_tight_, false) || token.is_directive()) start_line();
    write_blanks(token.before);
    text_.append(token.text).append(token.after);
  }

  /// `is_statement` says that the token is in a function, rather than in a short declaration.
  void write_tightly(const Token& token, bool is_statement) {
    if (token.is_directive()) return write(token);
    const std::size_t line_length = text_.size() - (text_.rfind('\n') + 1);
    const bool may_join = line_length < short_line && (last_.is("{ :") || !is_statement);
    const bool ends_line =
        last_.is("; { } :") && !last_.after.empty() && !token.is("}") && !may_join;
    if (!std::exchange(is_tight_, true) || ends_line) {
      start_line();
    } else if (line_length > 0 && would_merge(last_, token)) {
      text_ += ' ';
    }
    text_ += token.text;
    last_ = token;
  }

 private:
  static constexpr std::size_t short_line = 72;

  bool is_compact_;
  std::string text_;
  bool is_tight_ = false;  // how the last token was written
  Token last_;             // the last that was written tightly
};

}  // namespace pruner
