// Writes what is kept, with its comments and layout. It also tidies what pruning leaves behind:
// empty namespaces and `#if` blocks go, and neighbouring blocks of one namespace become one.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "reachability.hpp"
#include "survey.hpp"
#include "tree.hpp"
#include "writer.hpp"

namespace pruner {

struct Layout {
  bool is_compact = false;  ///< Whether to write gridwit's code tightly, and no blank lines.
  bool hoists_includes = false;
  Edits edits{};
  std::string prelude{};  ///< What the edits need in front of gridwit's code.
};

class Printer {
 public:
  Printer(const Source& source, const Reachability& reachability, Layout layout)
      : source_(source),
        reachability_(reachability),
        layout_(std::move(layout)),
        writer_(layout_.is_compact) {}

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
    std::size_t opening = 0;  ///< Where that namespace's block starts.
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] bool is_printed(const Node& node) const {
    if (!reachability_.is_kept(&node)) return false;
    const auto is_content = [&](const Node& child) {
      return child.kind != Kind::branch && is_printed(child);
    };
    if (node.kind == Kind::name_space && !is_declared(node.path, node.span.begin)) return true;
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
    } else if (can_hoist(node)) {
      hoist(source_[node.span.begin]);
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
    std::string_view comment =
        layout_.is_compact ? "" : opening_comment(source_[header.body.begin]);
    header_starts_.insert(header.body.begin);
    for (const Node& child : header.children) {
      const bool is_include =
          child.kind == Kind::header || directive_name(source_[child.span.begin]) == "include";
      if (!is_include && is_printed(child)) waiting_comment_ += std::exchange(comment, {});
      print_node(child);
    }
  }

  /// Whether the namespace `path` has been printed where every compiler that sees token `at` saw
  /// it.
  [[nodiscard]] bool is_declared(const std::string& path, std::size_t at) const {
    const auto declared = declared_until_.find(path);
    return declared != declared_until_.end() && at < declared->second;
  }

  void print_namespace(const Node& node) {
    if (node.is_in("gridwit") && !is_declared("::gridwit", node.span.begin) &&
        !layout_.prelude.empty()) {
      writer_.start_line();
      writer_.write_blanks(layout_.prelude);
    }
    const bool continues = continues_last_namespace(node);
    const std::size_t opening = continues ? closing_.opening : writer_.text().size();
    if (continues) {
      writer_.shorten_to(closing_.begin);
    } else {
      print_part(node, {node.span.begin, node.body.begin});
    }
    for (std::string path = node.path; !path.empty(); path.resize(path.rfind("::"))) {
      if (!is_declared(path, node.span.begin))
        declared_until_[path] = source_.end_of_branch(node.span.begin);
    }
    print_children(node);
    const std::size_t begin = writer_.text().size();
    print_part(node, {node.body.end, node.span.end});
    closing_ = {&node, opening, begin, writer_.text().size()};
  }

  [[nodiscard]] bool continues_last_namespace(const Node& node) const {
    return closing_.name_space != nullptr && closing_.end == writer_.text().size() &&
           closing_.name_space->path == node.path;
  }

  /// A system include moves above the block of gridwit's that it follows, so that the block can go
  /// on.
  [[nodiscard]] bool can_hoist(const Node& node) const {
    return layout_.hoists_includes && node.path.empty() &&
           directive_name(source_[node.span.begin]) == "include" &&
           closing_.name_space != nullptr && closing_.name_space->is_in("gridwit") &&
           closing_.end == writer_.text().size();
  }

  void hoist(const Token& include) {
    const std::size_t length = writer_.insert_line(closing_.opening, include.text);
    closing_.opening += length;
    closing_.begin += length;
    closing_.end += length;
  }

  void print_part(const Node& node, Span span) {
    if (!layout_.is_compact || !node.is_in("gridwit")) return print_tokens(span);
    const bool has_body = node.outline.body || node.kind == Kind::name_space;
    if (has_body && span.begin == node.span.begin) writer_.start_line();
    for (std::size_t i = span.begin; i < span.end; ++i) {
      if (const Token token = edited(i); !token.text.empty())
        writer_.write_tightly(token, has_body);
    }
  }

  void print_tokens(Span span) {
    for (std::size_t i = span.begin; i < span.end; ++i) {
      Token token = edited(i);
      if (!waiting_comment_.empty()) {
        writer_.start_line();
        writer_.write_blanks('\n' + std::exchange(waiting_comment_, {}));
      }
      if (header_starts_.contains(i)) token.before.remove_prefix(opening_comment(token).size());
      writer_.write(token);
    }
  }

  [[nodiscard]] Token edited(std::size_t i) const {
    Token token = source_[i];
    if (begins_header(token) || ends_header(token)) token.text = token.after = {};
    if (layout_.edits.contains(i)) token.text = layout_.edits.at(i);
    return token;
  }

  /// What stands above a header's `first` token, up to the last blank line.
  static std::string_view opening_comment(const Token& first) {
    const std::size_t blank_line = first.before.rfind("\n\n");
    return first.before.substr(0, blank_line == std::string_view::npos ? 0 : blank_line + 1);
  }

  const Source& source_;
  const Reachability& reachability_;
  Layout layout_;
  Writer writer_;
  std::string waiting_comment_;
  std::set<std::size_t> header_starts_;
  std::map<std::string, std::size_t> declared_until_;
  Closing closing_;
};

}  // namespace pruner
