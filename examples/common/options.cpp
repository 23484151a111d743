#include "common/options.hpp"

#include <algorithm>
#include <sstream>

namespace cli {
namespace {

bool is_option(std::string_view word) {
  if (word.size() < 2 || word[0] != '-') return false;
  const bool negative_number = (word[1] >= '0' && word[1] <= '9') || word[1] == '.';
  return !negative_number;
}

/// "a, b or c"
std::string alternatives(std::span<const std::string_view> names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
    list += names[i];
  }
  return list;
}

std::string command_names(const Command& program) {
  std::vector<std::string_view> names;
  names.reserve(program.commands.size());
  for (const Command& command : program.commands) names.push_back(command.name);
  return alternatives(names);
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

/// Writes `text` with its later lines indented.
void write_lines(std::ostream& out, std::string_view text, std::size_t indent) {
  for (const char c : text) {
    out << c;
    if (c == '\n') out << std::string(indent, ' ');
  }
  out << '\n';
}

void write_table(std::ostream& out, std::string_view title, std::span<const Option> rows) {
  const auto term = [](const Option& row) {
    return "  " + std::string(row.name) + (row.value.empty() ? "" : " ") + std::string(row.value);
  };
  std::size_t width = 0;
  for (const Option& row : rows) width = std::max(width, term(row).size() + 2);
  out << '\n' << title << ":\n";
  for (const Option& row : rows) {
    out << term(row) << std::string(width - term(row).size(), ' ');
    write_lines(out, row.help, width);
  }
}

}  // namespace

Arguments::Arguments(const Command& program, std::span<const std::string> words)
    : program_(&program), command_(&program) {
  bool options_ended = false;
  while (!words.empty()) {
    std::size_t used = 1;
    if (options_ended || !is_option(words.front())) {
      take_operand(words.front());
    } else if (words.front() == "--") {
      options_ended = true;
    } else {
      used = take_option(words);
    }
    if (has("--help") || has("--version")) return;
    words = words.subspan(used);
  }
  if (!command_->commands.empty()) throw UsageError("name a command: " + command_names(program));
}

void Arguments::take_operand(const std::string& word) {
  if (!command_->commands.empty()) {
    const auto named = std::ranges::find(command_->commands, word, &Command::name);
    if (named == command_->commands.end()) {
      throw UsageError("unknown command " + gridwit::quote(word) + "; use " +
                       command_names(*command_));
    }
    command_ = &*named;
  } else if (command_->operands.empty()) {
    throw UsageError("unexpected argument " + gridwit::quote(word));
  } else {
    operands_.push_back(word);
  }
}

std::size_t Arguments::take_option(std::span<const std::string> words) {
  const std::string& word = words.front();
  const std::size_t equals = word.find('=');
  const std::string name = word == "-h" ? "--help" : word.substr(0, equals);
  const auto options = known_options();
  const auto option = std::ranges::find(options, name, &Option::name);
  if (option == options.end()) throw UsageError("unknown option " + gridwit::quote(name));

  const bool is_flag = option->value.empty();
  if (equals != std::string::npos) {
    if (is_flag) throw UsageError(name + " takes no value");
    values_[name] = word.substr(equals + 1);
    return 1;
  }
  if (is_flag) {
    values_[name];
    return 1;
  }
  if (words.size() < 2 || words[1].starts_with("--")) {
    throw UsageError(name + " needs a value: " + name + " " + std::string(option->value));
  }
  values_[name] = words[1];
  return 2;
}

std::vector<Option> Arguments::known_options() const {
  std::vector<Option> options = command_->options;
  if (command_ != program_) {
    options.insert(options.end(), program_->options.begin(), program_->options.end());
  }
  options.push_back({"--help", "", "Print this text"});
  options.push_back({"--version", "", "Print the version"});
  return options;
}

const std::string& Arguments::only_operand() const {
  if (operands_.empty()) throw UsageError("missing " + std::string(command_->operands));
  if (operands_.size() > 1) throw UsageError("unexpected argument " + gridwit::quote(operands_[1]));
  return operands_.front();
}

void Arguments::require(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    if (!has(name)) throw UsageError(std::string(name) + " is required");
  }
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

std::optional<gridwit::Seconds> Arguments::seconds(std::string_view name) const {
  constexpr double longest = 1e9;  // Keeps a deadline within the clock's range.
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto value = gridwit::try_parse_real(*given, name);
  if (value && *value > 0 && *value <= longest) return gridwit::Seconds{*value};
  refuse(name, "a time in seconds above zero, such as 0.05");
}

std::optional<double> Arguments::real(std::string_view name, double low, double high) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto value = gridwit::try_parse_real(*given, name);
  if (value && *value >= low && *value <= high) return *value;
  std::ostringstream expected;
  expected << "a number from " << low << " to " << high;
  refuse(name, expected.str());
}

int Arguments::threads() const { return integer("--threads", 1, gridwit::max_threads).value_or(1); }

std::optional<std::string_view> Arguments::choice(
    std::string_view name, std::initializer_list<std::string_view> choices) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  for (const std::string_view candidate : choices) {
    if (gridwit::lower_case(candidate) == gridwit::lower_case(*given)) return candidate;
  }
  refuse(name, alternatives(choices));
}

void Arguments::refuse(std::string_view name, const std::string& expected) const {
  throw UsageError(std::string(name) + " must be " + expected + ", not " +
                   gridwit::quote(*text(name)));
}

std::string Arguments::help() const {
  std::ostringstream out;
  out << "Usage: " << program_->name;
  if (command_ != program_) out << ' ' << command_->name;
  if (!command_->commands.empty()) out << " COMMAND";
  out << " [OPTION...]";
  if (!command_->operands.empty()) out << ' ' << command_->operands;
  out << "\n\n" << command_->summary << '\n';

  std::vector<Option> commands;
  commands.reserve(command_->commands.size());
  for (const Command& command : command_->commands) {
    commands.push_back({command.name, "", first_line(command.summary)});
  }
  if (!commands.empty()) write_table(out, "Commands (each has its own --help)", commands);
  write_table(out, "Options", known_options());

  const auto example = command_->example.empty() ? program_->example : command_->example;
  if (!example.empty()) write_lines(out << "\nExample:\n  ", example, 2);
  return out.str();
}

}  // namespace cli
