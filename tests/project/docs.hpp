// The README and the pages of docs/, and their fenced blocks.
#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "support/programs.hpp"

namespace test {

struct Block {
  std::string place;
  std::string language;
  std::string text;
};

inline std::vector<std::filesystem::path> pages() {
  std::vector<std::filesystem::path> found{SOURCE_DIR "/README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") found.push_back(entry.path());
  }
  return found;
}

inline std::vector<Block> fenced_blocks() {
  std::vector<Block> blocks;
  for (const std::filesystem::path& page : pages()) {
    std::istringstream lines(contents_of(page));
    bool inside = false;
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      if (line.starts_with("```")) {
        inside = !inside;
        if (inside)
          blocks.push_back({page.string() + ':' + std::to_string(number), line.substr(3), ""});
      } else if (inside) {
        blocks.back().text += line + '\n';
      }
    }
  }
  return blocks;
}

}  // namespace test
