// Who may include whom:
//
//   examples -> mines -> lcg (from the seeded-field headers alone)
//   examples -> connect4
//   mines, connect4 and lcg -> bitboard -> core and detail
#include <doctest/doctest.h>

#include <filesystem>
#include <gridwit/core/text.hpp>
#include <map>

#include "project/include_graph.hpp"

namespace {

using test::include_graph;

/// "lcg" for both "gridwit/lcg.hpp" and "gridwit/lcg/engine.hpp".
std::string module_of(std::string_view header) {
  return std::string(gridwit::words(header, "/.").at(1));
}

bool may_include(std::string_view header, std::string_view included) {
  static const std::map<std::string, int> heights{{"core", 0},     {"detail", 0}, {"version", 0},
                                                  {"bitboard", 1}, {"lcg", 2},    {"mines", 2},
                                                  {"connect4", 2}};
  const std::string from = module_of(header);
  const std::string to = module_of(included);
  if (!heights.contains(from) || !heights.contains(to)) return false;
  if (from == "mines" && to == "lcg") return header.starts_with("gridwit/mines/seeded");
  return from == to || heights.at(to) == 0 || heights.at(to) < heights.at(from);
}

}  // namespace

TEST_CASE("the rule of layers refuses what it should") {
  CHECK(may_include("gridwit/connect4/table.hpp", "gridwit/bitboard.hpp"));
  CHECK(may_include("gridwit/mines/seeded/field.hpp", "gridwit/lcg/engine.hpp"));
  CHECK_FALSE(may_include("gridwit/mines/view.hpp", "gridwit/lcg/engine.hpp"));
  CHECK_FALSE(may_include("gridwit/lcg/engine.hpp", "gridwit/mines/view.hpp"));
  CHECK_FALSE(may_include("gridwit/connect4.hpp", "gridwit/mines.hpp"));
  CHECK_FALSE(may_include("gridwit/core/detail/wide.hpp", "gridwit/bitboard/bits.hpp"));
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
    for (const char* banned : {"iostream", "cstdio", "sys/socket.h", "boost/asio.hpp"}) {
      CHECK_MESSAGE(!entry.second.contains(banned), std::string(banned));
    }
  }
}

TEST_CASE("a header in a detail folder adds no public name") {
  for (const auto& entry : include_graph()) {
    if (entry.first.find("/detail/") == std::string::npos) continue;
    const std::string text = test::contents_of(SOURCE_DIR "/include/" + entry.first);
    for (const std::string_view line : gridwit::words(text, "\n")) {
      INFO(entry.first, ": ", std::string(line));
      if (line.starts_with("namespace gridwit")) CHECK(line.ends_with("::detail {"));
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
