// Makes a variant of a sample input.
#pragma once

#include <string>

namespace test {

/// `text`, with every `part` replaced.
inline std::string replaced(std::string text, const std::string& part, const std::string& with) {
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + with.size())) {
    text.replace(at, part.size(), with);
  }
  return text;
}

}  // namespace test
