// The build lists its sources by name. These cases find a file that was left off a list.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <gridwit/core/text.hpp>
#include <set>

#include "project/tools.hpp"

namespace {

namespace fs = std::filesystem;

/// The .cpp files in a folder of the source tree and below it, as paths from that folder.
std::set<std::string> sources_in(const std::string& folder) {
  const fs::path root = SOURCE_DIR "/" + folder;
  std::set<std::string> found;
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    if (entry.path().extension() == ".cpp") found.insert(entry.path().lexically_relative(root));
  }
  return found;
}

/// Whether a source is built by a project or a script in its own folder.
bool is_built_apart(const std::string& source) {
  return source.starts_with("tests/consumer/") || source.starts_with("tests/portability/");
}

}  // namespace

// clang-tidy reads the same list, so this also shows that it misses no file.
TEST_CASE("every source file is in a target") {
  const std::string list = BINARY_DIR "/compile_commands.json";
  if (HAS_BENCHMARKS == 0 || !fs::exists(list)) {
    test::skip("this build has no benchmarks, or no compile_commands.json");
    return;
  }
  const std::string commands = test::contents_of(list);
  std::string units = commands;  // And what each unity file includes.
  for (const std::string_view quoted : gridwit::words(commands, "\"")) {
    if (quoted.starts_with(BINARY_DIR) && quoted.ends_with("_cxx.cxx")) {
      units += test::contents_of(std::string(quoted));
    }
  }
  for (const std::string folder : {"benchmarks/", "cmake/", "examples/", "tests/"}) {
    for (const std::string& file : sources_in(folder)) {
      const std::string source = folder + file;
      if (is_built_apart(source)) continue;
      const bool listed = units.find(SOURCE_DIR "/" + source + '"') != std::string::npos;
      CHECK_MESSAGE(listed, source, " is in no CMakeLists.txt");
    }
  }
}

TEST_CASE("every file with cases for the thread sanitizer is in thread_tests") {
  const auto listed = gridwit::words(THREAD_SOURCES);
  for (const std::string& file : sources_in("tests")) {
    const std::string text = gridwit::lower_case(test::contents_of(SOURCE_DIR "/tests/" + file));
    const bool has_suite = text.find("test_suite(\"threads\")") != std::string::npos ||
                           text.find("test_suite_begin(\"threads\")") != std::string::npos;
    INFO(file);
    CHECK(has_suite == (std::ranges::find(listed, file) != listed.end()));
  }
}
