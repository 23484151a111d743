// Holds the README and docs/ to what they show.
//
//   ```cpp      a whole program. The ```text block right after it, if any, is what it prints.
//   ```console  commands after "$ ", each followed by what it prints. "..." ends a line that
//   varies.
//   ```c++      an excerpt from a file of examples/ or benchmarks/.
//   ```cmake    lines from the projects in tests/consumer/.
#include "project/docs.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <gridwit/core/text.hpp>
#include <sstream>

#include "project/tools.hpp"

namespace {

namespace fs = std::filesystem;
using test::Block;
using test::fenced_blocks;
using test::pages;

/// `printed`, with each line cut short where `shown` has "...", and without trailing spaces.
std::string as_shown(const std::string& printed, const std::string& shown) {
  std::istringstream actual(printed);
  std::istringstream wanted(shown);
  std::string result;
  for (std::string line, pattern; std::getline(actual, line);) {
    line.erase(line.find_last_not_of(' ') + 1);
    const bool varies = std::getline(wanted, pattern) && pattern.ends_with("...");
    result += (varies ? line.substr(0, pattern.size() - 3) + "..." : line) + '\n';
  }
  return result;
}

/// What a terminal shows when the commands of `session` are typed in the source folder.
std::string replay(const std::string& session) {
  std::string shown;
  for (const std::string_view line : gridwit::words(session, "\n")) {
    if (!line.starts_with("$ ")) continue;
    const std::string script =
        "cd \"$0\"; PATH=$1:$PATH; exec 2>&1; " + std::string(line.substr(2));
    shown += std::string(line) + '\n' +
             test::run_tool({"sh", "-c", script, SOURCE_DIR, test::program_path("")}).out;
  }
  return shown;
}

std::string without_indentation(std::string_view code) {
  std::string result;
  for (const std::string_view line : gridwit::words(code, "\n")) {
    result.append(gridwit::trim(line)) += '\n';
  }
  return result;
}

}  // namespace

// pruned_programs_test.cpp runs each of them, and compares what it prints.
TEST_CASE("every program in the docs compiles with no warning") {
  const test::ScratchFolder folder;
  const std::vector<Block> blocks = fenced_blocks();
  REQUIRE(std::ranges::count(blocks, "cpp", &Block::language) > 0);
  for (const Block& block : blocks) {
    if (block.language != "cpp") continue;
    INFO(block.place);
    test::create_file(folder / "snippet.cpp", block.text);
    test::output_of({COMPILER, "-std=c++20", "-DGRIDWIT_PORTABLE", "-Wall", "-Wextra", "-Werror",
                     "-fsyntax-only", "-I", SOURCE_DIR "/include", folder / "snippet.cpp"});
  }
}

TEST_CASE("every terminal session in the docs goes as they say") {
  for (const Block& block : fenced_blocks()) {
    INFO(block.place);
    CHECK_MESSAGE(!block.language.empty(), "a block must name its language");
    if (block.language == "console") CHECK(as_shown(replay(block.text), block.text) == block.text);
  }
}

TEST_CASE("every excerpt in the docs is code that an example or a benchmark runs") {
  std::string sources;
  for (const char* folder : {SOURCE_DIR "/examples", SOURCE_DIR "/benchmarks"}) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) sources += without_indentation(test::contents_of(entry.path()));
    }
  }
  for (const Block& block : fenced_blocks()) {
    if (block.language != "c++") continue;
    INFO(block.place);
    CHECK((sources.find(without_indentation(block.text)) != std::string::npos));
  }
}

TEST_CASE("every line of CMake in the docs is one that a consumer project runs") {
  std::string projects;
  for (const auto& entry : fs::directory_iterator(SOURCE_DIR "/tests/consumer")) {
    projects += test::contents_of(entry.path() / "CMakeLists.txt");
  }
  for (const Block& block : fenced_blocks()) {
    if (block.language != "cmake") continue;
    for (const std::string_view line : gridwit::words(block.text, "\n")) {
      INFO(block.place, ": ", std::string(line));
      CHECK((line.starts_with('#') || projects.find(line) != std::string::npos));
    }
  }
}

TEST_CASE("every link in the docs to a file of the project leads to one") {
  for (const fs::path& page : pages()) {
    std::string text = test::contents_of(page);
    // In a block of code, "](" belongs to a lambda.
    for (auto fence = text.find("```"); fence != std::string::npos; fence = text.find("```")) {
      text.erase(fence, text.find("```", fence + 3) + 3 - fence);
    }
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      INFO(page, ": ", target);
      CHECK((target.starts_with("https:") || fs::exists(page.parent_path() / target)));
    }
  }
}

TEST_CASE("the README's heat map is what the program draws") {
  const std::string picture = SOURCE_DIR "/docs/pictures/odds";
  CHECK(test::run({"minesweeper", "analyse", picture + ".mine", "--svg", "-"}).out ==
        test::contents_of(picture + ".svg"));
}
