// Running CMake and the compilers from a test. Their paths come from the build, as macros.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "support/programs.hpp"

namespace test {

inline cli::Ending run_tool(const std::vector<std::string>& command) {
  return cli::run_process(command, "", gridwit::Seconds{600});
}

/// The stdout of a command that must succeed.
inline std::string output_of(const std::vector<std::string>& command) {
  const cli::Ending ending = run_tool(command);
  REQUIRE_MESSAGE(ending.code == 0, command[0], " failed:\n", ending.out, ending.err);
  return ending.out;
}

inline bool was_found(std::string_view tool) {
  return !tool.empty() && !tool.ends_with("NOTFOUND");
}

/// Compiles one file as the judge does, with no include path.
inline void compile_as_judge(const std::string& source, const std::string& program,
                             const std::string& optimisation = "-O2") {
  const bool exact = was_found(JUDGE_COMPILER);
  if (!exact) MESSAGE("g++-11 was not found, so the build's own compiler stands in");
  output_of({exact ? JUDGE_COMPILER : COMPILER, "-std=c++20", optimisation, "-static", "-Wall",
             "-Werror", "-Wno-misleading-indentation", source, "-o", program});
}

inline void create_file(const std::filesystem::path& path, std::string_view contents) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path) << contents;
}

}  // namespace test
