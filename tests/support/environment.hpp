// Where the tests find the built programs and the reference data. CTest sets both variables.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <optional>
#include <ostream>
#include <string>

#include "support/skip.hpp"

namespace test {

/// The path of a built program, in the folder GRIDWIT_BIN.
inline std::string program_path(const std::string& name) {
  const char* const folder = std::getenv("GRIDWIT_BIN");
  REQUIRE_MESSAGE(folder != nullptr, "set GRIDWIT_BIN to the folder of the built programs");
  return std::string(folder) + '/' + name;
}

/// The path of a file in the folder GRIDWIT_DATA. If it is absent, marks the test as skipped.
inline std::optional<std::string> data_path(const std::string& name) {
  const char* const folder = std::getenv("GRIDWIT_DATA");
  if (folder != nullptr && *folder != '\0') {
    std::string path = std::string(folder) + '/' + name;
    if (std::ifstream(path)) return path;
  }
  skip("GRIDWIT_DATA names no folder that holds " + name);
  return std::nullopt;
}

}  // namespace test
