// Sorts what is kept into gridwit's code, which may be rewritten, and the rest, which may not.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "reachability.hpp"
#include "tree.hpp"

namespace pruner {

using Words = std::set<std::string_view>;

/// The new text of each token that has one, by its index. A token with an empty one is left out.
using Edits = std::map<std::size_t, std::string>;

struct Survey {
  std::vector<const Node*> nodes;       ///< gridwit's.
  std::vector<std::size_t> directives;  ///< Those of the library headers.
  Words words;                          ///< Of all the code.
  Words foreign_words;                  ///< Of all but gridwit's nodes and those directives.
  Words directive_words;                ///< Of every directive but `#include`.
  /// Whether it still includes a header that is not the system's, and so may define any name.
  bool has_kept_include = false;
  /// Whether a macro pastes tokens, and so may spell any name.
  bool has_paste = false;

  /// `headers` is the text of the kept includes that were found.
  Survey(const Source& source, const Tree& tree, const Reachability& reachability,
         std::string_view headers) {
    for (const Token& token : Lexer(headers).tokens()) note(token, true);
    for (const Span own : source.own_code()) {
      for (std::size_t i = own.begin; i < own.end; ++i) note(source[i], true);
    }
    for (const Node* node : tree.nodes()) {
      if (!reachability.is_kept(node)) continue;
      const bool is_ours = node->is_in("gridwit") && !node->outline.has("extern");
      if (is_ours) nodes.push_back(node);
      for (const std::size_t i : node->tokens()) {
        if (source[i].is_directive()) directives.push_back(i);
        note(source[i], !is_ours && !source[i].is_directive());
      }
    }
  }

 private:
  void note(const Token& token, bool is_foreign) {
    words.insert(token.text);
    if (is_foreign) foreign_words.insert(token.text);
    if (!token.is_directive()) return;
    const std::vector<Token> parts = parts_of(token);
    if (parts[0].is("include")) {
      const bool is_system = token.text.find_first_of("\"/") == std::string_view::npos ||
                             (parts[1].is("<") && parts[2].is("bits ext sys tr1 tr2"));
      has_kept_include |= !is_system;
      return;
    }
    has_paste |= token.text.find("##") != std::string_view::npos;
    for (const Token& part : parts) {
      directive_words.insert(part.text);
      if (!part.is_directive()) note(part, is_foreign);
    }
  }
};

}  // namespace pruner
