// Another program, run without a shell and spoken to over pipes. No call waits without a limit.
#pragma once

#include <chrono>
#include <gridwit/core/limits.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/descriptor.hpp"

namespace cli {

/// The process overstepped a limit of time or size.
class ProcessError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class ProcessTimeout : public ProcessError {
 public:
  using ProcessError::ProcessError;
};

/// How a process ended.
struct Ending {
  int code = 0;    ///< Its exit code or, as in a shell, 128 plus the signal.
  int signal = 0;  ///< The signal that ended it, if one did.
  gridwit::Seconds cpu_time{};
  std::size_t peak_bytes = 0;  ///< Resident; Linux counts the parent's at the start into it.
  std::string out;             ///< What it wrote on stdout that no `read_line` took.
  std::string err;             ///< What it wrote on stderr, if that was captured.
};

struct ProcessOptions {
  bool capture_errors = false;              ///< Otherwise it shares our stderr.
  std::size_t max_unread_bytes = 64 << 20;  ///< So also the longest line.
  /// Whether all that it starts is killed with it. Ctrl-C then reaches it only through us.
  bool own_group = false;
};

/// Any wait throws ProcessTimeout at its limit, ProcessError past `max_unread_bytes`, and
/// Interrupted at Ctrl-C. Starting a process makes this one ignore SIGPIPE.
class Process {
 public:
  static constexpr gridwit::Seconds default_timeout{60};

  /// `command[0]` is looked up in PATH. Throws std::system_error if it cannot be run.
  explicit Process(const std::vector<std::string>& command, ProcessOptions options = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Kills the process if it still runs.
  ~Process();

  /// Returns false if the process no longer reads its input.
  bool write(std::string_view text, gridwit::Seconds timeout = default_timeout);
  /// The next line of its stdout, without the LF or CRLF; nothing at the end.
  std::optional<std::string> read_line(gridwit::Seconds timeout = default_timeout);

  void close_input() { input_.close(); }
  /// Stops reading its stdout, as `head` does.
  void close_output() { output_.close(); }
  void send_signal(int signal) const;

  /// Closes its input, collects the rest of its output and waits for it to end. Call it once.
  Ending finish(gridwit::Seconds timeout = default_timeout);

 private:
  struct Deadline;
  /// Waits until it has written something or, if `writing`, can take input.
  void pump(const Deadline& deadline, bool writing);
  void drain(Descriptor& pipe, std::string& into) const;

  std::string name_;
  ProcessOptions options_;
  int id_ = -1;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string out_;
  std::string err_;
};

/// Runs `command` to its end on `input`, capturing stdout and stderr.
Ending run_process(const std::vector<std::string>& command, std::string_view input = {},
                   gridwit::Seconds timeout = Process::default_timeout);

}  // namespace cli
