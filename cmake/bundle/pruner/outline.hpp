// Finds where a declaration ends and what it declares. It reads only the tokens outside brackets:
//
//   template <class T> [[nodiscard]] constexpr Board Rules<T>::moves(Board own) const { ... }
//   '-- templated ---'               specifier type  qualifier name  parameters       body
//
// It knows no types, so it cannot read all of C++. What it is not sure of, it calls `unclear`, and
// such a declaration is never dropped.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "macros.hpp"
#include "source.hpp"
#include "standard_names.hpp"

namespace pruner {

inline constexpr std::string_view specifier_words =
    "const volatile static inline constexpr consteval constinit extern mutable thread_local "
    "virtual explicit friend typename typedef using concept __extension__";
inline constexpr std::string_view type_words =
    "void bool char char8_t char16_t char32_t wchar_t short int long signed unsigned float double "
    "auto __int128";

struct Outline {
  Span span;
  bool complete = false;  ///< False if its scope ended first.
  bool unclear = false;

  std::set<std::string_view> keywords;  ///< Its specifiers, and any `class`, `enum` or the like.
  std::optional<Span> template_parameters;
  std::string name;  ///< Such as `moves` or `operator<<`. Empty if none was found.
  std::size_t name_index = 0;
  std::string_view qualifier;  ///< The last name before a `::` in front of `name`.
  bool is_qualified = false;
  bool is_specialisation = false;  ///< Template arguments follow the name.
  bool has_type = false;           ///< Constructors and deduction guides have none.
  bool has_bases = false;
  bool has_initialiser = false;
  bool has_more_declarators = false;  ///< As `int a, b;` and `struct A {} a;` have.
  std::optional<Span> parameters;
  std::optional<Span> body;

  [[nodiscard]] bool has(std::string_view list) const {
    return std::ranges::any_of(keywords, [&](auto keyword) { return is_one_of(keyword, list); });
  }
  [[nodiscard]] bool is_operator() const {
    return name.starts_with("operator") && name.size() > 8 && !is_word_character(name[8]);
  }
  /// Whether a free function of its name can be called where the program does not spell that.
  [[nodiscard]] bool is_called_implicitly() const {
    return is_operator() || is_one_of(name, implicit_function_names);
  }
  /// Whether it declares a class or an enumeration, and nothing else.
  [[nodiscard]] bool is_type() const {
    return has("class struct union enum") && !parameters && !has_initialiser &&
           !has_more_declarators && !has_type && !has("typedef using");
  }
};

class OutlineReader {
 public:
  /// Reads the first declaration in `scope`.
  static Outline read(const Source& source, const Macros& macros, Span scope) {
    OutlineReader reader(source, macros, scope);
    while (!reader.outline_.complete && reader.at_ < scope.end) reader.step();
    reader.outline_.span = {scope.begin, std::min(reader.at_, scope.end)};
    reader.outline_.unclear |= !reader.outline_.complete;
    return reader.outline_;
  }

 private:
  /// The parts of a declaration, in order. The name is known when `head` ends.
  enum class Part { head, tail, member_initialisers, initialiser };

  OutlineReader(const Source& source, const Macros& macros, Span scope)
      : source_(source), macros_(macros), at_(scope.begin), end_(scope.end) {}

  void step() {
    const Token& token = source_[at_];
    if (token.is(";")) {
      outline_.complete = true;
      ++at_;
    } else if (token.is_directive()) {
      outline_.unclear |= part_ != Part::initialiser;
      at_ = source_.skip(at_);
    } else if (part_ == Part::initialiser) {
      read_initialiser();
    } else if (token.is("{")) {
      read_braces();
    } else if (token.is("(")) {
      read_parentheses();
    } else if (token.is("[") && source_[at_ + 1].is("[")) {
      read_attribute(at_);
    } else if (token.is_word()) {
      read_word();
    } else {
      read_punctuation();
    }
  }

  void read_word() {
    const Token& word = source_[at_];
    if (macros_.may_define(word.text)) {
      read_macro();
    } else if (word.is("__attribute__ __declspec alignas") && source_[at_ + 1].is("(")) {
      read_attribute(at_ + 1);
    } else if (word.is("template") && part_ == Part::head && !source_[at_ - 1].is("::")) {
      read_template_head();
    } else if (word.is("requires")) {
      skip_constraints();
    } else if (word.is("override final")) {
      outline_.keywords.insert(source_[at_++].text);
    } else if (part_ != Part::head) {
      outline_.unclear |= word.is(self_starting_words);
      at_ = end_of_name(at_);
    } else if (word.is(specifier_words) || word.is("class struct union enum namespace")) {
      outline_.keywords.insert(source_[at_++].text);
      if (word.is("explicit") && source_[at_].is("(")) outline_.keywords.erase(word.text);
    } else if (word.is(type_words) || word.is("decltype __typeof__")) {
      outline_.has_type = true;
      outline_.name.clear();
      at_ = word.is(type_words) ? at_ + 1 : source_.skip(at_ + 1);
    } else {
      read_name();
    }
  }

  /// In `Board Rules<T>::moves`, each name in turn is taken for the declared one, until the next
  /// shows that it was a type or a qualifier.
  void read_name() {
    outline_.unclear |= source_[at_].is(self_starting_words);
    outline_.is_qualified = source_[at_ - 1].is("::");
    if (outline_.is_qualified) {
      outline_.qualifier = outline_.name.empty() ? "" : source_[outline_.name_index].text;
    } else if (!outline_.name.empty()) {
      outline_.has_type = true;
    }
    outline_.name_index = at_;
    outline_.name = source_[at_].text;
    const std::size_t end = end_of_name(at_);
    outline_.is_specialisation = outline_.name != "operator" && end > at_ + 1;
    if (outline_.name == "operator") outline_.name = operator_name(at_);
    at_ = end;
  }

  [[nodiscard]] std::string operator_name(std::size_t keyword) const {
    std::string name = "operator";
    for (std::size_t i = keyword + 1; i < end_of_name(keyword); ++i) {
      name.append(source_[i].is_word() ? " " : "").append(source_[i].text);
    }
    return name;
  }

  /// Skips a word with its template arguments, or `operator` with all up to its parameters.
  [[nodiscard]] std::size_t end_of_name(std::size_t word) const {
    if (!source_[word].is("operator")) return end_of_angles(word + 1);
    std::size_t i = source_.skip(word + 1);
    while (i < end_ && !source_[i].is("( ; ,")) i = source_.skip(i);
    return i;
  }

  /// Skips the `<...>` at `open`, unless there is none or it looks like a comparison.
  [[nodiscard]] std::size_t end_of_angles(std::size_t open) const {
    if (!source_[open].is("<")) return open;
    int depth = 0;
    for (std::size_t i = open; i < end_ && !source_[i].is("; operator"); i = source_.skip(i)) {
      if (source_[i].is_directive()) break;
      if (source_[i].is("{") && !source_[source_.skip(i)].is("> , .")) break;
      depth += source_[i].is("<") ? 1 : source_[i].is(">") ? -1 : 0;
      if (depth == 0) return i + 1;
    }
    return open;
  }

  void read_template_head() {
    const std::size_t open = at_ + 1;
    at_ = end_of_angles(open);
    outline_.unclear |= at_ == open;  // An explicit instantiation has no `<`.
    outline_.template_parameters = {open, at_};
  }

  /// A constraint is terms joined by `&&` and `||`. A term is a name, a bracket, or `requires` with
  /// its brackets.
  void skip_constraints() {
    do {
      ++at_;
      if (source_[at_].is("requires")) {
        at_ = source_[at_ + 1].is("(") ? source_.skip(at_ + 1) : at_ + 1;
      } else if (source_[at_].is("::")) {
        ++at_;
      }
      outline_.unclear |= macros_.defines(source_[at_].text) || source_[at_].is_directive();
      at_ = source_[at_].is_word() ? end_of_name(at_) : source_.skip(at_);
    } while (at_ < end_ && source_[at_].is("&& || and or ::"));
  }

  void read_macro() {
    const std::string_view macro = source_[at_++].text;
    outline_.unclear |= !macros_.is_specifier(macro);
    // It may also stand for the declared name, in which case no type precedes the one read so far.
    outline_.unclear |= part_ == Part::head && source_[at_].is("= ; { : , [") && !outline_.has_type;
    if (!source_[at_].is("(")) return;
    if (macros_.has_parameters(macro) || !macros_.defines(macro)) {
      read_attribute(at_);
    } else {
      outline_.unclear |= part_ == Part::head;
    }
  }

  void read_attribute(std::size_t open) {
    const Span inside = source_.inside(open);
    outline_.unclear |= source_.holds(inside, self_starting_words) || source_.holds(inside, "; {");
    at_ = source_.skip(open);
  }

  void read_parentheses() {
    const Span inside = source_.inside(at_);
    const bool follows_name = !outline_.name.empty() && end_of_name(outline_.name_index) == at_;
    const bool is_condition = source_[at_ - 1].is("explicit");
    at_ = source_.skip(at_);
    if (part_ != Part::head || is_condition) return;
    part_ = Part::tail;
    outline_.parameters = inside;
    // As in `Board (*pointer)(int)` and `Board (max)()`, the name may be inside.
    if (!follows_name || source_[inside.begin].is("* &") || source_[at_].is("(") ||
        (source_[at_].is("[") && !source_[at_ + 1].is("["))) {
      outline_.name.clear();
    }
  }

  void read_braces() {
    const bool initialises_member =
        part_ == Part::member_initialisers && !source_[at_ - 1].is(") } ...");
    const Span inside = source_.inside(at_);
    at_ = source_.skip(at_);
    if (initialises_member) return;
    outline_.body = inside;
    if (outline_.parameters && !outline_.has_more_declarators) {
      outline_.complete = !source_[at_].is("catch ; ,");
    } else if (outline_.has("class struct union enum") || source_[at_].is("; ,")) {
      outline_.has_more_declarators |= !source_[at_].is(";");
      part_ = Part::initialiser;
    } else {
      outline_.unclear = outline_.complete = true;  // such as `TEST(name) { ... }`
    }
  }

  void read_punctuation() {
    const Token& token = source_[at_];
    if (token.is("=")) {
      outline_.has_initialiser = !outline_.parameters;
      part_ = Part::initialiser;
    } else if (token.is(":")) {
      outline_.has_bases = !outline_.parameters;
      part_ = outline_.parameters ? Part::member_initialisers : Part::tail;
    } else if (token.is(",")) {
      outline_.has_more_declarators |= part_ != Part::member_initialisers && !outline_.has_bases;
    } else if (token.is("[")) {
      outline_.unclear |= part_ == Part::head && !outline_.has_type;
      outline_.has_more_declarators |= source_[at_ - 1].is("auto & &&");  // a structured binding
      if (part_ == Part::head) part_ = Part::tail;
    } else if (token.is("* & &&") && part_ == Part::head) {
      outline_.has_type = true;
      outline_.name.clear();
    } else {
      outline_.unclear |= !token.is("* & && :: ~ -> ...") && token.kind != Token::Kind::literal;
    }
    at_ = source_.skip(at_);
  }

  void read_initialiser() {
    const Token& token = source_[at_];
    // A comma between template arguments looks the same, but no `=` or bracket follows that name.
    if (token.is(",") && !outline_.template_parameters && !outline_.has("using")) {
      const Token& second = source_[at_ + 2];
      outline_.has_more_declarators |= source_[at_ + 1].is("* & (") || second.is("= { ( [ ;");
    }
    outline_.unclear |= macros_.defines(token.text) && !macros_.is_specifier(token.text);
    at_ = source_.skip(at_);
  }

  const Source& source_;
  const Macros& macros_;
  std::size_t at_;
  std::size_t end_;
  Part part_ = Part::head;
  Outline outline_;
};

}  // namespace pruner
