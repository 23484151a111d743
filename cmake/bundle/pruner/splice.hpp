// Changes the bundle's text, for the steps after which pruning starts again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "source.hpp"

namespace pruner {

/// `bundle`, with `filling` in place of each of `spans`. None is empty, but they may be nested.
inline std::string spliced(std::string_view bundle, const Source& source, std::vector<Span> spans,
                           std::string_view filling) {
  const auto offset_of = [&](std::size_t i) {
    return static_cast<std::size_t>(source[i].text.data() - bundle.data());
  };
  std::ranges::sort(spans, {}, &Span::begin);
  std::string text;
  std::size_t copied = 0;
  for (const Span span : spans) {
    if (offset_of(span.begin) < copied) continue;
    text += bundle.substr(copied, offset_of(span.begin) - copied);
    text += filling;
    copied = offset_of(span.end - 1) + source[span.end - 1].text.size();
  }
  return text += bundle.substr(copied);
}

}  // namespace pruner
