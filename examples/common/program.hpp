// What every `main` does: parse the command line, run the command, turn failures into exit codes.
#pragma once

#include <string_view>

#include "common/interrupt.hpp"
#include "common/options.hpp"

namespace cli {

/// Runs `program`, answers --help and --version, and returns the exit code for `main`.
///
/// An exception is reported on stderr with exit code 2, and Interrupted with 3. A failed write to
/// std::cout throws, so a command needs no checks of its own: a full disk is reported, and a closed
/// pipe ends the program quietly. Reading std::cin throws as a ReadBuffer does.
int run_program(int argc, const char* const* argv, const Command& program);

/// Writes "PROGRAM: message" on stderr, for a problem that does not end the program. Control
/// characters in the message, which may quote any input, are shown as escapes.
void report(std::string_view message);

}  // namespace cli
