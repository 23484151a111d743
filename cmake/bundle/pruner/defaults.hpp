// Takes out the default argument of a class template that is always given all its arguments:
//
//   template <class G, class E = Threats<G>>          template <class G, class E>
//   class Engine { ... };                      ->     class Engine { ... };
//   using Learned = Engine<Big, Network>;             using Learned = Engine<Big, Network>;
//
// What only that default mentioned is then pruned as usual.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "splice.hpp"
#include "survey.hpp"

namespace pruner {

/// The tokens between the `<` at `open` and its `>` that lie in no brackets of their own.
inline std::vector<std::size_t> inside_angles(const Source& source, std::size_t open) {
  std::vector<std::size_t> outermost;
  int depth = 1;
  for (std::size_t i = open + 1; i < source.size(); i = source.skip(i)) {
    depth += source[i].is("<") ? 1 : source[i].is(">") ? -1 : 0;
    if (depth == 0) break;
    if (depth == 1) outermost.push_back(i);
  }
  return outermost;
}

/// How many of those are one of `list`.
inline std::ptrdiff_t count_inside_angles(const Source& source, std::size_t open,
                                          std::string_view list) {
  return std::ranges::count_if(inside_angles(source, open),
                               [&](std::size_t i) { return source[i].is(list); });
}

/// Whether the class template `type` might be used with fewer arguments than it has parameters.
inline bool may_need_default(const Node& type, std::ptrdiff_t commas, const Source& source,
                             const Survey& survey) {
  const std::string& name = type.outline.name;
  const auto gives_fewer = [&](std::size_t i) {
    if (source[i].text != name) return false;
    // Inside the class, its bare name has the arguments that it was given.
    if (!source[i + 1].is("<")) return !type.span.contains(i) || source[i - 1].is("::");
    return source[i + 2].is(">") || count_inside_angles(source, i + 1, ",") < commas ||
           count_inside_angles(source, i + 1, "...") > 0;
  };
  return survey.foreign_words.contains(name) || survey.directive_words.contains(name) ||
         std::ranges::any_of(survey.nodes, [&](const Node* node) {
           return std::ranges::any_of(node->tokens(), gives_fewer);
         });
}

/// `source` and `survey` are of `bundle`.
inline std::string without_unused_defaults(std::string_view bundle, const Source& source,
                                           const Survey& survey) {
  if (survey.has_kept_include || survey.has_paste) return std::string(bundle);
  std::vector<Span> defaults;
  for (const Node* node : survey.nodes) {
    if (node->kind != Node::Kind::type || !node->outline.template_parameters) continue;
    const Span head = *node->outline.template_parameters;
    if (count_inside_angles(source, head.begin, "= ...") != 1 ||
        may_need_default(*node, count_inside_angles(source, head.begin, ","), source, survey)) {
      continue;
    }
    // The only default is that of the last parameter.
    for (const std::size_t i : inside_angles(source, head.begin)) {
      if (source[i].is("=")) defaults.push_back({i, head.end - 1});
    }
  }
  return spliced(bundle, source, defaults, "");
}

}  // namespace pruner
