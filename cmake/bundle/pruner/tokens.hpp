// Splits C++ into tokens. No byte is lost: each token keeps the spaces and comments around it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pruner {

/// Whether `text` is one of the words in `list`, which are parted by single spaces.
inline bool is_one_of(std::string_view text, std::string_view list) {
  if (text.empty()) return false;
  for (auto at = list.find(text); at != std::string_view::npos; at = list.find(text, at + 1)) {
    const std::size_t end = at + text.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_word_character(char c) {
  return is_digit(c) || is_small_letter(c) || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

struct Token {
  /// A directive is one token, from its `#` to the end of its line.
  enum class Kind { punctuation, word, number, literal, directive };

  Kind kind = Kind::punctuation;
  std::string_view before;  ///< The lines above it that hold no token, and its indentation.
  std::string_view text;
  std::string_view after;  ///< The rest of its line, if no token follows there.

  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
  [[nodiscard]] bool is_directive() const { return kind == Kind::directive; }
  /// Whether it is one of `list`: `token.is("class struct union")`.
  [[nodiscard]] bool is(std::string_view list) const { return is_one_of(text, list); }
};

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  /// The last token has no text. It holds the comments at the end of the source.
  std::vector<Token> tokens() {
    std::vector<Token> tokens;
    bool starts_line = true;
    do {
      Token& token = tokens.emplace_back();
      token.before = take(end_of_blanks(at_, " \t\f\v\r\n"));
      token.kind = kind_here(starts_line);
      token.text = take(end_of(token.kind));
      const std::size_t line_end = end_of_blanks(at_, " \t\f\v\r");
      starts_line = peek(line_end) == '\n';
      if (starts_line) token.after = take(line_end + 1);
    } while (!tokens.back().text.empty());
    return tokens;
  }

 private:
  using Kind = Token::Kind;

  [[nodiscard]] char peek(std::size_t i) const { return i < source_.size() ? source_[i] : '\0'; }
  [[nodiscard]] bool has(std::size_t i, std::string_view text) const {
    return source_.substr(i).starts_with(text);
  }
  [[nodiscard]] std::size_t past(std::string_view closer, std::size_t from) const {
    const std::size_t at = source_.find(closer, from);
    return at == std::string_view::npos ? source_.size() : at + closer.size();
  }

  std::string_view take(std::size_t end) {
    const std::string_view text = source_.substr(at_, end - at_);
    at_ = end;
    return text;
  }

  [[nodiscard]] Kind kind_here(bool starts_line) const {
    const char first = peek(at_);
    if (first == '#' && starts_line) return Kind::directive;
    if (is_digit(first) || (first == '.' && is_digit(peek(at_ + 1)))) return Kind::number;
    if (end_of_literal(at_) != at_) return Kind::literal;
    return is_word_character(first) ? Kind::word : Kind::punctuation;
  }

  [[nodiscard]] std::size_t end_of(Kind kind) const {
    switch (kind) {
      case Kind::directive: return end_of_directive(at_);
      case Kind::number: return end_of_number(at_);
      case Kind::literal: return end_of_word(end_of_literal(at_));  // with its suffix
      case Kind::word: return end_of_word(at_);
      case Kind::punctuation: break;
    }
    // `>>` stays two tokens, as it may close two lists of template arguments.
    for (const std::string_view longer : {"...", "<=>", "<<=", "::", "->", "&&", "||", "##", "<<",
                                          "<=", ">=", "==", "!=", "++", "--", "<%", ":>"}) {
      if (has(at_, longer)) return at_ + longer.size();
    }
    return at_ < source_.size() ? at_ + 1 : at_;
  }

  /// Skips comments, the `spaces`, and each backslash that joins two lines without joining words.
  [[nodiscard]] std::size_t end_of_blanks(std::size_t i, std::string_view spaces) const {
    while (i < source_.size()) {
      if (has(i, "/*")) {
        i = past("*/", i + 2);
      } else if (has(i, "//")) {
        while (i < source_.size() && peek(i) != '\n') i += has(i, "\\\n") ? 2U : 1U;
      } else if (has(i, "\\\n") &&
                 !(is_word_character(peek(i - 1)) && is_word_character(peek(i + 2)))) {
        i += 2;
      } else if (spaces.find(peek(i)) != std::string_view::npos) {
        ++i;
      } else {
        break;
      }
    }
    return i;
  }

  [[nodiscard]] std::size_t end_of_word(std::size_t i) const {
    while (is_word_character(peek(i))) ++i;
    return i;
  }

  [[nodiscard]] std::size_t end_of_number(std::size_t i) const {
    const auto is_in = [](char c, std::string_view set) { return set.find(c) != set.npos; };
    while (is_word_character(peek(i)) || peek(i) == '.' ||
           (peek(i) == '\'' && is_word_character(peek(i + 1))) ||
           (is_in(peek(i), "+-") && is_in(peek(i - 1), "eEpP"))) {
      ++i;
    }
    return i;
  }

  /// The end of the string or character literal at `start`, or `start` if there is none.
  [[nodiscard]] std::size_t end_of_literal(std::size_t start) const {
    const std::size_t open = end_of_word(start);
    const char quote = peek(open);
    if (quote != '"' && quote != '\'') return start;
    const std::string_view prefix = source_.substr(start, open - start);
    if (quote == '"' && is_one_of(prefix, "R LR uR UR u8R")) return end_of_raw_string(open);
    if (!prefix.empty() && !is_one_of(prefix, "L u U u8")) return start;
    std::size_t i = open + 1;
    while (i < source_.size() && peek(i) != quote && peek(i) != '\n') {
      i += peek(i) == '\\' ? 2U : 1U;
    }
    return peek(i) == quote ? i + 1 : start;
  }

  [[nodiscard]] std::size_t end_of_raw_string(std::size_t open) const {
    const std::size_t content = past("(", open);
    return past(')' + std::string(source_.substr(open + 1, content - open - 2)) + '"', content);
  }

  [[nodiscard]] std::size_t end_of_directive(std::size_t i) const {
    for (std::size_t next = i; next < source_.size() && peek(next) != '\n';
         next = end_of_blanks(i, " \t\f\v\r")) {
      if (has(next, "\\\n")) {
        i = next + 2;
      } else if (is_digit(peek(next))) {
        i = end_of_number(next);
      } else {
        i = std::max({next + 1, end_of_word(next), end_of_literal(next)});
      }
    }
    return i;
  }

  std::string_view source_;
  std::size_t at_ = 0;
};

/// The tokens of a directive after its `#`, such as `define`, `TWO` and `2`, and an empty one.
inline std::vector<Token> parts_of(const Token& directive) {
  return Lexer(directive.text.substr(1)).tokens();
}

/// The `if` of an `#if`. It is empty for a token that is no directive.
inline std::string_view directive_name(const Token& token) {
  return token.is_directive() ? parts_of(token).front().text : "";
}

}  // namespace pruner
