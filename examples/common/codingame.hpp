// What every CodinGame bot does, whatever its game: it reads the judge's lines, keeps the turn's
// time, answers, and reports a failure. This is a header alone, so that it goes into the bundles.
#pragma once

#include <chrono>
#include <exception>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/text.hpp>
#include <iostream>
#include <optional>
#include <string>
#include <utility>

namespace codingame {

/// The judge's lines, without blank lines and spare spaces. Anything out of place throws an
/// `InputError` that names its line, and calls what was expected `what`.
class Judge {
 public:
  explicit Judge(std::istream& input) : lines_(input, /*max_length=*/1000) {}

  /// Waits for the first line of a turn, which is left to be read, and says whether there is one.
  [[nodiscard]] bool await_turn() {
    first_line_ = lines_.next_nonblank();
    turn_start_ = Clock::now();
    return first_line_.has_value();
  }

  /// The time since the turn's first line came.
  [[nodiscard]] gridwit::Seconds elapsed() const { return Clock::now() - turn_start_; }

  std::string read_line(const std::string& what) {
    const auto line = first_line_ ? std::exchange(first_line_, {}) : lines_.next_nonblank();
    if (!line) {
      throw gridwit::InputError("the input ended before " + what);
    }
    return std::string(gridwit::trim(*line));
  }

  /// A line that can hold only one number.
  void expect(const std::string& what, int value) {
    if (const std::string line = read_line(what); line != std::to_string(value)) {
      reject(what + " must be " + std::to_string(value) + ", not " + gridwit::quote(line));
    }
  }

  /// A line that holds one whole number.
  int read_number(const std::string& what, int low, int high) {
    return number(read_line(what), what, low, high);
  }

  /// The whole number in `text`, which is a part of the last line.
  [[nodiscard]] int number(std::string_view text, const std::string& what, int low,
                           int high) const {
    const auto value = gridwit::try_parse_integer(text, what, low, high);
    if (!value) {
      reject(value.error().what());
    }
    return *value;
  }

  /// Blames the last line.
  [[noreturn]] void reject(const std::string& cause) const {
    throw gridwit::InputError(cause, {lines_.line_number()});
  }

 private:
  using Clock = std::chrono::steady_clock;

  gridwit::LineReader lines_;
  std::optional<std::string> first_line_;
  Clock::time_point turn_start_;
};

inline void answer(const std::string& action) {
  if (!(std::cout << action << std::endl)) {
    throw std::runtime_error("the answer could not be written");
  }
}

/// Lets `play` talk to the judge on stdin, and returns the exit code: 2 after an error, which goes
/// to stderr under the bot's `name`.
inline int run_bot(const char* name, void (*play)(Judge&)) {
  std::ios::sync_with_stdio(false);
  try {
    Judge judge(std::cin);
    play(judge);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return 2;
  }
}

}  // namespace codingame
