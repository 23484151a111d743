// Builds the projects of tests/consumer/, each of which depends on gridwit in its own way.
#include <doctest/doctest.h>

#include <filesystem>
#include <gridwit/core/text.hpp>
#include <gridwit/version.hpp>
#include <set>

#include "project/tools.hpp"

namespace {

using test::output_of;

std::vector<std::string> configure_command(const std::string& source, const std::string& build,
                                           const std::vector<std::string>& options) {
  std::vector<std::string> command{CMAKE, "-S", source, "-B", build, "-G", GENERATOR};
  command.push_back("-DCMAKE_CXX_COMPILER=" + std::string(COMPILER));
  command.insert(command.end(), options.begin(), options.end());
  return command;
}

/// Packs this build with a CPack generator, and returns the package's path.
std::string pack(const std::string& generator, std::string_view ending,
                 const test::ScratchFolder& folder) {
  output_of({CPACK, "--config", BINARY_DIR "/CPackConfig.cmake", "-G", generator, "-B",
             folder / "packed"});
  for (const auto& entry : std::filesystem::directory_iterator(folder / "packed")) {
    if (entry.path().string().ends_with(ending)) return entry.path();
  }
  FAIL("CPack made no ", std::string(ending));
  return {};
}

void check_package_contents(const std::string& prefix) {
  CHECK(output_of({prefix + "/bin/connect4", "count", "--plies", "1"}) == "0 1\n1 7\n");
  for (const char* file : {"/include/gridwit/mines.hpp", "/share/pkgconfig/gridwit.pc",
                           "/bin/minesweeper", "/bin/lcg", "/share/doc/gridwit/LICENSE"}) {
    CHECK_MESSAGE(std::filesystem::exists(prefix + file), std::string(file));
  }
}

/// Holds a program to the sample input and output of the consumer `name`.
void check_sample(const std::string& name, const std::string& program) {
  const std::string source = SOURCE_DIR "/tests/consumer/" + name;
  CHECK(cli::run_process({program}, test::contents_of(source + "/input.txt")).out ==
        test::contents_of(source + "/expected.txt"));
}

void try_consumer(const std::string& name, const std::string& prefix, const std::string& build) {
  INFO(name);
  output_of(configure_command(SOURCE_DIR "/tests/consumer/" + name, build,
                              {"-DCMAKE_PREFIX_PATH=" + prefix}));
  output_of({CMAKE, "--build", build});
  check_sample(name, build + "/consumer");
}

/// Builds a consumer with neither doctest nor Boost, and returns what its program prints.
std::string consume(const std::string& source, const std::string& build,
                    const std::string& option) {
  output_of(configure_command(source, build,
                              {option, "-DCMAKE_DISABLE_FIND_PACKAGE_doctest=ON",
                               "-DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON"}));
  output_of({CMAKE, "--build", build});
  return output_of({build + "/consumer"});
}

void check_that_gridwit_added_nothing(const test::ScratchFolder& folder) {
  output_of({CMAKE, "--install", folder / "build", "--prefix", folder / "prefix"});
  CHECK_FALSE(std::filesystem::exists(folder / "prefix"));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "build")) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".o")) CHECK(name == "main.cpp.o");
    CHECK_FALSE(name.starts_with("CPack"));
    if (name == "CTestTestfile.cmake") {
      CHECK(test::contents_of(entry.path()).find("add_test") == std::string::npos);
    }
  }
}

/// Installs the library, moves the tree, and returns where it is now.
std::string install_and_move(const test::ScratchFolder& folder) {
  output_of(configure_command(SOURCE_DIR, folder / "gridwit", {"-DGRIDWIT_BUILD_EXAMPLES=OFF"}));
  output_of({CMAKE, "--install", folder / "gridwit", "--prefix", folder / "installed"});
  std::filesystem::remove_all(folder / "gridwit");
  std::filesystem::rename(folder / "installed", folder / "moved here");
  return folder / "moved here";
}

/// Configures tests/consumer/unchanged, which fails if gridwit changes one of its variables.
cli::Ending configure_watchful(const test::ScratchFolder& folder,
                               const std::vector<std::string>& options) {
  std::vector<std::string> command =
      configure_command(SOURCE_DIR "/tests/consumer/unchanged", folder / "build", options);
  command.emplace_back("-DGRIDWIT_CHECKOUT=" SOURCE_DIR);
  command.push_back("-DCMAKE_INSTALL_PREFIX=" + folder / "prefix");
  return test::run_tool(command);
}

/// The options in the command that compiles `source` for that project.
std::set<std::string> flags_for(const std::string& source, const test::ScratchFolder& folder) {
  const std::string commands = test::contents_of(folder / "build/compile_commands.json");
  std::set<std::string> flags;
  for (const std::string_view line : gridwit::words(commands, "\n")) {
    if (line.find(source + ".o ") == std::string_view::npos) continue;
    for (const std::string_view word : gridwit::words(line)) {
      if (word.starts_with('-')) flags.emplace(word.starts_with("-I") ? "-I" : word);
    }
  }
  return flags;
}

/// Holds that project to having no flag from gridwit but those that its headers cannot do without.
void check_flags(const test::ScratchFolder& folder) {
  const std::set<std::string> plain{"-c", "-o"};
  CHECK(flags_for("bystander.cpp", folder) == plain);
  std::set<std::string> flags = flags_for("user.cpp", folder);
  for (const char* needed : {"-I", "-isystem", "-pthread", "-std=gnu++20", "-std=gnu++2a"}) {
    flags.erase(needed);
  }
  CHECK(flags == plain);
}

/// Installs that project, and returns its files that are not in a place named after gridwit.
std::set<std::string> install_watchful(const test::ScratchFolder& folder) {
  output_of({CMAKE, "--install", folder / "build"});
  CHECK(test::contents_of(folder / "prefix/share/doc/unchanged/LICENSE") ==
        "The consumer's own.\n");
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "prefix")) {
    const std::string file = entry.path().lexically_relative(folder / "prefix");
    if (entry.is_regular_file() && file.find("gridwit") == std::string::npos) files.insert(file);
  }
  return files;
}

}  // namespace

TEST_CASE("an install tree works after it is moved") {
  const test::ScratchFolder folder;
  const std::string prefix = install_and_move(folder);

  INFO("through find_package, and with its bundler");
  std::filesystem::copy(SOURCE_DIR "/tests/consumer/find_package", folder / "my bot");
  const std::string option = "-DCMAKE_PREFIX_PATH=" + prefix;
  CHECK(consume(folder / "my bot", folder / "build", option) == "five in a row\n");
  test::compile_as_judge(folder / "build/submission.cpp", folder / "submission");
  CHECK(output_of({folder / "submission"}) == "five in a row\n");

  INFO("a change to a header makes the bundle again");
  std::ofstream(prefix + "/include/gridwit/core/cell.hpp", std::ios::app) << "// changed\n";
  output_of({CMAKE, "--build", folder / "build", "--target", "submission"});
  CHECK(test::contents_of(folder / "build/submission.cpp").find("// changed") != std::string::npos);
}

TEST_CASE("pkg-config finds an install tree after it is moved") {
  if (!test::was_found(PKG_CONFIG)) {
    test::skip("pkg-config was not found");
    return;
  }
  const test::ScratchFolder folder;
  const std::string prefix = install_and_move(folder);
  const auto ask = [&](const std::string& question) {
    const std::string answer =
        output_of({CMAKE, "-E", "env", "PKG_CONFIG_PATH=" + prefix + "/share/pkgconfig", PKG_CONFIG,
                   question, "gridwit"});
    std::string plain(gridwit::trim(answer));
    std::erase(plain, '\\');  // It escapes the space for a shell.
    return plain;
  };
  CHECK(ask("--modversion") == gridwit::version);
  CHECK(std::filesystem::equivalent(ask("--cflags").substr(2), prefix + "/include"));
}

TEST_CASE("the tarball holds the programs, and a bot and a seed finder build against it") {
  const test::ScratchFolder folder;
  const std::string tarball = pack("TGZ", ".tar.gz", folder);
  output_of({"tar", "-xzf", tarball, "--strip-components=1", "-C", folder.path()});
  check_package_contents(folder.path());

  try_consumer("dice_seed", folder.path(), folder / "dice");
  try_consumer("connect_five", folder.path(), folder / "five");
  test::compile_as_judge(folder / "five/submission.cpp", folder / "submission", "-O0");
  check_sample("connect_five", folder / "submission");
}

TEST_CASE("the Debian package holds the programs, and a hint tool builds against it") {
  if (!test::was_found(DPKG_DEB)) {
    test::skip("dpkg-deb was not found");
    return;
  }
  const test::ScratchFolder folder;
  const std::string package = pack("DEB", ".deb", folder);
  CHECK(output_of({DPKG_DEB, "--field", package, "Depends"}) == test::Containing{"libstdc++6"});
  output_of({DPKG_DEB, "--extract", package, folder / "root"});
  check_package_contents(folder / "root/usr");
  CHECK(test::contents_of(folder / "root/usr/share/doc/gridwit/copyright") ==
        test::contents_of(SOURCE_DIR "/LICENSE"));
  try_consumer("mine_hints", folder / "root/usr", folder / "hints");
}

TEST_CASE("add_subdirectory gives the library and nothing else") {
  const test::ScratchFolder folder;
  CHECK(consume(SOURCE_DIR "/tests/consumer/add_subdirectory", folder / "build",
                "-DGRIDWIT_CHECKOUT=" SOURCE_DIR) == "0 1\n1 1\n2 1\n");
  check_that_gridwit_added_nothing(folder);
}

TEST_CASE("FetchContent from a git URL gives the library and nothing else") {
  if (!test::was_found(GIT)) {
    test::skip("git was not found");
    return;
  }
  // A repository of the files as they are now, which need not be committed, or from git at all.
  const test::ScratchFolder folder;
  const std::string repository = folder / "gridwit";
  std::filesystem::create_directory(repository);
  for (const char* part : {"/CMakeLists.txt", "/cmake", "/include"}) {
    std::filesystem::copy((std::filesystem::path(SOURCE_DIR) += part), repository + part,
                          std::filesystem::copy_options::recursive);
  }
  output_of({GIT, "-C", repository, "init", "--initial-branch=main"});
  output_of({GIT, "-C", repository, "add", "."});
  output_of({GIT, "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid",
             "-c", "commit.gpgsign=false", "commit", "--message=Test"});

  CHECK(consume(SOURCE_DIR "/tests/consumer/fetch_content", folder / "build",
                "-DGRIDWIT_URL=file://" + repository) == "399268537\n");
  check_that_gridwit_added_nothing(folder);
}

TEST_CASE("no way of depending on gridwit changes a variable, a flag or a file of the consumer's") {
  const test::ScratchFolder package;
  const std::string prefix = install_and_move(package);
  for (const std::string way : {"find_package", "add_subdirectory", "FetchContent"}) {
    // What the consumer has not set must stay unset, and what it has set must stay as it is.
    for (const std::string has_settings : {"OFF", "ON"}) {
      INFO(way, ", with settings ", has_settings);
      const test::ScratchFolder folder;
      const cli::Ending configured =
          configure_watchful(folder, {"-DWAY=" + way, "-DHAS_SETTINGS=" + has_settings,
                                      "-DGRIDWIT_INSTALL=ON", "-DCMAKE_PREFIX_PATH=" + prefix});
      REQUIRE_MESSAGE(configured.code == 0, configured.err);
      check_flags(folder);
      CHECK(install_watchful(folder) == std::set<std::string>{"share/doc/unchanged/LICENSE"});
      CHECK(std::filesystem::exists(folder / "prefix/share/doc/gridwit/LICENSE") ==
            (way != "find_package"));
    }
  }
}

TEST_CASE("find_package refuses a component that is required, and does without one that is not") {
  const test::ScratchFolder folder;
  const std::string prefix = "-DCMAKE_PREFIX_PATH=" + install_and_move(folder);
  const cli::Ending refused =
      configure_watchful(folder, {"-DWAY=find_package", prefix, "-DREQUEST=COMPONENTS;chess"});
  CHECK(refused.code != 0);
  CHECK(refused.err == test::Containing{"no component \"chess\""});
  const cli::Ending accepted = configure_watchful(folder, {"-DREQUEST=OPTIONAL_COMPONENTS;chess"});
  CHECK_MESSAGE(accepted.code == 0, accepted.err);
}

TEST_CASE("a Boost that the compiler would not find comes with the target, and with it alone") {
  const test::ScratchFolder folder;
  test::create_file(folder / "my-boost/include/boost/version.hpp", "");
  const cli::Ending configured =
      configure_watchful(folder, {"-DWAY=find_package", "-DBoost_ROOT=" + folder / "my-boost",
                                  "-DCMAKE_PREFIX_PATH=" + install_and_move(folder)});
  REQUIRE_MESSAGE(configured.code == 0, configured.err);
  CHECK(test::contents_of(folder / "build/compile_commands.json") ==
        test::Containing{"-isystem " + folder / "my-boost/include"});
  check_flags(folder);
}
