// Who may include whom, and what else a header may not do.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <gridwit/core/text.hpp>
#include <map>
#include <set>

#include "project/include_graph.hpp"

namespace {

using test::include_graph;

/// "lcg" for both "gridwit/lcg.hpp" and "gridwit/lcg/engine.hpp".
std::string module_of(std::string_view header) {
  return std::string(gridwit::words(header, "/.").at(1));
}

bool may_include(std::string_view header, std::string_view included) {
  static const std::map<std::string, std::set<std::string>> below{
      {"version", {"core"}},
      {"core", {"version"}},
      {"detail", {"core"}},
      {"bitboard", {"core", "detail"}},
      {"lcg", {"core", "detail"}},
      {"search", {"core", "detail"}},
      {"connect4", {"core", "detail", "bitboard", "search"}},
      {"mines", {"core", "detail", "bitboard"}}};
  const std::string from = module_of(header);
  const std::string to = module_of(included);
  if (!below.contains(from)) return false;
  if (from == "mines" && to == "lcg") return header.starts_with("gridwit/mines/seeded");
  return from == to || below.at(from).contains(to);
}

}  // namespace

TEST_CASE("the rule of layers refuses what it should") {
  CHECK(may_include("gridwit/connect4/table.hpp", "gridwit/bitboard.hpp"));
  CHECK(may_include("gridwit/mines/seeded/field.hpp", "gridwit/lcg/engine.hpp"));
  CHECK_FALSE(may_include("gridwit/mines/view.hpp", "gridwit/lcg/engine.hpp"));
  CHECK_FALSE(may_include("gridwit/lcg/engine.hpp", "gridwit/mines/view.hpp"));
  CHECK_FALSE(may_include("gridwit/connect4.hpp", "gridwit/mines.hpp"));
  CHECK_FALSE(may_include("gridwit/core/detail/wide.hpp", "gridwit/bitboard/bits.hpp"));
  CHECK(may_include("gridwit/detail/budget.hpp", "gridwit/core/limits.hpp"));
  CHECK_FALSE(may_include("gridwit/core/limits.hpp", "gridwit/detail/budget.hpp"));
  CHECK_FALSE(may_include("gridwit/chess.hpp", "gridwit/core.hpp"));
}

TEST_CASE("every header includes only its own layer and those below") {
  REQUIRE(include_graph().contains("gridwit/core/error.hpp"));
  for (const auto& entry : include_graph()) {
    for (const std::string& included : entry.second) {
      INFO(entry.first, " includes ", included);
      if (included.starts_with("gridwit/")) {
        CHECK(may_include(entry.first, included));
      } else {
        // A relative path would slip past the rule.
        CHECK((included.starts_with("boost/") || !included.ends_with(".hpp")));
      }
    }
  }
}

TEST_CASE("no header includes what prints or opens a socket") {
  for (const auto& entry : include_graph()) {
    INFO(entry.first);
    for (const std::string banned : {"iostream", "cstdio", "sys/socket.h", "boost/asio.hpp"}) {
      // Without exceptions, an error is printed before the program aborts.
      if (entry.first == "gridwit/core/error.hpp" && banned == "cstdio") continue;
      CHECK_MESSAGE(!entry.second.contains(banned), banned);
    }
  }
}

TEST_CASE("a header in a detail folder adds no public name") {
  for (const auto& entry : include_graph()) {
    if (entry.first.find("/detail/") == std::string::npos) continue;
    const std::string text = test::contents_of(SOURCE_DIR "/include/" + entry.first);
    for (const std::string_view line : gridwit::words(text, "\n")) {
      INFO(entry.first, ": ", std::string(line));
      if (!line.starts_with("namespace gridwit")) continue;
      const auto names = gridwit::words(line, " :");
      CHECK(std::ranges::find(names, "detail") != names.end());
    }
  }
}

TEST_CASE("the example programs use only public names") {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/examples")) {
    if (!entry.is_regular_file()) continue;
    INFO(entry.path());
    const std::string text = test::contents_of(entry.path());
    CHECK(text.find("detail::") == std::string::npos);
    CHECK(text.find("/detail/") == std::string::npos);
  }
}
