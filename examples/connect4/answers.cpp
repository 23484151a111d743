#include "connect4/answers.hpp"

#include <iostream>
#include <sstream>

#include "common/program.hpp"

namespace four {
namespace {

using cli::Exit;
using gridwit::InputError;

connect4::ReadOptions read_options(const Settings& settings) {
  return {.format = settings.format,
          .first_column = settings.first_column,
          .format_prefix = "--format ",
          .first_column_zero = "--first-column 0"};
}

/// An empty operand is the empty board. An error names a line only if the operand has several.
void read_operand(const std::string& operand, const Settings& settings, const TakeEntry& take) {
  std::istringstream input(gridwit::trim(operand).empty() ? "-" : operand);
  const bool one_line = operand.find('\n') == std::string::npos;
  read_entries(input, settings.geometry, read_options(settings), [&](const auto& entry) {
    take(!entry && one_line ? entry.error().on_line(0) : entry);
  });
}

}  // namespace

Entry only_entry(const cli::Arguments& arguments, const Settings& settings) {
  const bool on_stdin = arguments.operands().empty();
  const std::string source = on_stdin ? "stdin" : "the argument";
  std::optional<Entry> found;
  const auto take = [&](const gridwit::Expected<Entry>& entry) {
    if (entry && found) throw InputError(source + " holds more than one position");
    found = entry.value();
  };
  if (on_stdin) {
    read_entries(std::cin, settings.geometry, read_options(settings), take);
  } else {
    read_operand(arguments.only_operand(), settings, take);
  }
  if (!found) throw InputError(source + " holds no position");
  return *found;
}

Exit answer_each(const cli::Arguments& arguments, const Settings& settings,
                 const std::function<Answer(const Entry&)>& answer) {
  bool all_read = true;
  bool all_complete = true;
  std::string place;
  const auto take = [&](const gridwit::Expected<Entry>& entry) {
    if (!entry) {
      cli::report(place + entry.error().what());
      all_read = false;
      return;
    }
    const auto [line, complete] = answer(*entry);
    std::cout << line << std::endl;
    all_complete = all_complete && complete;
    if (cli::interrupted()) throw cli::Interrupted();
  };

  for (int number = 0; const std::string& operand : arguments.operands()) {
    place = "argument " + std::to_string(++number) + ": ";
    read_operand(operand, settings, take);
  }
  if (arguments.operands().empty()) {
    read_entries(std::cin, settings.geometry, read_options(settings), take);
  }
  if (!all_read) return Exit::bad_input;
  return all_complete ? Exit::done : Exit::stopped;
}

std::string score_text(connect4::Bounds bounds) {
  return std::to_string(bounds.lower) + (bounds.exact() ? "" : ".." + std::to_string(bounds.upper));
}

}  // namespace four
