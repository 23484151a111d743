// Ctrl-C as a std::stop_token, so that a long job ends with its finished results kept.
#pragma once

#include <stdexcept>
#include <stop_token>

namespace cli {

/// Thrown by a wait for input that Ctrl-C cut short.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// From the first call on, Ctrl-C (or SIGTERM) requests this stop instead of ending the program.
/// A second Ctrl-C still ends it at once.
[[nodiscard]] std::stop_token interrupt_token();

/// For a job that has nothing to keep: from now on, Ctrl-C ends the program at once, with the
/// code 3.
void exit_at_interrupt();

/// Whether that stop has been requested.
[[nodiscard]] bool interrupted();

/// Call it between the lines of a long list. What was found before Ctrl-C gets a second to be
/// printed, and then this throws Interrupted.
void stop_printing_if_interrupted();

/// A descriptor for poll() that turns readable at Ctrl-C; -1 until `interrupt_token` is called.
[[nodiscard]] int interrupt_descriptor();

}  // namespace cli
