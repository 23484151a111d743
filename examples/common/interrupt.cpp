#include "common/interrupt.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "common/descriptor.hpp"

namespace cli {
namespace {

// A signal handler may not request a stop, which runs callbacks. It writes to a pipe instead, and a
// thread that waits on the pipe does the rest. The byte is never read, so every waiter wakes.
std::atomic<int> alarm_reader = -1;
std::atomic<int> alarm_writer = -1;
std::atomic<bool> alarm_raised = false;

void raise_alarm(int /*signal*/) {
  const int saved = errno;
  alarm_raised = true;
  [[maybe_unused]] const auto written = ::write(alarm_writer, "!", 1);
  errno = saved;
}

/// If stdin is closed, a new descriptor gets its number, and would then be read as the input.
int above_standard_streams(const Descriptor& descriptor) {
  return ::fcntl(descriptor.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

std::stop_token watch_signals() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error(errno, "cannot make a pipe");
  alarm_reader = above_standard_streams(Descriptor{ends[0]});
  alarm_writer = above_standard_streams(Descriptor{ends[1]});

  struct sigaction action {};
  action.sa_handler = raise_alarm;
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);

  std::stop_source source;
  std::thread([source]() mutable {
    pollfd alarm{alarm_reader, POLLIN, 0};
    while (::poll(&alarm, 1, -1) <= 0) continue;
    source.request_stop();
  }).detach();
  return source.get_token();
}

}  // namespace

std::stop_token interrupt_token() {
  static const std::stop_token token = watch_signals();
  return token;
}

void exit_at_interrupt() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { std::_Exit(3); });
}

bool interrupted() { return alarm_raised; }

void stop_printing_if_interrupted() {
  if (!interrupted()) return;
  static const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  if (std::chrono::steady_clock::now() > deadline) throw Interrupted();
}

int interrupt_descriptor() { return alarm_reader; }

}  // namespace cli
