// The library headers as a tree: headers, `#if` blocks, namespaces and classes hold declarations.
#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "outline.hpp"

namespace pruner {

struct Node {
  enum class Kind {
    header,
    conditional,
    branch,  ///< The `#else` or `#elif` line alone.
    directive,
    name_space,
    type,  ///< A class whose members are nodes.
    access_label,
    declaration,
  };

  Kind kind = Kind::declaration;
  Span span;
  Span body;  ///< The part of `span` that its children cover.
  Outline outline;
  std::string path;  ///< The namespace that it is in, or opens: `::gridwit::detail`.
  const Node* parent = nullptr;
  const Node* owner = nullptr;  ///< The class of which it is a member.
  std::list<Node> children;

  [[nodiscard]] bool is_in(std::string_view name_space) const {
    return (path + "::").starts_with("::" + std::string(name_space) + "::");
  }
  /// The indices of its own tokens, without those of its children.
  [[nodiscard]] std::vector<std::size_t> tokens() const {
    std::vector<std::size_t> own;
    for (std::size_t i = span.begin; i < span.end; ++i) {
      if (!body.contains(i)) own.push_back(i);
    }
    return own;
  }
  /// Whether it is a template, or a member of one.
  [[nodiscard]] bool is_templated() const {
    return outline.template_parameters || (owner != nullptr && owner->is_templated());
  }
};

class Tree {
 public:
  Tree(const Source& source, const Macros& macros) : source_(source), macros_(macros) {
    for (const Span library : source.libraries()) add_node(root_, library);
    list_nodes(root_);
  }
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  /// A node for each of the source's `libraries()`.
  [[nodiscard]] const std::list<Node>& libraries() const { return root_.children; }
  /// Every node, each before its children.
  [[nodiscard]] const std::vector<const Node*>& nodes() const { return nodes_; }

 private:
  using Kind = Node::Kind;

  /// Fills `node` from the tokens of `body`, and says whether they end with a whole declaration.
  bool add_children(Node& node, Span body) {
    node.body = body;
    bool complete = true;
    for (std::size_t i = body.begin; i < body.end; i = node.children.back().span.end) {
      complete &= add_node(node, {i, end_of_branch({i, body.end})});
    }
    return complete;
  }

  /// No declaration runs on into the next branch of its `#if`.
  [[nodiscard]] std::size_t end_of_branch(Span scope) const {
    std::size_t i = source_.skip(scope.begin);
    while (i < scope.end && !begins_branch(source_[i])) i = source_.skip(i);
    return i;
  }

  /// Adds the first thing in `scope` to `parent`, and says whether it is complete.
  bool add_node(Node& parent, Span scope) {
    Node& node = parent.children.emplace_back();
    node.parent = &parent;
    node.owner = parent.kind == Kind::type ? &parent : parent.owner;
    node.path = parent.path;
    node.span = {scope.begin, source_.skip(scope.begin)};

    const Token& first = source_[scope.begin];
    if (begins_header(first) || begins_conditional(first)) {
      node.kind = begins_header(first) ? Kind::header : Kind::conditional;
      if (add_children(node, source_.inside(scope.begin))) return true;
      node.children.clear();  // It holds only the start of a declaration, which is read below.
    } else if (first.is_directive()) {
      node.kind = begins_branch(first) ? Kind::branch : Kind::directive;
      return true;
    } else if (first.is("public protected private") && source_[scope.begin + 1].is(":")) {
      node.kind = Kind::access_label;
      ++node.span.end;
      return true;
    } else if (read_namespace(node)) {
      return true;
    }
    return read_declaration(node, scope);
  }

  bool read_namespace(Node& node) {
    std::size_t i = node.span.begin + (source_[node.span.begin].is("inline") ? 1 : 0);
    if (!source_[i++].is("namespace")) return false;
    std::string path = node.path + "::";
    for (; source_[i].is_word() || source_[i].is("::"); ++i) path += source_[i].text;
    if (!source_[i].is("{")) return false;
    node.kind = Kind::name_space;
    node.path = path;
    node.span.end = source_.skip(i);
    add_children(node, source_.inside(i));
    return true;
  }

  bool read_declaration(Node& node, Span scope) {
    const Outline& outline = node.outline = OutlineReader::read(source_, macros_, scope);
    node.kind = Kind::declaration;
    node.span = outline.span;
    node.body = {};
    if (outline.is_type() && outline.body && !outline.has("enum") && !outline.unclear &&
        !outline.name.empty() && !outline.is_qualified) {
      node.kind = Kind::type;
      add_children(node, *outline.body);
    }
    return outline.complete;
  }

  void list_nodes(const Node& parent) {
    for (const Node& node : parent.children) {
      nodes_.push_back(&node);
      list_nodes(node);
    }
  }

  const Source& source_;
  const Macros& macros_;
  Node root_;
  std::vector<const Node*> nodes_;
};

}  // namespace pruner
