// Writes what is kept, with its comments and layout. It also tidies what pruning leaves behind:
// empty namespaces and `#if` blocks go, and neighbouring blocks of one namespace become one.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "reachability.hpp"
#include "tree.hpp"

namespace pruner {

class Printer {
 public:
  Printer(const Source& source, const Reachability& reachability)
      : source_(source), reachability_(reachability) {}

  std::string print(const Tree& tree) && {
    std::size_t begin = 0;
    for (const Node& library : tree.libraries()) {
      print_tokens({begin, library.span.begin});
      print_node(library);
      begin = library.span.end;
    }
    print_tokens({begin, source_.size()});
    return std::move(text_);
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
      print_tokens(node.span);
    } else {
      print_tokens({node.span.begin, node.body.begin});
      print_children(node);
      print_tokens({node.body.end, node.span.end});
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
    const std::string_view blanks = source_[header.body.begin].before;
    const std::size_t blank_line = blanks.rfind("\n\n");
    std::string_view comment = blanks.substr(0, blank_line == blanks.npos ? 0 : blank_line + 1);
    moved_comments_.insert(header.body.begin);
    for (const Node& child : header.children) {
      const bool is_include =
          child.kind == Kind::header || directive_name(source_[child.span.begin]) == "include";
      if (!is_include && is_printed(child)) waiting_comment_ += std::exchange(comment, {});
      print_node(child);
    }
  }

  void print_namespace(const Node& node) {
    if (continues_last_namespace(node)) {
      text_.resize(closing_.begin);
    } else {
      print_tokens({node.span.begin, node.body.begin});
    }
    if (!is_conditional(node)) {
      for (std::string path = node.path; !path.empty(); path.resize(path.rfind("::"))) {
        declared_namespaces_.insert(path);
      }
    }
    print_children(node);
    const std::size_t begin = text_.size();
    print_tokens({node.body.end, node.span.end});
    closing_ = {&node, begin, text_.size()};
  }

  [[nodiscard]] bool continues_last_namespace(const Node& node) const {
    return closing_.name_space != nullptr && closing_.end == text_.size() &&
           closing_.name_space->path == node.path;
  }

  static bool is_conditional(const Node& node) {
    return node.kind == Kind::conditional || (node.parent != nullptr && is_conditional(*node.parent));
  }

  void print_tokens(Span span) {
    for (std::size_t i = span.begin; i < span.end; ++i) {
      const Token& token = source_[i];
      if (token.is_directive() || !waiting_comment_.empty()) start_line();
      if (!waiting_comment_.empty()) print_blanks('\n' + std::exchange(waiting_comment_, {}));
      const std::size_t blank_line = token.before.rfind("\n\n");
      const bool moved = moved_comments_.contains(i) && blank_line != std::string_view::npos;
      print_blanks(token.before.substr(moved ? blank_line + 1 : 0));
      if (begins_header(token) || ends_header(token)) continue;
      text_.append(token.text).append(token.after);
    }
  }

  void start_line() {
    if (!text_.empty() && !text_.ends_with('\n')) text_ += '\n';
  }

  /// Prints spaces and comments, but never two blank lines together.
  void print_blanks(std::string_view blanks) {
    for (const char c : blanks) {
      if (c != '\n' || !text_.ends_with("\n\n")) text_ += c;
    }
  }

  const Source& source_;
  const Reachability& reachability_;
  std::string text_;
  std::string waiting_comment_;
  std::set<std::size_t> moved_comments_;  // the tokens that they were in front of
  std::set<std::string> declared_namespaces_;
  Closing closing_;
};

}  // namespace pruner
