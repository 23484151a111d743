// Says for each node what would make the program need it. When in doubt, it is needed.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mentions.hpp"
#include "standard_names.hpp"
#include "tree.hpp"

namespace pruner {

struct Rule {
  enum class Keep {
    always,         ///< and so is all that is around it
    with_children,  ///< only if something inside it is kept
    with_parent,
    with_class,     ///< if its class is kept, or it is in none
    if_mentioned,   ///< likewise, but only if one of `names` is mentioned too
    if_applicable,  ///< a `static_assert`: if all that it checks is kept
  };

  Keep keep = Keep::always;
  std::vector<std::string_view> names{};
  Lookup lookup = Lookup::free;
};

class Rules {
 public:
  Rules(const Source& source, const Macros& macros, const Tree& tree)
      : source_(source), macros_(macros) {
    for (const Node* node : tree.nodes()) {
      if (!node->outline.name.empty()) declarations_[node->outline.name].push_back(node);
    }
  }

  [[nodiscard]] Rule of(const Node& node) const {
    switch (node.kind) {
      case Kind::header:
      case Kind::conditional: return {Keep::with_children};
      case Kind::branch: return {Keep::with_parent};
      case Kind::access_label: return {Keep::with_class};
      case Kind::directive: return of_directive(node);
      case Kind::name_space: return of_namespace(node);
      case Kind::type:
      case Kind::declaration: break;
    }
    if (node.is_in("std") || affects_preprocessor(node)) return {};
    // An unclear member might register something at start-up, which none of gridwit's does.
    if (node.outline.unclear) return {node.is_in("gridwit") ? Keep::with_class : Keep::always};
    return node.owner != nullptr ? of_member(node) : of_free(node);
  }

  /// The declarations of `name`, in any scope.
  [[nodiscard]] const std::vector<const Node*>& declarations_of(std::string_view name) const {
    static const std::vector<const Node*> none;
    const auto found = declarations_.find(name);
    return found == declarations_.end() ? none : found->second;
  }

  /// Whether `node` is a variable whose initialiser may run code before `main`.
  static bool runs_at_start(const Node& node) {
    const Outline& outline = node.outline;
    return node.kind == Kind::declaration && (node.owner == nullptr || outline.has("inline")) &&
           !outline.parameters && !outline.is_type() && !outline.has("constexpr using concept");
  }

 private:
  using Keep = Rule::Keep;
  using Kind = Node::Kind;

  static Rule named(const Node& node, Lookup lookup = Lookup::free) {
    return {Keep::if_mentioned, {node.outline.name}, lookup};
  }

  /// Any macro but ours may be there to configure a system header, as `NDEBUG` is.
  [[nodiscard]] Rule of_directive(const Node& node) const {
    const std::vector<Token> parts = parts_of(source_[node.span.begin]);
    if (parts[0].is("define undef") && parts[1].text.starts_with("GRIDWIT_")) {
      return {Keep::if_mentioned, {parts[1].text}};
    }
    return {};
  }

  /// An empty namespace is still needed by `using namespace`, and an inline one by its reopenings.
  [[nodiscard]] Rule of_namespace(const Node& node) const {
    const Span head{node.span.begin, node.body.begin};
    if (source_.holds(head, "inline")) return {};
    Rule rule{Keep::if_mentioned};
    for (std::size_t i = head.begin + 1; i < head.end; ++i) {
      if (source_[i].is_word()) rule.names.push_back(source_[i].text);
    }
    return rule;
  }

  /// Whether it holds a `#define` or the like, or follows a `#pragma` that may be meant for it.
  [[nodiscard]] bool affects_preprocessor(const Node& node) const {
    for (const std::size_t i : node.tokens()) {
      if (is_one_of(directive_name(source_[i]), "define undef include error line pragma")) {
        return true;
      }
    }
    return directive_name(source_[node.span.begin - 1]) == "pragma";
  }

  [[nodiscard]] Rule of_free(const Node& node) const {
    const Outline& outline = node.outline;
    if (source_[node.span.begin].is("static_assert")) return {Keep::if_applicable};
    if (outline.has("enum") && outline.is_type() && !outline.is_qualified) return of_enum(node);
    if (outline.name.empty() || outline.has_more_declarators ||
        outline.has("typedef namespace extern")) {
      return {};
    }
    if (outline.has("using")) {
      return outline.has("enum") || outline.is_called_implicitly() ? Rule{} : named(node);
    }
    if (runs_at_start(node) || (outline.parameters && !is_function(node))) return {};
    if (outline.is_qualified) return of_definition_outside_class(node);
    if (is_specialisation(outline) && !has_primary_template(node)) return {};
    return outline.parameters ? of_function(node) : named(node);
  }

  [[nodiscard]] Rule of_enum(const Node& node) const {
    Rule rule = named(node, node.owner != nullptr ? Lookup::member : Lookup::free);
    if (node.outline.body && !node.outline.has("class struct")) {
      for (std::size_t i = node.outline.body->begin; i < node.outline.body->end; ++i) {
        if (macros_.defines(source_[i].text)) return {Keep::with_class};
        if (source_[i].is_word()) rule.names.push_back(source_[i].text);
      }
    }
    return rule;
  }

  /// Without its body, `Timer timer(start);` is a function only if one of that name has a body.
  [[nodiscard]] bool is_function(const Node& node) const {
    const Outline& outline = node.outline;
    if (outline.body || (!outline.has_type && !outline.is_qualified)) return true;
    return !outline.is_qualified && any_beside(node, outline.name, [](const Node& other) {
      return other.outline.parameters && other.outline.body;
    });
  }

  [[nodiscard]] Rule of_definition_outside_class(const Node& node) const {
    const std::vector<const Node*>& homes = declarations_of(node.outline.qualifier);
    const auto is_class = [](const Node* home) { return home->kind == Kind::type; };
    const auto is_alias = [](const Node* home) { return home->outline.has("using typedef"); };
    const auto is_beside = [&](const Node* home) { return home->path == node.path; };
    if (std::ranges::none_of(homes, is_class) || std::ranges::any_of(homes, is_alias) ||
        !std::ranges::all_of(homes, is_beside)) {
      return {};
    }
    return {Keep::if_mentioned, {node.outline.qualifier}};
  }

  static bool is_specialisation(const Outline& outline) {
    const auto& head = outline.template_parameters;
    return outline.is_specialisation || (head && head->end == head->begin + 2);
  }

  /// A specialisation of a template from a header that is not seen may be used by that header.
  [[nodiscard]] bool has_primary_template(const Node& node) const {
    return any_beside(node, node.outline.name, [](const Node& other) {
      return !is_specialisation(other.outline) &&
             (other.outline.body || other.outline.has_initialiser || other.is_in("gridwit"));
    });
  }

  [[nodiscard]] Rule of_function(const Node& node) const {
    const Outline& outline = node.outline;
    // The linker may call a plain global function: `main`, or a replacement for `malloc`.
    if (node.path.empty() && outline.has_type && !outline.template_parameters &&
        !outline.has("inline static constexpr consteval")) {
      return {};
    }
    if (!outline.is_called_implicitly()) return named(node);
    // No word shows that it is called. But it cannot be, if a parameter has a type that is unused.
    // The exception is an assignment, whose operand can be a bare `{1, 2}`.
    const bool assigns = outline.name.ends_with('=') &&
                         !is_one_of(outline.name, "operator== operator!= operator<= operator>=");
    const std::string_view type = assigns ? "" : required_type(node);
    return type.empty() ? Rule{} : Rule{Keep::if_mentioned, {outline.name, type, any_class}};
  }

  /// A type, if any, that the program must name somewhere to have an argument for `function`.
  [[nodiscard]] std::string_view required_type(const Node& function) const {
    const Span parameters = *function.outline.parameters;
    if (source_.holds(parameters, "* = ...")) return {};
    int angles = 0;
    for (std::size_t i = parameters.begin; i < parameters.end; i = source_.skip(i)) {
      const Token& token = source_[i];
      angles += token.is("<") ? 1 : token.is(">") ? -1 : 0;
      const std::size_t start = source_[i - 1].is("const") ? i - 1 : i;
      if (angles == 0 && source_[start - 1].is("( ,") && token.is_word() &&
          !source_.holds({i, parameters.end}, "::") &&
          !source_.holds(function.outline.template_parameters.value_or(Span{}), token.text) &&
          must_be_named(function, token.text)) {
        return token.text;
      }
    }
    return {};
  }

  /// Whether `name` is a type beside `node` to which nothing converts.
  [[nodiscard]] bool must_be_named(const Node& node, std::string_view name) const {
    const auto is_defined = [](const Node& type) { return type.outline.body.has_value(); };
    const auto may_convert = [&](const Node& type) {
      if (!type.outline.is_type() || type.outline.unclear) return true;
      if (type.outline.has("enum")) return false;
      return type.outline.has_bases || has_converting_constructor(type, name);
    };
    return any_beside(node, name, is_defined) && !any_beside(node, name, may_convert);
  }

  static bool has_converting_constructor(const Node& node, std::string_view name) {
    return std::ranges::any_of(node.children, [&](const Node& member) {
      const Outline& outline = member.outline;
      return has_converting_constructor(member, name) ||
             (outline.name == name && outline.parameters && !outline.parameters->empty() &&
              !outline.has("explicit"));
    });
  }

  /// No class of gridwit's is a container that the standard library could empty.
  static bool may_be_called_implicitly(const Node& member) {
    const std::string_view name = member.outline.name;
    return is_one_of(name, implicit_member_names) && !(member.is_in("gridwit") && name == "clear");
  }

  [[nodiscard]] Rule of_member(const Node& node) const {
    const Outline& outline = node.outline;
    if (runs_at_start(node) && !node.is_templated()) return {};
    if (outline.has("friend")) return of_friend(node);
    if (is_kept_whole(*node.owner) || outline.has_more_declarators || outline.is_qualified ||
        outline.has("virtual override final typedef") || outline.is_operator() ||
        may_be_called_implicitly(node)) {
      return {Keep::with_class};
    }
    if (outline.has("enum") && outline.is_type()) return of_enum(node);
    if (outline.name.empty()) return {Keep::with_class};
    if (outline.parameters && outline.has_type) {
      return named(node, outline.has("static") ? Lookup::member : Lookup::method);
    }
    const bool is_constant = outline.has("constexpr") && !outline.parameters;
    if (is_constant || outline.is_type() || (outline.has("using") && outline.has_initialiser)) {
      return named(node, Lookup::member);
    }
    return {Keep::with_class};  // a data member, a constructor or a destructor
  }

  [[nodiscard]] Rule of_friend(const Node& node) const {
    const Outline& outline = node.outline;
    // A function that is defined here and declared outside too can be called without the class.
    if (outline.body && any_beside(node, outline.name, [](const Node& other) {
          return other.outline.parameters && !other.outline.body;
        })) {
      return {};
    }
    return outline.name.empty() || outline.is_qualified || outline.is_called_implicitly()
               ? Rule{Keep::with_class}
               : named(node);
  }

  /// A base class that is not seen may call any member, or have any as a virtual function. So may
  /// the header of a template that is specialised here. gridwit marks all its overrides.
  [[nodiscard]] bool is_kept_whole(const Node& type) const {
    return (type.outline.has_bases && !type.is_in("gridwit")) ||
           (type.owner != nullptr ? is_kept_whole(*type.owner)
                                  : is_specialisation(type.outline) && !has_primary_template(type));
  }

  /// Whether `name` has a declaration that `matches`, directly in the namespace of `node`.
  template <class Predicate>
  [[nodiscard]] bool any_beside(const Node& node, std::string_view name,
                                const Predicate& matches) const {
    return std::ranges::any_of(declarations_of(name), [&](const Node* other) {
      return other->owner == nullptr && other->path == node.path && matches(*other);
    });
  }

  const Source& source_;
  const Macros& macros_;
  std::map<std::string_view, std::vector<const Node*>> declarations_;
};

}  // namespace pruner
