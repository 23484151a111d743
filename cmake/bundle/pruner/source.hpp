// The bundle as a row of tokens, in which every bracket of a library header knows its partner.
//
// Two more pairs count as brackets: `#if` and `#endif`, and the `#bundle_begin` and `#bundle_end`
// that bundle.cmake puts around each library header. Tokens outside those are the program's own.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tokens.hpp"

namespace pruner {

/// The tokens from `begin` up to, but without, `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return begin >= end; }
  [[nodiscard]] bool contains(std::size_t i) const { return begin <= i && i < end; }
};

inline bool begins_header(const Token& token) { return token.text == "#bundle_begin"; }
inline bool ends_header(const Token& token) { return token.text == "#bundle_end"; }
inline bool begins_conditional(const Token& token) {
  return directive_name(token).starts_with("if");
}
inline bool begins_branch(const Token& token) { return directive_name(token).starts_with("el"); }

class Source {
 public:
  explicit Source(std::string_view text)
      : tokens_(Lexer(text).tokens()), partners_(tokens_.size()) {
    find_libraries();
  }

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  /// Past either end there is a token with no text.
  [[nodiscard]] const Token& operator[](std::size_t i) const {
    return i < size() ? tokens_[i] : tokens_.back();
  }

  /// The index after token `i`, or after its partner if it opens a bracket.
  [[nodiscard]] std::size_t skip(std::size_t i) const {
    return (i < size() && partners_[i] != 0 ? partners_[i] : i) + 1;
  }
  /// What lies between the bracket `i` and its partner.
  [[nodiscard]] Span inside(std::size_t i) const { return {i + 1, skip(i) - 1}; }

  /// Whether any token of `span`, however deep in brackets, is one of `list`.
  [[nodiscard]] bool holds(Span span, std::string_view list) const {
    for (std::size_t i = span.begin; i < span.end; ++i) {
      if (tokens_[i].is(list)) return true;
    }
    return false;
  }

  /// Where the branch of an `#if` that holds token `i` ends, or else the source does.
  [[nodiscard]] std::size_t end_of_branch(std::size_t i) const {
    for (int depth = 0; i < size(); ++i) {
      const bool is_endif = directive_name(tokens_[i]) == "endif";
      if (depth == 0 && (is_endif || begins_branch(tokens_[i]))) break;
      depth += begins_conditional(tokens_[i]) ? 1 : is_endif ? -1 : 0;
    }
    return i;
  }

  /// The headers that may be pruned, each with those that it includes. They stand between two
  /// declarations of the global namespace, and their brackets match in every branch of an `#if`.
  [[nodiscard]] const std::vector<Span>& libraries() const { return libraries_; }
  /// All that lies around and between those.
  [[nodiscard]] std::vector<Span> own_code() const {
    std::vector<Span> spans{{0, size()}};
    for (const Span library : libraries_) {
      spans.back().end = library.begin;
      spans.push_back({library.end, size()});
    }
    return spans;
  }
  /// Whether a library header is not of that kind, and so counts as the program's own code.
  [[nodiscard]] bool has_irregular_library() const { return has_irregular_library_; }
  /// Lets all count as the program's own code.
  void forget_libraries() { libraries_.clear(); }

 private:
  void find_libraries() {
    int depth = 0;
    bool between_declarations = true;
    for (std::size_t i = 0; i < size(); ++i) {
      const Token& token = tokens_[i];
      if (begins_header(token)) {
        if (depth == 0 && between_declarations && match_brackets(i)) {
          libraries_.push_back({i, skip(i)});
          i = partners_[i];
        } else {
          has_irregular_library_ = true;
        }
      } else if (!token.is_directive()) {
        depth += token.is("( [ {") ? 1 : token.is(") ] }") ? -1 : 0;
        between_declarations = token.is("; }");
      }
    }
  }

  /// Pairs all brackets from the one at `first` to its partner, and says whether they match.
  bool match_brackets(std::size_t first) {
    std::vector<std::size_t> open;
    for (std::size_t i = first; i < size(); ++i) {
      const Token& token = tokens_[i];
      if (token.is("( [ {") || begins_header(token) || begins_conditional(token)) {
        open.push_back(i);
      } else if (begins_branch(token)) {
        if (!begins_conditional(tokens_[open.back()])) return false;
      } else if (token.is(") ] }") || ends_header(token) || directive_name(token) == "endif") {
        if (!are_partners(tokens_[open.back()], token)) return false;
        partners_[open.back()] = i;
        open.pop_back();
        if (open.empty()) return true;
      }
    }
    return false;
  }

  static bool are_partners(const Token& opener, const Token& closer) {
    if (closer.is_directive()) {
      return ends_header(closer) ? begins_header(opener) : begins_conditional(opener);
    }
    return opener.is(closer.is(")") ? "(" : closer.is("]") ? "[" : "{");
  }

  std::vector<Token> tokens_;
  std::vector<std::size_t> partners_;  // 0 where a token opens nothing
  std::vector<Span> libraries_;
  bool has_irregular_library_ = false;
};

}  // namespace pruner
