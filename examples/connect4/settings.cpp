#include "connect4/settings.hpp"

#include <unistd.h>

#include <algorithm>

#include "common/interrupt.hpp"

namespace four {
namespace {

/// The system may promise more memory than it has, and kill the program when that is used.
std::size_t table_of(const cli::Arguments& arguments) {
  const std::size_t wanted = arguments.integer<std::size_t>("--table", 1).value_or(64);
  const auto memory = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  if (wanted > memory >> 20U) {
    throw gridwit::InputError("a table of " + std::to_string(wanted) +
                              " MiB is too large to allocate: this machine has " +
                              std::to_string(memory >> 20U));
  }
  return wanted;
}

std::optional<connect4::Format> format_of(const cli::Arguments& arguments) {
  // In the order of `Format`.
  const std::initializer_list<std::string_view> names{"moves", "state",  "letters",
                                                      "grid",  "kaggle", "uci"};
  const auto name = arguments.choice("--format", names);
  if (!name) return std::nullopt;
  return static_cast<connect4::Format>(std::ranges::find(names, *name) - names.begin());
}

}  // namespace

Settings::Settings(const cli::Arguments& arguments)
    : geometry(arguments.parse("--size", gridwit::parse_size).value_or(gridwit::Size{7, 6}),
               arguments.integer("--connect").value_or(4)),
      first_column{arguments.integer("--first-column", 0, 1).value_or(1)},
      format(format_of(arguments)),
      threads(arguments.threads()),
      table_mib(table_of(arguments)),
      limits{.time = arguments.seconds("--time"), .stop = cli::interrupt_token()} {}

AnySolver solver_for(const Settings& settings, ProgressLine& progress) {
  return {{.table_mib = settings.table_mib,
           .threads = settings.threads,
           .on_progress = progress.callback()},
          settings.geometry};
}

AnyEngine engine_for(const cli::Arguments& arguments, Settings& settings) {
  const auto depth = arguments.integer("--depth", 1);
  if (!settings.limits.time && !depth) settings.limits.time = gridwit::Seconds{1};
  return {{.table_mib = settings.table_mib, .threads = settings.threads, .depth = depth},
          settings.geometry};
}

}  // namespace four
