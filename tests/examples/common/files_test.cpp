#include "common/files.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <gridwit/core/text.hpp>

#include "support/programs.hpp"

namespace {

std::string contents_of(const std::string& path) {
  cli::InputFile file(path);
  return gridwit::read_text(file, 1000);
}

}  // namespace

TEST_CASE("a file is replaced whole, through a link, and keeps its permissions") {
  namespace fs = std::filesystem;
  const test::ScratchFolder folder;
  cli::write_file(folder / "a", "old\n");
  fs::permissions(folder / "a", fs::perms::owner_all);
  fs::create_symlink("a", folder / "link");
  cli::write_file(folder / "link", "new\n");
  CHECK(contents_of(folder / "a") == "new\n");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::status(folder / "a").permissions() == fs::perms::owner_all);
}

TEST_CASE("a write that runs out of room leaves the old file and nothing else") {
  const test::ScratchFolder folder;
  cli::write_file(folder / "a", "old\n");
  rlimit before{};
  REQUIRE(::getrlimit(RLIMIT_FSIZE, &before) == 0);
  const rlimit small{10, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  REQUIRE(::setrlimit(RLIMIT_FSIZE, &small) == 0);
  CHECK_THROWS_AS(cli::write_file(folder / "a", std::string(100, 'x')), std::system_error);
  REQUIRE(::setrlimit(RLIMIT_FSIZE, &before) == 0);
  CHECK(contents_of(folder / "a") == "old\n");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a file that cannot be read or written is named, with the cause") {
  CHECK_THROWS_WITH(contents_of("absent"), "cannot open absent: No such file or directory");
  CHECK_THROWS_WITH(contents_of("."), "cannot read .: Is a directory");
  CHECK_THROWS_WITH(cli::write_file("absent/a", ""),
                    "cannot write absent/a: No such file or directory");
}
