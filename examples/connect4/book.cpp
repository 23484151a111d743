#include "connect4/book.hpp"

#include <gridwit/connect4/book_builder.hpp>
#include <gridwit/connect4/books/7x6.hpp>
#include <iostream>
#include <tuple>

#include "common/program.hpp"
#include "common/terminal.hpp"
#include "connect4/settings.hpp"

namespace four {
namespace {

std::pair<int, int> parse_part(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw gridwit::InputError("expected I/N, such as 2/8, not " + gridwit::quote(text));
  }
  const int parts = gridwit::parse_integer<int>(text.substr(slash + 1), "N", 1);
  return {gridwit::parse_integer<int>(text.substr(0, slash), "I", 1, parts), parts};
}

connect4::BuiltBook build(const cli::Arguments& arguments) {
  arguments.require({"--plies"});
  const std::string& path = arguments.only_operand();
  const Settings settings(arguments);
  cli::ProgressBar bar("solving");
  const auto show = [&](const gridwit::Progress& progress) {
    const std::uint64_t total = std::max<std::uint64_t>(progress.total.value_or(0), 1);
    bar.update(static_cast<double>(progress.done) / static_cast<double>(total),
               std::to_string(progress.done) + " of " + std::to_string(total) + " positions");
  };
  connect4::BookOptions options{.limits = settings.limits, .on_progress = show};
  options.plies = *arguments.integer("--plies", 0);
  options.deeper = arguments.integer<std::size_t>("--deeper").value_or(0);
  std::tie(options.part, options.parts) =
      arguments.parse("--part", parse_part).value_or(std::pair(1, 1));
  options.archive_mib = memory_of(arguments, "--archive", options.archive_mib);

  // A new book owes nothing to the shipped one.
  AnySolver solver({.table_mib = settings.table_mib, .threads = settings.threads},
                   settings.geometry);
  if (arguments.has("--book")) solver.set_book(*settings.book);
  return build_book(path, settings.geometry, solver, options);
}

connect4::BuiltBook merge(const cli::Arguments& arguments) {
  for (const std::string option : {"--plies", "--deeper", "--part"}) {
    if (arguments.has(option)) throw cli::UsageError("--merge cannot go with " + option);
  }
  const std::vector<std::string>& files = arguments.operands();
  if (files.size() < 2) throw cli::UsageError("--merge needs OUT and the files to join");
  // The first part says which game it is, as far as the options do not.
  const connect4::Book first = connect4::load_book(files[1]);
  const AnyGeometry geometry(arguments.parse("--size", gridwit::parse_size).value_or(first.size()),
                             arguments.integer("--connect").value_or(first.line()));
  return merge_books(files[0], geometry, {files.begin() + 1, files.end()});
}

}  // namespace

std::optional<connect4::Book> book_for(const cli::Arguments& arguments,
                                       const AnyGeometry& geometry) {
  if (const auto path = arguments.text("--book")) {
    if (arguments.has("--no-book")) throw cli::UsageError("--book cannot go with --no-book");
    return load_book(*path, geometry);
  }
  // Who limits the engine's depth wants it to see no further.
  if (arguments.has("--no-book") || arguments.has("--depth")) return std::nullopt;
  connect4::Book shipped = connect4::book_7x6();
  if (shipped.size() != size_of(geometry) || shipped.line() != geometry.line) return std::nullopt;
  return shipped;
}

cli::Exit book_command(const cli::Arguments& arguments) {
  const auto [book, plies, complete] =
      arguments.has("--merge") ? merge(arguments) : build(arguments);
  std::cout << "positions=" << book.positions()
            << " plies=" << (plies < 0 ? "none" : std::to_string(plies)) << '\n';
  if (complete) return cli::Exit::done;
  cli::report("stopped before the book was finished; the same command resumes");
  return cli::Exit::stopped;
}

}  // namespace four
