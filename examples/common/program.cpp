#include "common/program.hpp"

#include <csignal>
#include <cstdio>
#include <gridwit/version.hpp>
#include <iostream>
#include <new>
#include <system_error>

#include "common/files.hpp"
#include "common/terminal.hpp"

namespace cli {
namespace {

std::string_view program_name = "gridwit";

/// Whoever read our output has gone, as `head` does.
class OutputClosed : public std::exception {};

/// Why a write failed where no exception could be thrown, or zero.
int unreported_error = 0;

[[noreturn]] void throw_write_error(int error) {
  if (error == EPIPE) throw OutputClosed();
  throw_system_error(error, "cannot write the output");
}

/// Passes std::cout's bytes to stdout, and throws the reason for the first write that fails.
class WriteBuffer : public std::streambuf {
 protected:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    const auto size = static_cast<std::size_t>(count);
    check(std::fwrite(bytes, 1, size, stdout) == size);
    return count;
  }
  int_type overflow(int_type byte) override {
    if (byte != traits_type::eof()) check(std::putc(byte, stdout) != EOF);
    return traits_type::not_eof(byte);
  }
  int sync() override {
    check(std::fflush(stdout) == 0);
    return 0;
  }

 private:
  static void check(bool written) {
    if (!written) throw_write_error(errno);
  }
};

/// Makes std::cin and std::cout throw on failure while it lives.
class CheckedStreams {
 public:
  CheckedStreams() : old_input_(std::cin.rdbuf(&input_)), old_output_(std::cout.rdbuf(&output_)) {
    std::cin.exceptions(std::ios::badbit);
    std::cout.exceptions(std::ios::badbit);
    std::cerr.tie(nullptr);  // A message from a destructor must not meet stdout's failure.
  }
  CheckedStreams(const CheckedStreams&) = delete;
  CheckedStreams& operator=(const CheckedStreams&) = delete;
  ~CheckedStreams() {
    std::cin.rdbuf(old_input_);
    std::cout.rdbuf(old_output_);
    std::cin.exceptions(std::ios::goodbit);
    std::cout.exceptions(std::ios::goodbit);
  }

 private:
  ReadBuffer input_{STDIN_FILENO, "stdin"};
  WriteBuffer output_;
  std::streambuf* old_input_;
  std::streambuf* old_output_;
};

/// A std::thread that cannot start gives only the system's words, which name no cause.
std::string describe(const std::exception& error) {
  const std::string no_thread =
      std::make_error_code(std::errc::resource_unavailable_try_again).message();
  return error.what() == no_thread ? "the system cannot start so many threads; try fewer --threads"
                                   : error.what();
}

Exit dispatch(const Arguments& arguments) {
  if (arguments.has("--help")) {
    std::cout << arguments.help();
  } else if (arguments.has("--version")) {
    std::cout << program_name << " (gridwit) " << gridwit::version << '\n';
  } else {
    return arguments.command().run(arguments);
  }
  return Exit::done;
}

}  // namespace

void report(std::string_view message) {
  if (std::fflush(stdout) != 0) unreported_error = errno;
  std::cerr << std::string(program_name) + ": " + printable(message) + '\n';
}

int run_program(int argc, const char* const* argv, const Command& program) {
  program_name = program.name;
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  Exit status = Exit::done;
  try {
    const CheckedStreams streams;
    const std::vector<std::string> words(argv + (argc > 0 ? 1 : 0), argv + argc);
    status = dispatch(Arguments(program, words));
    std::cout.flush();
    if (unreported_error != 0) throw_write_error(unreported_error);
    if (std::ferror(stdout) != 0) throw std::runtime_error("cannot write the output");
  } catch (const OutputClosed&) {
    return static_cast<int>(status);
  } catch (const Interrupted& interruption) {
    report(interruption.what());
    status = Exit::stopped;
  } catch (const UsageError& error) {
    report(error.what());
    std::cerr << "Try '" << program_name << " --help'.\n";
    status = Exit::bad_input;
  } catch (const std::bad_alloc&) {
    report("out of memory");
    status = Exit::bad_input;
  } catch (const std::exception& error) {
    report(describe(error));
    status = Exit::bad_input;
  }
  return static_cast<int>(status);
}

}  // namespace cli
