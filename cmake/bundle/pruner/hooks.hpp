// Takes out the code for optional members that no game has. gridwit asks for such a member through
// a concept of the same name, which is false if no other code spells that name:
//
//   if constexpr (hooks::repeats<G>) {
//     graph->solve();
//   } else {                                ->      {
//     prove();                                        prove();
//   }                                               }
//
// What only that code mentioned is then pruned as usual.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "splice.hpp"
#include "survey.hpp"

namespace pruner {

/// `source` and `survey` are of `bundle`.
inline std::string without_unused_hooks(std::string_view bundle, const Source& source,
                                        const Survey& survey) {
  // A header that is not seen may spell any name, and so may a macro that pastes.
  if (survey.has_kept_include || survey.has_paste) return std::string(bundle);
  std::vector<Span> blocks;
  for (const Node* node : survey.nodes) {
    for (const std::size_t i : node->tokens()) {
      const std::size_t start = source[i - 1].is("::") ? i - 2 : i;  // It may follow `detail::`.
      if (source[i].is("hooks") && source[start - 2].is("constexpr") && source[i + 6].is(")") &&
          source[i + 7].is("{") && !survey.foreign_words.contains(source[i + 2].text)) {
        const std::size_t after = source.skip(i + 7);
        if (source[after].is("else")) {
          blocks.push_back({start - 3, after + 1});
        } else {  // If it follows an `else`, that goes too.
          blocks.push_back({source[start - 4].is("else") ? start - 4 : start - 3, after});
        }
      }
    }
  }
  return spliced(bundle, source, blocks, "");
}

}  // namespace pruner
