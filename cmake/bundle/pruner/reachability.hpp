// Marks what the program can reach, as a garbage collector does. The roots are the program's own
// code and the nodes that are always kept. Each kept node mentions names, which keep more nodes.
#pragma once

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "mentions.hpp"
#include "rules.hpp"
#include "tree.hpp"

namespace pruner {

class Reachability {
 public:
  /// `headers` is the text of those that the bundle still includes.
  Reachability(const Source& source, const Macros& macros, const Tree& tree,
               std::string_view headers)
      : source_(source), rules_(source, macros, tree), mentions_(source, macros) {
    for (const Span own : source.own_code()) mentions_.add_all(own);
    mentions_.add_unexpanded(Lexer(headers).tokens());
    keep_compile_time_effects(tree);

    std::vector<std::pair<const Node*, Rule>> candidates;
    for (const Node* node : tree.nodes()) candidates.emplace_back(node, rules_.of(*node));
    for (bool grew = true; grew;) {
      const std::size_t before = kept_.size();
      for (const auto& [node, rule] : candidates) {
        if (!is_kept(node) && is_needed(*node, rule)) keep(node);
      }
      grew = kept_.size() > before;
    }
  }

  [[nodiscard]] bool is_kept(const Node* node) const { return kept_.contains(node); }

 private:
  /// Some code has an effect by being compiled, though it is never called. It may count with
  /// `__COUNTER__`, or instantiate a template's static variable whose initialiser registers
  /// something. Such code is kept, with all that mentions it. gridwit itself has none.
  void keep_compile_time_effects(const Tree& tree) {
    std::set<std::string_view> effects{"__COUNTER__"};
    const auto add_names = [&](const Node* node) {
      if (directive_name(source_[node->span.begin]) == "define") {
        effects.insert(parts_of(source_[node->span.begin])[1].text);
      }
      for (; node != nullptr; node = node->owner) effects.insert(node->outline.name);
      effects.erase("");
    };
    for (std::size_t before = 0; std::exchange(before, effects.size()) < effects.size();) {
      for (const Node* node : tree.nodes()) {
        if (node->is_in("gridwit") || !node->children.empty()) continue;
        if (Rules::runs_at_start(*node) && node->is_templated()) {
          add_names(node);
        } else if (spells_any(node->span, effects)) {
          add_names(node);
          keep(node);
        }
      }
    }
  }

  [[nodiscard]] bool spells_any(Span span, const std::set<std::string_view>& words) const {
    const auto is_among = [&](const Token& token) { return words.contains(token.text); };
    for (std::size_t i = span.begin; i < span.end; ++i) {
      const Token& token = source_[i];
      if (token.is_directive() ? std::ranges::any_of(parts_of(token), is_among) : is_among(token)) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_needed(const Node& node, const Rule& rule) const {
    const bool class_is_kept = node.owner == nullptr || is_kept(node.owner);
    switch (rule.keep) {
      case Rule::Keep::always: return true;
      case Rule::Keep::with_children: return false;
      case Rule::Keep::with_parent: return is_kept(node.parent);
      case Rule::Keep::with_class: return class_is_kept;
      case Rule::Keep::if_applicable: return names_only_kept_things(node.span);
      case Rule::Keep::if_mentioned: break;
    }
    if (prints_a_dropped_type(node)) return false;
    return class_is_kept && std::ranges::any_of(rule.names, [&](std::string_view name) {
             return mentions_.reach(name, rule.lookup, node.owner);
           });
  }

  /// gridwit has a `to_string(Type value)` for many types, and a call needs only one of them.
  [[nodiscard]] bool prints_a_dropped_type(const Node& node) const {
    const std::size_t name = node.outline.name_index;
    return node.is_in("gridwit") && node.outline.name == "to_string" && source_[name + 4].is(")") &&
           !names_only_kept_things({name + 2, name + 3});
  }

  [[nodiscard]] bool names_only_kept_things(Span span) const {
    const auto is_dropped = [&](const Node* node) {
      return node->owner == nullptr && !is_kept(node);
    };
    for (std::size_t i = span.begin; i < span.end; ++i) {
      const std::vector<const Node*>& declarations = rules_.declarations_of(source_[i].text);
      if (!declarations.empty() && std::ranges::all_of(declarations, is_dropped)) return false;
    }
    return true;
  }

  void keep(const Node* node) {
    for (; node != nullptr && kept_.insert(node).second; node = node->parent) {
      if (node->kind != Node::Kind::name_space) mentions_.add(*node);
    }
  }

  const Source& source_;
  Rules rules_;
  Mentions mentions_;
  std::set<const Node*> kept_;
};

}  // namespace pruner
