// Running the built programs as a user would.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "common/files.hpp"
#include "common/process.hpp"
#include "support/containing.hpp"
#include "support/environment.hpp"

namespace test {

/// Runs a built program to its end: `run({"lcg", "list"}).out`.
inline cli::Ending run(std::vector<std::string> command, std::string_view input = {}) {
  command.at(0) = program_path(command.at(0));
  return cli::run_process(command, input);
}

inline std::string contents_of(const std::string& path) {
  cli::InputFile file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// A new empty folder, removed with all that it holds at the end.
class ScratchFolder {
 public:
  ScratchFolder() { REQUIRE(::mkdtemp(path_.data()) != nullptr); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ + '/' + name; }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "gridwit-XXXXXX";
};

}  // namespace test
