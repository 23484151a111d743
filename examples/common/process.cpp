#include "common/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <csignal>
#include <cstdlib>
#include <gridwit/core/text.hpp>
#include <sstream>
#include <thread>

#include "common/interrupt.hpp"

namespace cli {
namespace {

using gridwit::Seconds;

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error(errno, "cannot make a pipe");
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

/// Some systems, such as qemu-user, tell of a failed start only by the child's exit code.
void check_runnable(const std::string& program) {
  const auto runs = [](const std::string& path) { return ::access(path.c_str(), X_OK) == 0; };
  const auto holds_it = [&](std::string_view folder) {
    return runs(std::string(folder) + '/' + program);
  };
  const char* const folders = std::getenv("PATH");
  errno = ENOENT;
  const bool found =
      program.find('/') != std::string::npos
          ? runs(program)
          : folders == nullptr || std::ranges::any_of(gridwit::words(folders, ":"), holds_it);
  if (!found) throw_system_error(errno, "cannot run " + program);
}

/// Starts `command` with these as its stdin, stdout and stderr (-1 for ours); returns its id.
int spawn(std::vector<std::string> command, const std::array<int, 3>& streams,
          const ProcessOptions& options) {
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int number = 0; const int stream : streams) {
    if (stream >= 0) ::posix_spawn_file_actions_adddup2(&actions, stream, number);
    ++number;
  }
  // A child would otherwise inherit the signals that we ignore.
  sigset_t defaults;
  sigemptyset(&defaults);
  for (const int signal : {SIGPIPE, SIGXFSZ, SIGINT}) sigaddset(&defaults, signal);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigdefault(&attributes, &defaults);
  ::posix_spawnattr_setflags(&attributes, options.own_group
                                              ? POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID
                                              : POSIX_SPAWN_SETSIGDEF);

  pid_t id = -1;
  const int error = ::posix_spawnp(&id, argv[0], &actions, &attributes, argv.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw_system_error(error, "cannot run " + command[0]);
  return id;
}

Seconds to_seconds(timeval time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

}  // namespace

struct Process::Deadline {
  const std::string& name;
  std::string_view awaited;
  Seconds timeout;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

  /// The time left, for poll(). Throws if there is none.
  [[nodiscard]] int milliseconds_left() const {
    if (interrupted()) throw Interrupted();
    const Seconds left = timeout - (std::chrono::steady_clock::now() - start);
    if (left.count() > 0) return static_cast<int>(std::min(left.count(), 3600.0) * 1000) + 1;
    std::ostringstream message;
    message << name << " did not " << awaited << " within " << timeout.count() << " s";
    throw ProcessTimeout(message.str());
  }
};

Process::Process(const std::vector<std::string>& command, ProcessOptions options)
    : options_(options) {
  if (command.empty()) throw std::invalid_argument("no command to run");
  name_ = command[0];
  check_runnable(name_);
  std::signal(SIGPIPE, SIG_IGN);
  Pipe in = open_pipe();
  Pipe out = open_pipe();
  Pipe err = options.capture_errors ? open_pipe() : Pipe{};
  id_ = spawn(command, {in.reader.number(), out.writer.number(), err.writer.number()}, options);
  input_ = std::move(in.writer);
  output_ = std::move(out.reader);
  errors_ = std::move(err.reader);
  ::fcntl(input_.number(), F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  if (id_ < 0) return;
  ::kill(options_.own_group ? -id_ : id_, SIGKILL);
  while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void Process::send_signal(int signal) const {
  if (id_ >= 0) ::kill(id_, signal);
}

void Process::drain(Descriptor& pipe, std::string& into) const {
  std::array<char, 1 << 16> bytes;
  const auto count = ::read(pipe.number(), bytes.data(), bytes.size());
  if (count > 0) into.append(bytes.data(), static_cast<std::size_t>(count));
  if (count == 0 || (count < 0 && errno != EINTR)) pipe.close();
  if (into.size() > options_.max_unread_bytes) {
    throw ProcessError(name_ + " wrote more than " + std::to_string(options_.max_unread_bytes) +
                       " bytes at once");
  }
}

void Process::pump(const Deadline& deadline, bool writing) {
  std::array<pollfd, 4> waits{{{output_.number(), POLLIN, 0},
                               {errors_.number(), POLLIN, 0},
                               {writing ? input_.number() : -1, POLLOUT, 0},
                               {interrupt_descriptor(), POLLIN, 0}}};
  if (::poll(waits.data(), waits.size(), deadline.milliseconds_left()) <= 0) return;
  if (waits[0].revents != 0) drain(output_, out_);
  if (waits[1].revents != 0) drain(errors_, err_);
}

bool Process::write(std::string_view text, Seconds timeout) {
  const Deadline deadline{name_, "read its input", timeout};
  while (!text.empty() && input_.is_open()) {
    const auto written = ::write(input_.number(), text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN || errno == EINTR) {
      pump(deadline, true);  // It may be waiting for us to read first.
    } else {
      input_.close();
    }
  }
  return text.empty();
}

std::optional<std::string> Process::read_line(Seconds timeout) {
  const Deadline deadline{name_, "write a line", timeout};
  std::size_t end = out_.find('\n');
  while (end == std::string::npos && output_.is_open()) {
    const std::size_t searched = out_.size();
    pump(deadline, false);
    end = out_.find('\n', searched);
  }
  if (out_.empty()) return std::nullopt;
  std::string line = out_.substr(0, end);
  out_.erase(0, line.size() + 1);
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

Ending Process::finish(Seconds timeout) {
  assert(id_ >= 0);
  const Deadline deadline{name_, "exit", timeout};
  close_input();
  while (output_.is_open() || errors_.is_open()) pump(deadline, false);

  // Its pipes are closed, so it is almost always gone within microseconds.
  int status = 0;
  rusage usage{};
  for (auto pause = std::chrono::microseconds(50);; pause += pause / 4) {
    const int reaped = ::wait4(id_, &status, WNOHANG, &usage);
    if (reaped == id_) break;
    if (reaped < 0) throw_system_error(errno, "cannot wait for a process");
    const std::chrono::milliseconds longest{std::min(deadline.milliseconds_left(), 20)};
    pause = std::min<std::chrono::microseconds>(pause, longest);
    std::this_thread::sleep_for(pause);
  }
  id_ = -1;
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return {.code = signal != 0 ? 128 + signal : WEXITSTATUS(status),
          .signal = signal,
          .cpu_time = to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
          .peak_bytes = static_cast<std::size_t>(usage.ru_maxrss) * 1024,
          .out = std::move(out_),
          .err = std::move(err_)};
}

Ending run_process(const std::vector<std::string>& command, std::string_view input,
                   Seconds timeout) {
  Process process(command, {.capture_errors = true});
  process.write(input, timeout);
  return process.finish(timeout);
}

}  // namespace cli
