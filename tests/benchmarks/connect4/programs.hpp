// Running a benchmark program, which a build may leave out.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/programs.hpp"

namespace test {

/// Marks the test as skipped if the program was not built.
inline bool has_benchmark(const std::string& name) {
  const bool built = std::filesystem::exists(program_path("../benchmarks/" + name));
  if (!built) skip("this build has no benchmark " + name);
  return built;
}

inline cli::Ending run_benchmark(std::vector<std::string> command, std::string_view input = {}) {
  command.at(0) = "../benchmarks/" + command.at(0);
  return run(command, input);
}

}  // namespace test
