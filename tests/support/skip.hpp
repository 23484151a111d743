// How a test says that it lacks something that it needs, such as a tool or the reference data.
#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

namespace test {

/// The exit code of a test program that skipped a case and failed none. CTest runs each case in a
/// process of its own, and shows one that ends with this code as skipped.
inline constexpr int skipped_exit_code = 77;

inline bool any_case_skipped = false;

/// Marks the running case as skipped; the caller then returns. A failed check still fails it.
inline void skip(const std::string& reason) {
  MESSAGE("skipped: ", reason);
  any_case_skipped = true;
}

}  // namespace test
