// Which names the kept code mentions, and how. The form of a mention limits what it can refer to:
//
//   count          a free name, or a member of a class around the mention
//   board.count    a member, but no non-static member function, since that must be called
//   board.count()  any member
//   Board::count   anything, as is every word of a macro, and of the program unless after a dot
//   std::count     nothing of ours
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "tree.hpp"

namespace pruner {

/// How a declaration is looked up. A method is a non-static member function.
enum class Lookup { free, member, method };

/// Stands for every class at once. A `template <class T> operator T()` mentions it.
inline constexpr std::string_view any_class = "any class";

class Mentions {
 public:
  Mentions(const Source& source, const Macros& macros) : source_(source), macros_(macros) {}

  /// Whether anything noted so far may refer to `name`, declared in the class `owner` if any.
  [[nodiscard]] bool reach(std::string_view name, Lookup lookup, const Node* owner) const {
    if (anywhere_.reach(name, lookup) || may_be_pasted(name)) return true;
    const auto inner = within_.find(owner);
    return inner != within_.end() && inner->second.reach(name, lookup);
  }

  /// Notes the words of `span`, each as referring to anything of its name that it could.
  void add_all(Span span) {
    for (std::size_t i = span.begin; i < span.end; ++i) add(i, nullptr, true);
  }

  /// Notes the words of `node`, but not those of its children.
  void add(const Node& node) {
    const bool sees_all = sees_unknown_members(node);
    for (const std::size_t i : node.tokens()) {
      if (i != node.outline.name_index || brings_namesakes(node)) add(i, node.owner, sees_all);
    }
  }

  /// Notes tokens that a macro may put anywhere, and may paste together.
  void add_unexpanded(const std::vector<Token>& tokens) {
    for (const Token& token : tokens) {
      if (token.is_directive() && directive_name(token) != "include") {
        add_unexpanded(parts_of(token));
      }
      pastes_ |= token.is("##");
      if (token.is_word()) anywhere_.add_anything(token.text);
      if (token.is_word() || token.kind == Token::Kind::number) pieces_.insert(token.text);
    }
  }

 private:
  struct Names {
    std::set<std::string, std::less<>> free, members, methods;

    [[nodiscard]] bool reach(std::string_view name, Lookup lookup) const {
      return (lookup == Lookup::free     ? free
              : lookup == Lookup::member ? members
                                         : methods)
          .contains(name);
    }
    void add_member(std::string_view name, bool is_called) {
      members.emplace(name);
      if (is_called) methods.emplace(name);
    }
    void add_anything(std::string_view name) {
      free.emplace(name);
      add_member(name, true);
    }
  };

  /// Whether the name that `node` declares counts as a mention of all else of that name. That of a
  /// member function does not. Nor does that of an operator, unless it is global: dropping another
  /// might then stop hiding it.
  static bool brings_namesakes(const Node& node) {
    const Outline& outline = node.outline;
    if (!outline.parameters || !outline.has_type || outline.name.empty() || outline.is_qualified)
      return true;
    if (outline.is_called_implicitly()) return node.owner == nullptr && node.path.empty();
    return node.owner == nullptr || outline.has("friend");
  }

  /// Whether a bare name in `node` may be a member of a class other than those around it.
  [[nodiscard]] bool sees_unknown_members(const Node& node) const {
    for (const Node* type = node.owner; type != nullptr; type = type->owner) {
      if (type->outline.has_bases) return true;
    }
    const Outline& outline = node.outline;
    if (node.kind == Node::Kind::type) return false;
    if (outline.unclear || outline.is_qualified || outline.name.empty() || outline.has_bases) {
      return true;
    }
    const std::size_t after_name = outline.name_index + 1;
    return source_.holds({after_name, node.span.end},
                         "class struct");  // It may have a local class.
  }

  void add(std::size_t i, const Node* owner, bool sees_all) {
    const Token& token = source_[i];
    if (token.is_directive()) add_unexpanded({token});
    if (!token.is_word()) return;
    if (token.is("operator")) add_operator(i);
    if (macros_.may_define(token.text)) add_macro_arguments(i + 1);

    const Token& previous = source_[i - 1];
    if (previous.is("::") && source_[i - 2].is("std") && !macros_.defines(token.text)) return;
    if ((sees_all && !previous.is(".")) || previous.is(":: template") || source_[i + 1].is("::") ||
        macros_.defines(token.text) || macros_.defines(previous.text)) {
      anywhere_.add_anything(token.text);
      return;
    }
    if (previous.is(". ->")) anywhere_.add_member(token.text, sees_all || is_called(i));
    if (previous.is(".")) return;  // After `->` there may also be a return type.
    anywhere_.free.emplace(token.text);
    for (; owner != nullptr; owner = owner->owner) {
      within_[owner].add_member(token.text, is_called(i));
    }
  }

  /// Whether arguments may follow the word at `i`, as in `f()`, `f<int>()` and `(x.f)()`.
  [[nodiscard]] bool is_called(std::size_t i) const {
    std::size_t next = i + 1;
    while (source_[next].is(")")) ++next;
    return source_[next].is("(") || source_[i + 1].is("<") || source_[i + 1].is_word() ||
           source_[i + 1].is_directive();
  }

  /// An operator that is spelled out, as in `using lib::operator<<`, is a name like any other.
  void add_operator(std::size_t keyword) {
    std::string name = "operator";
    for (std::size_t i = keyword + 1; i <= keyword + 2; ++i) {  // `>>` and `+=` are two tokens.
      anywhere_.free.insert(name += source_[i].text);
    }
    const Token& target = source_[keyword + 1];
    if (target.is_word() && is_template_parameter(target.text, keyword)) {
      anywhere_.free.emplace(any_class);
    }
  }

  /// Whether the declaration that holds the token `at` has `word` in a template head before it.
  [[nodiscard]] bool is_template_parameter(std::string_view word, std::size_t at) const {
    std::size_t begin = at;
    while (begin > 0 && !source_[begin].is("; { }")) --begin;
    return source_.holds({begin, at}, "template") &&
           (word == "const" || source_.holds({begin, at}, word));
  }

  void add_macro_arguments(std::size_t open) {
    if (!source_[open].is("(")) return;
    std::vector<Token> arguments;
    int depth = 0;
    for (std::size_t i = open; i < source_.size() && (depth > 0 || i == open); ++i) {
      depth += source_[i].is("(") ? 1 : source_[i].is(")") ? -1 : 0;
      arguments.push_back(source_[i]);
    }
    add_unexpanded(arguments);
  }

  /// Whether `##` could make `name` of the words of macros and their arguments, and of numbers.
  [[nodiscard]] bool may_be_pasted(std::string_view name) const {
    if (!pastes_) return false;
    for (std::size_t length = 1; length <= name.size(); ++length) {
      const bool is_piece =
          pieces_.contains(name.substr(0, length)) || (length == 1 && is_digit(name[0]));
      if (is_piece && (length == name.size() || may_be_pasted(name.substr(length)))) return true;
    }
    return false;
  }

  const Source& source_;
  const Macros& macros_;
  Names anywhere_;
  std::map<const Node*, Names> within_;  // the bare names inside each class
  std::set<std::string_view> pieces_;
  bool pastes_ = false;
};

}  // namespace pruner
