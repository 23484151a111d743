// Writes what is kept, with its comments and layout. It also tidies what pruning leaves behind:
// empty namespaces and `#if` blocks go, and neighbouring blocks of one namespace become one.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "reachability.hpp"
#include "renamer.hpp"
#include "tree.hpp"
#include "writer.hpp"

namespace pruner {

class Printer {
 public:
  /// In a compact bundle, gridwit's own code is written tightly, and with any `new_names`.
  Printer(const Source& source, const Reachability& reachability, bool is_compact,
          NewNames new_names)
      : source_(source),
        reachability_(reachability),
        is_compact_(is_compact),
        new_names_(std::move(new_names)),
        writer_(is_compact) {}

  std::string print(const Tree& tree) {
    std::size_t begin = 0;
    for (const Node& library : tree.libraries()) {
      print_tokens({begin, library.span.begin});
      print_node(library);
      begin = library.span.end;
    }
    print_tokens({begin, source_.size()});
    return writer_.text();
  }

 private:
  using Kind = Node::Kind;

  /// The closing brace that was printed last, if it is a namespace's.
  struct Closing {
    const Node* name_space = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] bool is_printed(const Node& node) const {
    if (!reachability_.is_kept(&node)) return false;
    const auto is_content = [&](const Node& child) {
      return child.kind != Kind::branch && is_printed(child);
    };
    if (node.kind == Kind::name_space && !declared_namespaces_.contains(node.path)) return true;
    if (node.kind == Kind::name_space || node.kind == Kind::conditional ||
        node.kind == Kind::header) {
      return std::ranges::any_of(node.children, is_content);
    }
    return true;
  }

  void print_node(const Node& node) {
    if (!is_printed(node)) return;
    if (node.kind == Kind::header) {
      print_header(node);
    } else if (node.kind == Kind::name_space) {
      print_namespace(node);
    } else if (node.children.empty()) {
      print_part(node, node.span);
    } else {
      print_part(node, {node.span.begin, node.body.begin});
      print_children(node);
      print_part(node, {node.body.end, node.span.end});
    }
  }

  void print_children(const Node& node) {
    const Node* label = nullptr;  // It is printed only if a member follows.
    for (const Node& child : node.children) {
      if (child.kind == Kind::access_label && node.kind == Kind::type) {
        label = &child;
      } else if (is_printed(child)) {
        if (label != nullptr) print_node(*std::exchange(label, nullptr));
        print_node(child);
      }
    }
  }

  /// A header's opening comment moves past the headers that it includes, to the code that it is
  /// about. If none of that is kept, neither is the comment.
  void print_header(const Node& header) {
    std::string_view comment = is_compact_ ? "" : opening_comment(source_[header.body.begin]);
    header_starts_.insert(header.body.begin);
    for (const Node& child : header.children) {
      const bool is_include =
          child.kind == Kind::header || directive_name(source_[child.span.begin]) == "include";
      if (!is_include && is_printed(child)) waiting_comment_ += std::exchange(comment, {});
      print_node(child);
    }
  }

  void print_namespace(const Node& node) {
    if (continues_last_namespace(node)) {
      writer_.shorten_to(closing_.begin);
    } else {
      print_part(node, {node.span.begin, node.body.begin});
    }
    if (!is_conditional(node)) {
      for (std::string path = node.path; !path.empty(); path.resize(path.rfind("::"))) {
        declared_namespaces_.insert(path);
      }
    }
    print_children(node);
    const std::size_t begin = writer_.text().size();
    print_part(node, {node.body.end, node.span.end});
    closing_ = {&node, begin, writer_.text().size()};
  }

  [[nodiscard]] bool continues_last_namespace(const Node& node) const {
    return closing_.name_space != nullptr && closing_.end == writer_.text().size() &&
           closing_.name_space->path == node.path;
  }

  static bool is_conditional(const Node& node) {
    return node.kind == Kind::conditional ||
           (node.parent != nullptr && is_conditional(*node.parent));
  }

  void print_part(const Node& node, Span span) {
    if (!is_compact_ || !node.is_in("gridwit")) return print_tokens(span);
    for (std::size_t i = span.begin; i < span.end; ++i) {
      if (source_[i].is("[") && source_[i + 2].is("nodiscard") && source_.skip(i) == i + 5) {
        i += 4;  // `[[nodiscard]]` only asks for a warning.
      } else if (!is_marker(source_[i])) {
        Token token = source_[i];
        if (new_names_.contains(i)) token.text = new_names_.at(i);
        writer_.write_tightly(token);
      }
    }
  }

  void print_tokens(Span span) {
    for (std::size_t i = span.begin; i < span.end; ++i) {
      Token token = source_[i];
      if (!waiting_comment_.empty()) {
        writer_.start_line();
        writer_.write_blanks('\n' + std::exchange(waiting_comment_, {}));
      }
      if (header_starts_.contains(i)) token.before.remove_prefix(opening_comment(token).size());
      if (is_marker(token)) token.text = token.after = {};
      writer_.write(token);
    }
  }

  static bool is_marker(const Token& token) { return begins_header(token) || ends_header(token); }

  /// What stands above a header's `first` token, up to the last blank line.
  static std::string_view opening_comment(const Token& first) {
    const std::size_t blank_line = first.before.rfind("\n\n");
    return first.before.substr(0, blank_line == std::string_view::npos ? 0 : blank_line + 1);
  }

  const Source& source_;
  const Reachability& reachability_;
  bool is_compact_;
  NewNames new_names_;
  Writer writer_;
  std::string waiting_comment_;
  std::set<std::size_t> header_starts_;
  std::set<std::string> declared_namespaces_;
  Closing closing_;
};

}  // namespace pruner
