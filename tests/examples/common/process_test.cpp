#include "common/process.hpp"

#include <doctest/doctest.h>

#include <csignal>

#include "support/programs.hpp"

using namespace std::chrono_literals;

TEST_CASE("a process is spoken to a line at a time") {
  cli::Process cat({"cat"});
  CHECK(cat.write("one\r\n\nlast"));
  CHECK(cat.read_line() == "one");
  CHECK(cat.read_line() == "");
  cat.close_input();
  CHECK(cat.read_line() == "last");
  CHECK_FALSE(cat.read_line());
  CHECK(cat.finish().code == 0);
}

TEST_CASE("a run gives both outputs and the exit code, and its words stay words") {
  const auto ending = cli::run_process({"sh", "-c", "echo \"$0\"; echo oh >&2; exit 7", "a; $b"});
  CHECK(ending.out == "a; $b\n");
  CHECK(ending.err == "oh\n");
  CHECK(ending.code == 7);
}

TEST_CASE("more input than a pipe holds does not deadlock") {
  const std::string input(1 << 20, 'x');
  CHECK((cli::run_process({"cat"}, input).out == input));
  CHECK_FALSE(cli::Process({"true"}).write(input));
}

TEST_CASE("a process that is missing, silent or endless is an error") {
  CHECK_THROWS_WITH(cli::Process({"./absent"}), "cannot run ./absent: No such file or directory");
  CHECK_THROWS_WITH_AS(cli::Process({"cat"}).read_line(20ms),
                       "cat did not write a line within 0.02 s", cli::ProcessTimeout);
  CHECK_THROWS_AS(cli::Process({"sleep", "60"}).finish(20ms), cli::ProcessTimeout);
  CHECK_THROWS_WITH(cli::Process({"cat", "/dev/zero"}, {.max_unread_bytes = 100}).read_line(),
                    "cat wrote more than 100 bytes at once");
}

TEST_CASE("the signal that ended a process is reported") {
  cli::Process sleeper({"sleep", "60"});
  sleeper.send_signal(SIGINT);
  const auto ending = sleeper.finish();
  CHECK(ending.signal == SIGINT);
  CHECK(ending.code == 130);
}
