// Which of the library's headers includes which.
#pragma once

#include <filesystem>
#include <gridwit/core/text.hpp>
#include <map>
#include <set>
#include <string>

#include "project/tools.hpp"

namespace test {

/// What each of the library's headers includes, without the brackets or quotes.
inline const std::map<std::string, std::set<std::string>>& include_graph() {
  static const auto graph = [] {
    namespace fs = std::filesystem;
    const fs::path root = SOURCE_DIR "/include";
    std::map<std::string, std::set<std::string>> found;
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
      if (!entry.is_regular_file()) continue;
      auto& included = found[entry.path().lexically_relative(root)];
      const std::string text = contents_of(entry.path());
      for (const std::string_view line : gridwit::words(text, "\n")) {
        if (line.starts_with("#include")) included.emplace(gridwit::words(line, " <>\"").at(1));
      }
    }
    return found;
  }();
  return graph;
}

}  // namespace test
