#include "connect4/answers.hpp"

#include <iostream>

#include "common/program.hpp"

namespace four {

using cli::Exit;

Exit answer_each(const cli::Arguments& arguments, const Settings& settings,
                 const std::function<Answer(const Entry&)>& answer) {
  bool all_read = true;
  bool all_complete = true;
  const auto take = [&](std::string_view text, const std::string& place) {
    std::optional<Entry> entry;
    try {
      entry = read_entry(text, settings.geometry, settings.first_column);
    } catch (const gridwit::InputError& error) {
      cli::report(place + ": " + error.what());
      all_read = false;
    }
    if (!entry) return;
    const auto [line, complete] = answer(*entry);
    std::cout << line << std::endl;
    all_complete = all_complete && complete;
    if (cli::interrupted()) throw cli::Interrupted();
  };

  for (int number = 0; const std::string& operand : arguments.operands()) {
    take(operand.empty() ? "-" : operand, "argument " + std::to_string(++number));
  }
  if (arguments.operands().empty()) {
    gridwit::LineReader reader(std::cin);
    while (const auto line = reader.next()) {
      take(*line, "line " + std::to_string(reader.line_number()));
    }
  }
  if (!all_read) return Exit::bad_input;
  return all_complete ? Exit::done : Exit::stopped;
}

std::string score_text(connect4::Bounds bounds) {
  return std::to_string(bounds.lower) + (bounds.exact() ? "" : ".." + std::to_string(bounds.upper));
}

}  // namespace four
