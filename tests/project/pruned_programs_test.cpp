// PRUNE on real programs: the five-line ones, those in the docs, and the examples. The two contest
// bundles have tests of their own.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "project/bundling.hpp"
#include "project/docs.hpp"

namespace {

using test::Bundling;

// Without forced inlining and the vector kernels, a program compiles twice as fast.
constexpr const char* plain_cxx = "-DGRIDWIT_GNU=0";

void check_small_program(const std::string& name, const std::string& form, std::size_t max_bytes,
                         const std::string& output,
                         const std::vector<std::string>& flags = {plain_cxx}) {
  const Bundling bundling(
      {}, {"-DSOURCES=" SOURCE_DIR "/tests/project/small_programs/" + name + ".cpp", "-DPRUNE=ON",
           "-D" + form + "=ON"});
  CHECK(bundling.text().size() <= max_bytes);
  CHECK(test::output_of({bundling.compile(flags)}) == output + '\n');
}

/// One bundle of the sources in these folders of examples/, with the `main` of the first.
Bundling example(const std::vector<std::string>& folders) {
  std::vector<std::string> files;
  for (const std::string& folder : folders) {
    for (const auto& entry :
         std::filesystem::directory_iterator(SOURCE_DIR "/examples/" + folder)) {
      const bool is_other_main = entry.path().filename() == "main.cpp" && folder != folders[0];
      if (entry.path().extension() == ".cpp" && !is_other_main) files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  std::string sources;
  for (const std::string& file : files) sources += (sources.empty() ? "" : ";") + file;
  return Bundling({}, {"-DSOURCES=" + sources, "-DINCLUDE_DIRECTORIES=" SOURCE_DIR "/examples",
                       "-DKEEP_INCLUDES=boost/*", "-DPRUNE=ON", "-DCOMPACT=ON"});
}

/// Checks that the pruned example answers each list of arguments as the built program does.
void check_example(const std::string& name, const std::vector<std::vector<std::string>>& runs) {
  const Bundling bundling = example({name, "common"});
  const std::string pruned = bundling.compile({plain_cxx});
  for (std::vector<std::string> command : runs) {
    command.insert(command.begin(), test::program_path(name));
    const std::string expected = test::output_of(command);
    CHECK(!expected.empty());
    command[0] = pruned;
    CHECK(test::output_of(command) == expected);
  }
}

}  // namespace

TEST_CASE("a small user of mines::probabilities fits 48000 readable bytes") {
  check_small_program("probabilities", "COMPACT", 48'000, "0.5");
}

TEST_CASE("a small user of the connect-four solver fits 65536 readable bytes") {
  check_small_program("solver", "COMPACT", 65'536, "-1", {"-Wall", "-Wextra", "-Werror"});
}

TEST_CASE("a small user of the connect-four engine fits 100000 readable bytes") {
  check_small_program("engine", "COMPACT", 100'000, "5 -3", {plain_cxx, "-fno-exceptions"});
}

TEST_CASE("a small user of the learned engine fits 80000 minified bytes") {
  check_small_program("learned_engine", "MINIFY", 80'000, "2 43", {});
}

TEST_CASE("a small user of mines::Player fits 100000 minified bytes") {
  check_small_program("player", "MINIFY", 100'000, "row 15, column 0 0.205882");
}

TEST_CASE("a small user of lcg::solve fits 65536 minified bytes") {
  check_small_program("lcg_solve", "MINIFY", 65'536, "42");
}

TEST_CASE("every program in the docs, even when pruned, prints what they say") {
  const std::array forms{"-DCOMPACT=ON", "-DCOMPACT=OFF", "-DMINIFY=ON"};
  const std::vector<test::Block> blocks = test::fenced_blocks();
  // Parsing the standard headers once saves a third of the time.
  const test::ScratchFolder folder;
  const std::string header = folder / "standard.hpp";
  test::create_file(header,
                    "#include <algorithm>\n#include <chrono>\n#include <cmath>\n#include "
                    "<functional>\n#include <iostream>\n#include <memory>\n#include <thread>\n");
  test::output_of({COMPILER, "-std=c++20", "-pthread", header, "-o", header + ".gch"});

  std::size_t count = 0;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].language != "cpp") continue;
    INFO(blocks[i].place);
    const Bundling bundling(
        {{"main.cpp", blocks[i].text}},
        {"-DPRUNE=ON", forms[count++ % forms.size()], "-DKEEP_INCLUDES=boost/*"});
    const bool prints = i + 1 < blocks.size() && blocks[i + 1].language == "text";
    CHECK(test::output_of({bundling.compile({plain_cxx, "-include", header})}) ==
          (prints ? blocks[i + 1].text : ""));
  }
  CHECK(count > 0);
}

TEST_CASE("the connect4 program does the same when it is pruned") {
  check_example("connect4",
                {{"analyse", "--size", "4x4", "1111232323"}, {"count", "--plies", "3"}});
}

TEST_CASE("the minesweeper program does the same when it is pruned") {
  check_example("minesweeper", {{"analyse", SOURCE_DIR "/docs/pictures/odds.mine", "--svg", "-"}});
}

TEST_CASE("the lcg program does the same when it is pruned") {
  check_example("lcg", {{"list"},
                        {"recover", "--generator", "java", "--draw", "int:100", "30", "63", "48",
                         "84", "70", "25", "5", "18", "19", "93"}});
}

TEST_CASE("the minesweeper judge does the same when it is pruned") {
  check_example("crazy-minesweeper-judge", {{"--mines", "137", "--seed", "5253", "--",
                                             test::program_path("crazy-minesweeper")}});
}

// Generating code for Boost.Beast would take a minute.
TEST_CASE("the CodeAbbey client and its referee compile when they are pruned") {
  example({"codeabbey-connect4"}).compile({plain_cxx, "-fsyntax-only"});
  example({"codeabbey-connect4-referee"}).compile({plain_cxx, "-fsyntax-only"});
}
