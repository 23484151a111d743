// Takes out the code for optional members that no game has. gridwit asks for such a member through
// a concept of the same name, which is false if no other code spells that name:
//
//   if constexpr (hooks::repeats<G>) {      ->      if constexpr (hooks::repeats<G>) {}
//     graph_.begin(game);
//   }
//
// What only that code mentioned is then pruned as usual.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

#include "survey.hpp"

namespace pruner {

/// `source` and `survey` are of `bundle`.
inline std::string without_unused_hooks(std::string_view bundle, const Source& source,
                                        const Survey& survey) {
  // A header that is not seen may spell any name, and so may a macro that pastes.
  if (survey.has_kept_include || survey.has_paste) return std::string(bundle);
  std::set<std::size_t> opening_braces;
  for (const Node* node : survey.nodes) {
    for (const std::size_t i : node->tokens()) {
      const std::size_t start = source[i - 1].is("::") ? i - 2 : i;  // It may follow `detail::`.
      if (source[i].is("hooks") && source[start - 2].is("constexpr") && source[i + 6].is(")") &&
          source[i + 7].is("{") && !survey.foreign_words.contains(source[i + 2].text)) {
        opening_braces.insert(i + 7);
      }
    }
  }
  const auto offset_of = [&](std::size_t i) {
    return static_cast<std::size_t>(source[i].text.data() - bundle.data());
  };
  std::string text;
  std::size_t copied = 0;
  for (const std::size_t open : opening_braces) {
    if (offset_of(open) < copied) continue;  // It is inside a block that has gone.
    text += bundle.substr(copied, offset_of(open) + 1 - copied);
    copied = offset_of(source.skip(open) - 1);
  }
  return text += bundle.substr(copied);
}

}  // namespace pruner
