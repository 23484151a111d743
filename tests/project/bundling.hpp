// Running the bundler from a test.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <gridwit/core/text.hpp>
#include <string>
#include <vector>

#include "project/tools.hpp"

namespace test {

/// Runs the script with `options` such as `-DPRUNE=ON`. It shares the build's own pruner.
inline cli::Ending run_bundler(const std::vector<std::string>& options) {
  std::vector<std::string> command{CMAKE, "-DHOST_COMPILER=" COMPILER,
                                   "-DCACHE_DIRECTORY=" BINARY_DIR "/CMakeFiles/gridwit"};
  command.insert(command.end(), options.begin(), options.end());
  command.insert(command.end(), {"-P", SOURCE_DIR "/cmake/bundle.cmake"});
  return run_tool(command);
}

struct SourceFile {
  std::string name;
  std::string contents;
};

/// Bundles `main.cpp` of these files, with `inc/` as an include directory, unless the options name
/// other sources or directories.
class Bundling {
 public:
  Bundling(std::initializer_list<SourceFile> files, std::vector<std::string> options = {}) {
    for (const auto& [name, contents] : files) create_file(folder_ / name, contents);
    options.insert(options.begin(), {"-DSOURCES=" + folder_ / "main.cpp", "-DOUTPUT=" + output(),
                                     "-DINCLUDE_DIRECTORIES=" + folder_ / "inc"});
    ending_ = run_bundler(options);
  }

  [[nodiscard]] std::string text() const {
    REQUIRE_MESSAGE(ending_.code == 0, ending_.err);
    return contents_of(output());
  }

  [[nodiscard]] bool holds(const std::string& part) const {
    return text().find(part) != std::string::npos;
  }

  /// The exit code of the bundle, compiled as a judge does.
  [[nodiscard]] int result() const {
    INFO(text());
    compile_as_judge(output(), program());
    return run_tool({program()}).code;
  }

  /// Compiles the bundle without optimisation, and returns the program's path.
  std::string compile(std::vector<std::string> flags = {}) const {  // NOLINT(*-use-nodiscard)
    REQUIRE_MESSAGE(ending_.code == 0, ending_.err);
    flags.insert(flags.begin(), {COMPILER, "-std=c++20", "-pthread", output(), "-o", program()});
    output_of(flags);
    return program();
  }

  /// What the bundler printed, without the line breaks that CMake adds.
  [[nodiscard]] std::string message() const {
    std::string message;
    for (const std::string_view word : gridwit::words(ending_.err)) message.append(word) += ' ';
    return message;
  }

  [[nodiscard]] std::string error() const {
    CHECK(ending_.code != 0);
    CHECK_FALSE(std::filesystem::exists(output()));
    return message();
  }

 private:
  [[nodiscard]] std::string output() const { return folder_ / "bundle.cpp"; }
  [[nodiscard]] std::string program() const { return folder_ / "program"; }

  ScratchFolder folder_;
  cli::Ending ending_;
};

}  // namespace test
