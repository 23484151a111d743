// The loop of the commands that answer one position after another.
#pragma once

#include <functional>
#include <string>

#include "connect4/input.hpp"
#include "connect4/settings.hpp"

namespace four {

struct Answer {
  std::string line;
  bool complete = true;
};

/// The position in the only operand, or without one the only position on stdin. Throws an
/// InputError.
[[nodiscard]] Entry only_entry(const cli::Arguments& arguments, const Settings& settings);

/// Prints the answer to each position in the operands or, without any, on stdin.
cli::Exit answer_each(const cli::Arguments& arguments, const Settings& settings,
                      const std::function<Answer(const Entry&)>& answer);

/// The score or, if the search was stopped, `LOWER..UPPER`.
[[nodiscard]] std::string score_text(connect4::Bounds bounds);

}  // namespace four
