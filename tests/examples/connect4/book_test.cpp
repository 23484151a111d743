#include <doctest/doctest.h>

#include <csignal>
#include <fstream>
#include <gridwit/core/text.hpp>
#include <thread>

#include "support/programs.hpp"

namespace book_program_test {

using test::Containing;

cli::Ending connect4(const std::string& arguments, const std::vector<std::string>& files = {}) {
  std::vector<std::string> command{"connect4", "--table", "4"};
  for (const std::string_view word : gridwit::words(arguments)) command.emplace_back(word);
  command.insert(command.end(), files.begin(), files.end());
  return test::run(command);
}

std::string error_of(const std::string& arguments, const std::vector<std::string>& files = {}) {
  const cli::Ending ending = connect4(arguments, files);
  CHECK(ending.code == 2);
  CHECK(ending.out.empty());
  return ending.err;
}

TEST_CASE("the shipped book is read unless the options say otherwise") {
  CHECK(connect4("analyse -").out == "- -2 -1 0 1 0 -1 -2\n");
  CHECK(connect4("solve 4").out.starts_with("4 -1 0 "));
  CHECK(connect4("move -").out == "4 1 1 proven\n");
  CHECK(connect4("review 41").out == "1 4 1 1 best\n2 1 -4 -1 inaccuracy\n");
  CHECK(connect4("solve --no-book --time 0.01 -").code == 3);
  CHECK(connect4("solve --connect 5 --time 0.001 -").code == 3);
  CHECK(connect4("move --depth 2 -").out.ends_with(" 2 estimate\n"));
}

TEST_CASE("a book is built in parts, merged and read") {
  const test::ScratchFolder folder;
  const std::string build = "book --size 5x4 --archive 1 --plies 3 ";
  CHECK(connect4(build, {folder / "whole"}).out == "positions=66 plies=3\n");
  CHECK(connect4(build + "--part 1/2", {folder / "1"}).out.ends_with(" plies=none\n"));
  CHECK(connect4(build + "--part 2/2", {folder / "2"}).code == 0);
  CHECK(connect4("book", {folder / "merged", "--merge", folder / "1", folder / "2"}).code == 0);
  CHECK(test::contents_of(folder / "merged") == test::contents_of(folder / "whole"));
  CHECK(connect4("solve --size 5x4 - --book", {folder / "merged"}).out.starts_with("- 0 0 "));
  CHECK(error_of("solve - --book", {folder / "1"}) ==
        Containing{"the book '" + folder / "1" + "' is for 5x4, not 7x6"});
}

TEST_CASE("a build that is killed keeps all that it had solved") {
  const test::ScratchFolder folder;
  const std::string path = folder / "book";
  cli::Process builder({test::program_path("connect4"), "book", path, "--size=6x5", "--plies=7",
                        "--part=1/2", "--table=4", "--archive=1"});
  const auto journalled = [&] {
    std::ifstream file(path + ".journal");
    return std::count(std::istreambuf_iterator<char>(file), {}, '\n') - 2;
  };
  for (int waits = 0; journalled() < 3 && waits < 6000; ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  builder.send_signal(SIGKILL);
  REQUIRE(builder.finish().signal == SIGKILL);
  const auto solved = journalled();
  REQUIRE(solved >= 3);
  const auto resumed = connect4("book --size 6x5 --plies 3 --archive 1 --time 1e-9", {path});
  CHECK(resumed.code == 3);
  CHECK(resumed.out == "positions=" + std::to_string(solved) + " plies=none\n");
}

TEST_CASE("a mistake about a book is named") {
  const test::ScratchFolder folder;
  const std::string path = folder / "notes";
  std::ofstream(path) << "not a book\n";
  CHECK(error_of("solve - --book", {path}) == Containing{"'" + path + "' does not begin with"});
  CHECK(error_of("book --plies 1", {path}) == Containing{"does not begin with"});
  CHECK(test::contents_of(path) == "not a book\n");
  CHECK(error_of("move - --no-book --book", {path}) == Containing{"cannot go with --no-book"});
  CHECK(error_of("book", {path}) == Containing{"--plies"});
  CHECK(error_of("book --plies 1 --part 3/2", {path}) ==
        Containing{"--part: I must be from 1 to 2"});
  CHECK(error_of("book --plies 1 --part 3", {path}) == Containing{"expected I/N"});
  CHECK(error_of("book --merge", {path}) == Containing{"needs OUT and the files to join"});
}

}  // namespace book_program_test
