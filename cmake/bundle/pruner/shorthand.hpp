// Shorter ways to write gridwit's code that mean the same and read as well, for COMPACT:
//
//   [[nodiscard]] GRIDWIT_INLINE int f(std::uint64_t n) {      INLINE int f(u64 n) {
//     if (n > 9) {                                               if (n > 9) return int(n);
//       return static_cast<int>(n);                      ->
//     }
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "survey.hpp"
#include "writer.hpp"

namespace pruner {

class Shorthand {
 public:
  /// For MINIFY, the macros get numbers rather than names.
  Shorthand(const Source& source, const Macros& macros, const Survey& survey, bool minifies)
      : source_(source), macros_(macros), survey_(survey) {
    for (const std::size_t i : survey.directives) note_options(source[i]);
    name_macros(minifies);
    for (const std::size_t i : survey.directives) shorten_directive(i);
    for (const Node* node : survey.nodes) {
      for (const std::size_t i : node->tokens()) shorten_code(i);
      if (is_internal(*node)) drop_static_asserts(*node);
      if (is_internal(*node) || minifies) drop_asserts(*node);
      if (node->outline.body && node->outline.parameters) {
        drop_const_from_locals(*node);
        drop_noexcept(*node);
      }
      // In a program of one file, a constant need not be inline.
      const std::size_t first = node->span.begin;
      if (source[first].is("inline") && source[first + 1].is("constexpr")) edits_[first] = "";
    }
  }

  [[nodiscard]] const Edits& edits() const { return edits_; }

  /// What must stand before gridwit's code, to declare the aliases that the edits use.
  [[nodiscard]] std::string prelude() const {
    std::string aliases;
    for (const std::string_view type : aliased_) {
      aliases += "using " + alias_of(type) + "=std::" + std::string(type) + ';';
    }
    if (aliases.empty()) return "";
    return "#include <cstddef>\n#include <cstdint>\nnamespace gridwit{" + aliases + "}\n";
  }

 private:
  /// A macro whose presence is tested may be set from outside, and so keeps its name.
  void note_options(const Token& directive) {
    bool is_tested = false;
    for (const Token& part : parts_of(directive)) {
      if (is_tested) options_.insert(part.text);
      if (part.is_word()) is_tested = part.is("ifdef ifndef defined");
    }
  }

  void name_macros(bool minifies) {
    constexpr std::string_view prefix = "GRIDWIT_";
    for (const std::string_view word : survey_.directive_words) {
      if (!word.starts_with(prefix) || !macros_.defines(word) || options_.contains(word) ||
          survey_.foreign_words.contains(word)) {
        continue;
      }
      // The commonest need no prefix, as no system header defines them.
      const std::string stem(word.substr(prefix.size()));
      const bool is_bare = is_one_of(stem, "INLINE NOINLINE UNROLL") && !survey_.has_kept_include &&
                           !survey_.words.contains(stem);
      const std::string name = minifies  ? 'G' + std::to_string(macro_names_.size())
                               : is_bare ? stem
                                         : "GW_" + stem;
      if (!survey_.words.contains(name)) macro_names_[word] = name;
    }
  }

  [[nodiscard]] std::string_view short_macro(std::string_view word) const {
    return macro_names_.contains(word) ? std::string_view(macro_names_.at(word)) : word;
  }

  void shorten_directive(std::size_t i) {
    if (source_[i].text.find("GRIDWIT_") == std::string_view::npos) return;
    const std::vector<Token> parts = parts_of(source_[i]);
    const bool is_definition = parts[0].is("define") && parts[1].text.starts_with("GRIDWIT_");
    const bool is_tight = is_definition || parts[0].is("if elif");
    std::string& text = edits_[i] = '#' + std::string(parts[0].text);
    for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
      // A space after a macro's name shows that what follows is no list of parameters.
      const bool may_touch =
          is_tight && at > (is_definition ? 2U : 1U) && !would_merge(parts[at - 1], parts[at]);
      if (!may_touch && !parts[at].before.empty()) text += ' ';
      text += short_macro(parts[at].text);
    }
  }

  void shorten_code(std::size_t i) {
    const Token& token = source_[i];
    if (token.is("[") && source_[i + 2].is("nodiscard") && source_.skip(i) == i + 5) {
      // GCC's pragmas pass over a friend that has no attribute.
      if (!source_[i + 5].is("friend")) leave_out({i, i + 5});
    } else if (token.is("{") && can_lose_braces(i)) {
      edits_[i] = edits_[source_.skip(i) - 1] = "";
    } else if (token.is("static_assert") && source_[source_.skip(i + 1) - 3].is(",") &&
               source_[source_.skip(i + 1) - 2].kind == Token::Kind::literal) {
      leave_out({source_.skip(i + 1) - 3, source_.skip(i + 1) - 1});  // its message
    } else if (token.is("static_cast")) {
      shorten_cast(i);
    } else if (has_alias(i)) {
      leave_out({i, i + 2});
      edits_[i + 2] = alias_of(source_[i + 2].text);
      aliased_.insert(source_[i + 2].text);
    } else if (macro_names_.contains(token.text)) {
      edits_[i] = short_macro(token.text);
    }
  }

  static bool is_internal(const Node& node) {
    return node.path.find("::detail") != std::string::npos;
  }

  /// Those in `detail` check gridwit against itself.
  void drop_static_asserts(const Node& node) {
    for (const std::size_t i : node.tokens()) {
      if (source_[i].is("static_assert")) leave_out({i, source_.skip(i + 1) + 1});
    }
  }

  /// Judges do not define NDEBUG, so each would cost time as well as bytes. One that is all of a
  /// body leaves its semicolon.
  void drop_asserts(const Node& node) {
    for (const std::size_t i : node.tokens()) {
      if (source_[i].is("assert") && source_[i - 1].is("; { }")) {
        const std::size_t semicolon = source_.skip(i + 1);
        const bool is_whole_body = source_[i - 1].is("{") && source_[semicolon + 1].is("}");
        leave_out({i, is_whole_body ? semicolon : semicolon + 1});
      }
    }
  }

  /// `const int n = f();` in a function of a `detail` namespace, or of a built-in type anywhere.
  /// gridwit writes `constexpr` where a constant is needed.
  void drop_const_from_locals(const Node& function) {
    for (const std::size_t i : function.tokens()) {
      if (!source_[i].is("const") || !(source_[i - 1].is("; { }") || source_[i - 2].is("if for"))) {
        continue;
      }
      const bool is_qualified = source_[i + 1].is("std") && source_[i + 3].is(integer_types);
      const std::size_t name = is_qualified ? i + 4 : i + 2;
      const bool is_built_in = is_qualified || source_[i + 1].is(type_words);
      if ((is_built_in || is_internal(function)) && source_[name].is_word() &&
          source_[name + 1].is("=")) {
        edits_[i] = "";
      }
    }
  }

  /// gridwit's constexpr functions never throw, so only a program that asks can tell.
  void drop_noexcept(const Node& function) {
    const bool may_ask =
        survey_.has_kept_include ||
        std::ranges::any_of(survey_.foreign_words, [](std::string_view word) {
          return word.find("noexcept") != word.npos || word.find("nothrow") != word.npos;
        });
    if (may_ask || !function.outline.has("constexpr")) return;
    for (const std::size_t i : function.tokens()) {
      if (source_[i].is("noexcept") && source_[i + 1].is("{ :")) edits_[i] = "";
    }
  }

  void leave_out(Span span) {
    for (std::size_t i = span.begin; i < span.end; ++i) edits_[i] = "";
  }

  /// `u64` for `uint64_t`, `i8` for `int8_t`, and so on.
  static std::string alias_of(std::string_view type) {
    if (type == "size_t") return "usize";
    if (type == "ptrdiff_t") return "isize";
    const std::size_t bits = type.find('t') + 1;
    return type[0] + std::string(type.substr(bits, type.find('_') - bits));
  }

  [[nodiscard]] bool has_alias(std::size_t i) const {
    const Token& type = source_[i + 2];
    return source_[i].is("std") && !source_[i - 1].is(":: using") && !survey_.has_kept_include &&
           type.is(integer_types) && !survey_.words.contains(alias_of(type.text));
  }

  /// `int(n)` might be read as a declaration of `n`, but not after an operator or with one inside.
  /// Elsewhere the cast becomes `(int)(n)`.
  void shorten_cast(std::size_t keyword) {
    const std::size_t type = keyword + 2;
    const std::size_t close = source_[type].is(type_words)          ? type + 1
                              : source_[type + 2].is(integer_types) ? type + 3
                                                                    : keyword;
    if (!source_[close].is(">") || macros_.defines(source_[type].text)) return;
    const Span operand = source_.inside(close + 1);
    bool is_expression = source_[keyword - 1].is("= return [ + - / % | ^ << == != <= >= ?");
    for (std::size_t i = operand.begin; i < operand.end; i = source_.skip(i)) {
      is_expression |= source_[i].is(". + - / % | ^ << ?");
    }
    leave_out({keyword, type});
    edits_[keyword] = is_expression ? "" : "(";
    edits_[close] = is_expression ? "" : ")";
  }

  /// Whether the brace at `open` starts the body of an `if`, `else` or loop, with one statement.
  [[nodiscard]] bool can_lose_braces(std::size_t open) const {
    const Span body = source_.inside(open);
    if (body.empty() || !is_controlled(open)) return false;
    if (source_[body.begin].is("if for while")) {
      // An `else` that follows must not fall to an `if` inside.
      const std::size_t inner = source_.skip(body.begin + 1);
      return source_[inner].is("{") && source_.skip(inner) == body.end &&
             !source_[body.end + 1].is("else") && !source_[body.end + 1].is_directive();
    }
    if (source_[body.begin].is("{ ; [ do switch try case default using static_assert"))
      return false;
    std::size_t i = body.begin;
    while (i < body.end && !source_[i].is(";") && !source_[i].is_directive() &&
           !macros_.defines(source_[i].text)) {
      i = source_.skip(i);
    }
    return source_[i].is(";") && i + 1 == body.end;
  }

  [[nodiscard]] bool is_controlled(std::size_t open) const {
    if (!source_[open - 1].is(")")) return source_[open - 1].is("else");
    std::size_t condition = open - 1;
    while (source_.skip(condition) != open || !source_[condition].is("(")) --condition;
    return source_[condition - 1].is("if for while constexpr");
  }

  static constexpr std::string_view integer_types =
      "size_t ptrdiff_t uint8_t uint16_t uint32_t uint64_t int8_t int16_t int32_t int64_t";

  const Source& source_;
  const Macros& macros_;
  const Survey& survey_;
  Words options_;
  std::map<std::string_view, std::string> macro_names_;
  Words aliased_;
  Edits edits_;
};

}  // namespace pruner
