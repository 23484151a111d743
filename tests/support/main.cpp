// The `main` of every test program: doctest's, but a run that skips or tests nothing does not pass.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>
#include <iostream>

#include "support/skip.hpp"

namespace {

bool any_case_started = false;

/// Hears of each case that starts, and has no use for doctest's other events.
struct CaseListener final : doctest::IReporter {
  explicit CaseListener(const doctest::ContextOptions& /*options*/) {}

  void test_case_start(const doctest::TestCaseData&) override { any_case_started = true; }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void test_case_exception(const doctest::TestCaseException&) override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData&) override {}
  void log_message(const doctest::MessageData&) override {}
};

}  // namespace

REGISTER_LISTENER("cases", 1, CaseListener);

int main(int argc, char** argv) {
  doctest::Context context(argc, argv);
  const int code = context.run();
  if (code != EXIT_SUCCESS || context.shouldExit()) return code;
  if (!any_case_started) {
    std::cerr << "No case has that name. CMake cuts a name that holds a semicolon in two.\n";
    return EXIT_FAILURE;
  }
  return test::any_case_skipped ? test::skipped_exit_code : EXIT_SUCCESS;
}
