// What the bundle's macros may expand to. Nothing is expanded, since `#if` is not evaluated and a
// macro may have several definitions: each question is asked of them all.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "source.hpp"

namespace pruner {

/// Words that keep a declaration at work though nothing names it.
inline constexpr std::string_view self_starting_words =
    "constructor __constructor__ destructor __destructor__ used __used__ section __section__ "
    "alias ifunc dllexport asm __asm__ _Pragma";

class Macros {
 public:
  explicit Macros(const Source& source) {
    for (std::size_t i = 0; i < source.size(); ++i) {
      if (directive_name(source[i]) != "define") continue;
      const std::vector<Token> parts = parts_of(source[i]);
      if (parts.size() < 3) continue;
      std::vector<Token>& tokens = definitions_[parts[1].text];
      tokens.insert(tokens.end(), parts.begin() + 2, parts.end());
      if (parts[2].is("(") && parts[2].before.empty()) with_parameters_.insert(parts[1].text);
      if (!is_balanced(parts)) unbalanced_.insert(parts[1].text);
    }
  }

  [[nodiscard]] bool defines(std::string_view word) const { return definitions_.contains(word); }
  [[nodiscard]] bool has_parameters(std::string_view word) const {
    return with_parameters_.contains(word);
  }

  /// Whether `word` is a macro, or is written in capitals like one from a header that is not seen.
  [[nodiscard]] bool may_define(std::string_view word) const {
    return defines(word) || (word.size() > 2 && is_word_character(word[0]) &&
                             std::none_of(word.begin(), word.end(), is_small_letter));
  }

  /// Whether `word` is a macro that only adorns a declaration, as `inline` or an attribute does.
  [[nodiscard]] bool is_specifier(std::string_view word) const {
    return defines(word) && !expands_to(word, [](const Token& token) {
             return token.is(
                        "; { } = : :: ## virtual override final extern friend operator typedef") ||
                    token.is(self_starting_words);
           });
  }

  /// Whether `word` is a macro that opens a bracket and leaves it open, or closes another's.
  [[nodiscard]] bool is_unbalanced(std::string_view word) const {
    return unbalanced_.contains(word) ||
           expands_to(word, [&](const Token& token) { return unbalanced_.contains(token.text); });
  }

 private:
  static bool is_balanced(const std::vector<Token>& tokens) {
    int depth = 0;
    for (const Token& token : tokens) {
      depth += token.is("( [ {") ? 1 : token.is(") ] }") ? -1 : 0;
      if (depth < 0) return false;
    }
    return depth == 0;
  }

  template <class Predicate>
  [[nodiscard]] bool expands_to(std::string_view word, const Predicate& matches) const {
    std::set<std::string_view> seen;
    for (std::vector<std::string_view> waiting{word}; !waiting.empty();) {
      const auto macro = definitions_.find(waiting.back());
      waiting.pop_back();
      if (macro == definitions_.end() || !seen.insert(macro->first).second) continue;
      for (const Token& token : macro->second) {
        if (matches(token)) return true;
        waiting.push_back(token.text);
      }
    }
    return false;
  }

  std::map<std::string_view, std::vector<Token>> definitions_;  // all of a name's, joined
  std::set<std::string_view> with_parameters_;
  std::set<std::string_view> unbalanced_;
};

}  // namespace pruner
