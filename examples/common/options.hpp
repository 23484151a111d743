// A program's command line, described as data: the same table drives parsing and --help.
#pragma once

#include <concepts>
#include <functional>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/text.hpp>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cli {

/// The exit codes that all the programs share.
enum class Exit {
  done = 0,
  no = 1,         ///< A clean "no": a lost game, no such seed.
  bad_input = 2,  ///< Bad usage, input or reply.
  stopped = 3,    ///< Stopped at a limit or by Ctrl-C, so the answer may be incomplete.
};

/// A command line that cannot be obeyed. The report of it points to --help.
class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

struct Option {
  std::string_view name;   ///< With its dashes: "--size".
  std::string_view value;  ///< What --help calls its value: "WxH". Empty for a flag.
  std::string_view help;
};

class Arguments;

/// A program, or one of its subcommands. It has either `run` or `commands`.
struct Command {
  std::string_view name{};
  std::string_view operands{};  ///< For --help: "FILE", "[POSITION...]". If empty, it takes none.
  std::string_view summary{};
  std::vector<Option> options{};  ///< A program's options are shared by all its subcommands.
  std::string_view example{};
  std::function<Exit(const Arguments&)> run{};
  std::vector<Command> commands{};
};

/// A parsed command line. Each typed getter returns nothing if the option was not given, and throws
/// a UsageError that names the option if its value is bad.
class Arguments {
 public:
  /// Takes `--name value` and `--name=value` anywhere; of a repeated option the last counts. `-`,
  /// negative numbers and all after `--` are operands. `program` must outlive the result.
  Arguments(const Command& program, std::span<const std::string> words);

  /// The subcommand that was named, or else the program.
  [[nodiscard]] const Command& command() const { return *command_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  /// The operand of a command that takes exactly one.
  [[nodiscard]] const std::string& only_operand() const;

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  /// Throws unless all of these options were given.
  void require(std::initializer_list<std::string_view> names) const;

  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// A time above zero, such as `0.05`.
  [[nodiscard]] std::optional<gridwit::Seconds> seconds(std::string_view name) const;
  [[nodiscard]] std::optional<double> real(std::string_view name, double low, double high) const;
  /// The value of `--threads`, in the range that the library takes; 1 if it was not given.
  [[nodiscard]] int threads() const;
  /// One of `choices`, in any case; the result is spelled as in `choices`.
  [[nodiscard]] std::optional<std::string_view> choice(
      std::string_view name, std::initializer_list<std::string_view> choices) const;

  template <std::integral T = int>
  [[nodiscard]] std::optional<T> integer(
      std::string_view name, std::type_identity_t<T> low = std::numeric_limits<T>::min(),
      std::type_identity_t<T> high = std::numeric_limits<T>::max()) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    try {
      return gridwit::parse_integer<T>(*given, name, low, high);
    } catch (const gridwit::InputError& error) {
      throw UsageError(error.what());
    }
  }

  /// The value as read by `parser`, whose std::invalid_argument gains the option's name.
  template <std::invocable<std::string_view> Parser>
  [[nodiscard]] auto parse(std::string_view name, Parser parser) const
      -> std::optional<std::invoke_result_t<Parser, std::string_view>> {
    const auto given = text(name);
    if (!given) return std::nullopt;
    try {
      return parser(std::string_view{*given});
    } catch (const std::invalid_argument& error) {
      throw UsageError(std::string(name) + ": " + error.what());
    }
  }

  /// The text of --help for the command.
  [[nodiscard]] std::string help() const;

 private:
  [[nodiscard]] std::vector<Option> known_options() const;
  void take_operand(const std::string& word);
  /// Takes the option at the front of `words`, and returns how many words that used.
  std::size_t take_option(std::span<const std::string> words);
  [[noreturn]] void refuse(std::string_view name, const std::string& expected) const;

  const Command* program_;
  const Command* command_;
  std::map<std::string, std::string, std::less<>> values_;
  std::vector<std::string> operands_;
};

}  // namespace cli
