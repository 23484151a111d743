// Takes the requirements out of two long concepts, for COMPACT. gridwit chooses nothing by them:
// they only give a clear error for a wrong type, which the program's author has seen by now.
//
//   concept Game = std::copyable<G> && ...;      ->      concept Game = true;
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "splice.hpp"
#include "survey.hpp"

namespace pruner {

/// Whether the program could tell what the concept `name` accepts: by a `requires`, or by naming
/// it, another concept that uses it, or a function that it keeps from competing with an overload.
inline bool may_be_observed(std::string_view name, const Source& source, const Survey& survey) {
  const auto exposes_it = [&](const Node* node) {
    const Outline& outline = node->outline;
    return node->owner == nullptr && (outline.parameters || outline.has("concept")) &&
           (outline.is_operator() || survey.foreign_words.contains(outline.name)) &&
           source.holds(node->span, name);
  };
  return survey.has_kept_include || survey.has_paste || survey.foreign_words.contains("requires") ||
         std::ranges::any_of(survey.nodes, exposes_it);
}

/// `source` and `survey` are of `bundle`.
inline std::string without_constraints(std::string_view bundle, const Source& source,
                                       const Survey& survey) {
  std::vector<Span> requirements;
  for (const Node* node : survey.nodes) {
    const Outline& outline = node->outline;
    if (outline.has("concept") && is_one_of(outline.name, "Game Rules") &&
        !may_be_observed(outline.name, source, survey)) {
      requirements.push_back({outline.name_index + 2, node->span.end - 1});  // Between `=` and `;`.
    }
  }
  return spliced(bundle, source, requirements, "true");
}

}  // namespace pruner
