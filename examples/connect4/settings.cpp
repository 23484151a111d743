#include "connect4/settings.hpp"

#include <unistd.h>

#include <algorithm>

#include "common/interrupt.hpp"
#include "connect4/book.hpp"

namespace four {
namespace {

std::optional<connect4::Format> format_of(const cli::Arguments& arguments) {
  // In the order of `Format`.
  const std::initializer_list<std::string_view> names{"moves", "state",  "letters",
                                                      "grid",  "kaggle", "uci"};
  const auto name = arguments.choice("--format", names);
  if (!name) return std::nullopt;
  return static_cast<connect4::Format>(std::ranges::find(names, *name) - names.begin());
}

}  // namespace

// The system may promise more memory than it has, and kill the program when that is used.
std::size_t memory_of(const cli::Arguments& arguments, std::string_view option,
                      std::size_t by_default) {
  const std::size_t wanted = arguments.integer<std::size_t>(option, 1).value_or(by_default);
  const auto memory = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  if (wanted > memory >> 20U) {
    throw gridwit::InputError("a table of " + std::to_string(wanted) +
                              " MiB is too large to allocate: this machine has " +
                              std::to_string(memory >> 20U));
  }
  return wanted;
}

Settings::Settings(const cli::Arguments& arguments)
    : geometry(arguments.parse("--size", gridwit::parse_size).value_or(gridwit::Size{7, 6}),
               arguments.integer("--connect").value_or(4)),
      first_column{arguments.integer("--first-column", 0, 1).value_or(1)},
      format(format_of(arguments)),
      threads(arguments.threads()),
      table_mib(memory_of(arguments, "--table", 64)),
      limits{.time = arguments.seconds("--time"), .stop = cli::interrupt_token()},
      book(book_for(arguments, geometry)) {}

AnySolver solver_for(const Settings& settings, ProgressLine& progress) {
  AnySolver solver({.table_mib = settings.table_mib,
                    .threads = settings.threads,
                    .on_progress = progress.callback()},
                   settings.geometry);
  if (settings.book) solver.set_book(*settings.book);
  return solver;
}

AnyEngine engine_for(const cli::Arguments& arguments, Settings& settings) {
  const auto depth = arguments.integer("--depth", 1);
  if (!settings.limits.time && !depth) settings.limits.time = gridwit::Seconds{1};
  AnyEngine engine({.table_mib = settings.table_mib, .threads = settings.threads, .depth = depth},
                   settings.geometry);
  if (settings.book) engine.set_book(*settings.book);
  return engine;
}

}  // namespace four
