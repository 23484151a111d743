// A check that a text holds a part.
#pragma once

#include <ostream>
#include <string>
#include <string_view>

namespace test {

/// For `CHECK(text == Containing{"part"})`, which prints the whole text when it fails.
struct Containing {
  std::string part;

  friend bool operator==(std::string_view text, const Containing& wanted) {
    return text.find(wanted.part) != std::string_view::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Containing& wanted) {
    return out << "..." << wanted.part << "...";
  }
};

}  // namespace test
