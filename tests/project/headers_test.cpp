// Every header compiles alone. To spare parsing the standard library for each, one unit checks a
// chain of them, in which each header includes the one before and so gains nothing from it.
#include <doctest/doctest.h>

#include <algorithm>

#include "project/include_graph.hpp"

namespace {

using Headers = std::set<std::string>;
using Chain = std::vector<std::string>;

void gather_included(const std::string& header, Headers& found) {
  for (const std::string& included : test::include_graph().at(header)) {
    if (included.starts_with("gridwit/") && found.insert(included).second) {
      gather_included(included, found);
    }
  }
}

/// Each header is in one chain. The largest go first, so that they share the fewest units.
std::vector<Chain> chains_of_headers() {
  std::map<std::string, Headers> below;
  std::vector<std::string> largest_first;
  for (const auto& entry : test::include_graph()) {
    gather_included(entry.first, below[entry.first]);
    largest_first.push_back(entry.first);
  }
  std::ranges::stable_sort(largest_first, std::greater{},
                           [&](const std::string& header) { return below[header].size(); });
  std::vector<Chain> chains;
  for (const std::string& header : largest_first) {
    const auto fits = [&](const Chain& chain) { return below[chain.front()].contains(header); };
    const auto found = std::ranges::find_if(chains, fits);
    Chain& chain = found != chains.end() ? *found : chains.emplace_back();
    chain.insert(chain.begin(), header);
  }
  return chains;
}

}  // namespace

TEST_CASE("every header compiles alone") {
  const test::ScratchFolder folder;
  std::size_t checked = 0;
  for (const Chain& chain : chains_of_headers()) {
    std::string unit;
    for (const std::string& header : chain) unit += "#include <" + header + ">\n";
    INFO(unit);
    test::create_file(folder / "unit.cpp", unit);
    test::output_of({COMPILER, "-std=c++20", "-fsyntax-only", "-I", SOURCE_DIR "/include",
                     folder / "unit.cpp"});
    checked += chain.size();
  }
  CHECK(checked == test::include_graph().size());
}

// MSVC takes 16,380 bytes in one string literal, and 65,535 in several that are joined. Only a raw
// literal runs past its line.
TEST_CASE("no string literal passes MSVC's limits") {
  int raw_literals = 0;
  for (const auto& entry : test::include_graph()) {
    INFO(entry.first);
    const std::string text = test::contents_of(SOURCE_DIR "/include/" + entry.first);
    // A book's lines are the elements of an array, which are not joined.
    const bool is_book = entry.first.starts_with("gridwit/connect4/books/");
    CHECK(text.size() <= (is_book ? 1'000'000 : 65'535));
    CHECK((!is_book || text.find("\"\n") == std::string::npos));
    for (std::size_t start = text.find("R\"("); start != std::string::npos; ++raw_literals) {
      const std::size_t end = text.find(")\"", start);
      CHECK(end - start <= 16'380);
      start = text.find("R\"(", end + 1);
    }
  }
  CHECK(raw_literals > 0);
}
