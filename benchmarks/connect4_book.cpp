// Times `connect4 analyse` with a book, checks a book against the solver alone, and writes a book
// as a header.
#include <algorithm>
#include <chrono>
#include <gridwit/connect4/book_file.hpp>
#include <gridwit/connect4/books/7x6.hpp>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/core/random.hpp>
#include <iomanip>
#include <iostream>
#include <numeric>

#include "common/process.hpp"
#include "common/program.hpp"
#include "connect4/any_position.hpp"
#include "connect4/searches.hpp"

namespace {

namespace connect4 = gridwit::connect4;
using Milliseconds = std::chrono::duration<double, std::milli>;

struct Opening {
  four::AnyPosition position;
  std::string moves;
};

/// Plays any move that does not end the game, each as likely as the next.
Opening random_opening(const four::AnyGeometry& geometry, int plies, gridwit::Random& random) {
  four::AnyPosition position(geometry);
  std::vector<connect4::Column> moves;
  while (position.ply() < plies) {
    const auto legal = position.legal_moves();
    moves.push_back(legal[random.below(legal.size())]);
    position.play(moves.back());
    if (position.is_over()) {
      position = four::AnyPosition(geometry);
      moves.clear();
    }
  }
  return {position, moves.empty() ? "-" : connect4::to_moves(moves)};
}

gridwit::Random random_of(const cli::Arguments& arguments) {
  return gridwit::Random(arguments.integer<std::uint64_t>("--seed").value_or(1));
}

/// Prints a row of the table, for times that each come with their position.
void print_times(const std::string& label, std::vector<std::pair<double, std::string>> times) {
  std::ranges::sort(times);
  const double sum =
      std::accumulate(times.begin(), times.end(), 0.0,
                      [](double so_far, const auto& one) { return so_far + one.first; });
  std::cout << std::fixed << std::setprecision(1) << label << ": mean "
            << sum / static_cast<double>(times.size()) << " ms, 99th percentile "
            << times[times.size() * 99 / 100].first << ", worst " << times.back().first << " for "
            << times.back().second << std::endl;
}

cli::Exit time_command(const cli::Arguments& arguments) {
  const four::AnyGeometry geometry({7, 6});
  const int count = arguments.integer("--count", 1).value_or(100);
  const std::string program = arguments.text("--program").value_or("connect4 analyse");
  gridwit::Random random = random_of(arguments);
  std::vector<std::pair<double, std::string>> all;
  for (int ply = 0; ply <= 14; ++ply) {
    std::vector<std::pair<double, std::string>> times;
    while (std::ssize(times) < count) {
      const std::string moves = random_opening(geometry, ply, random).moves;
      std::vector<std::string> command;
      for (const std::string_view word : gridwit::words(program)) command.emplace_back(word);
      command.push_back(moves);
      const auto start = std::chrono::steady_clock::now();
      const cli::Ending ending = cli::run_process(command);
      times.emplace_back(Milliseconds(std::chrono::steady_clock::now() - start).count(), moves);
      if (ending.code != 0) throw std::runtime_error(program + " failed: " + ending.err);
    }
    print_times("ply " + std::to_string(ply), times);
    all.insert(all.end(), times.begin(), times.end());
  }
  print_times("all", all);
  return cli::Exit::done;
}

cli::Exit check_command(const cli::Arguments& arguments) {
  const auto path = arguments.text("--book");
  const connect4::Book book = path ? connect4::load_book(*path) : connect4::book_7x6();
  const four::AnyGeometry geometry(book.size(), book.line());
  const int count = arguments.integer("--count", 1).value_or(100);
  const int last = std::min(connect4::detail::deepest_ply_in(book), book.size().area() / 2);
  four::AnySolver solver({}, geometry);
  gridwit::Random random = random_of(arguments);
  int wrong = 0;
  for (int ply = arguments.integer("--from", 0).value_or(0); ply <= last; ++ply) {
    int checked = 0;
    for (int tries = 0; checked < count && tries / 1000 < count; ++tries) {
      const auto [position, moves] = random_opening(geometry, ply, random);
      const auto score = book.find(position);
      checked += score ? 1 : 0;
      if (score && *score != solver.solve(position)) {
        std::cout << "the book is wrong about " << moves << '\n';
        ++wrong;
      }
    }
    std::cout << "ply " << ply << ": " << checked << " checked" << std::endl;
  }
  return wrong == 0 ? cli::Exit::done : cli::Exit::no;
}

cli::Exit header_command(const cli::Arguments& arguments) {
  const connect4::Book book = connect4::load_book(arguments.only_operand());
  const std::string size = to_string(book.size());
  std::cout << "// The opening book for " << size
            << ", as benchmarks/connect4_book wrote it; see docs/connect4-books.md.\n"
               "#pragma once\n\n"
               "#include <gridwit/connect4/book.hpp>\n\n"
               "namespace gridwit::connect4 {\n"
               "namespace detail {\n\n"
               "// clang-format off\n"
               "inline constexpr Block blocks_"
            << size << "[]{\n";
  for (const auto& block : connect4::detail::contents_of(book).blocks) {
    std::cout << "{\"" << block.text() << "\"},\n";
  }
  std::cout << "};\n"
               "// clang-format on\n\n"
               "}  // namespace detail\n\n"
               "/// O(1): the book is read where it lies.\n"
               "[[nodiscard]] inline Book book_"
            << size << "() noexcept {\n"
            << "  return Book({{{" << book.size().width << ", " << book.size().height << "}, "
            << book.line() << "}, " << book.positions() << ", detail::blocks_" << size << "});\n"
            << "}\n\n"
               "}  // namespace gridwit::connect4\n";
  return cli::Exit::done;
}

}  // namespace

int main(int argc, char** argv) {
  const cli::Option count{"--count", "N", "Positions for each ply (100)"};
  const cli::Option seed{"--seed", "S", "Of the random play that reaches them (1)"};
  return cli::run_program(
      argc, argv,
      {.name = "connect4_book",
       .summary = "Measures and checks opening books.",
       .example = "connect4_book time",
       .commands = {
           {.name = "time",
            .summary = "Time a new process on random 7x6 positions of plies 0 to 14.",
            .options = {count, seed, {"--program", "COMMAND", "What to run (connect4 analyse)"}},
            .example = "connect4_book time --count 2 --program 'connect4 analyse --no-book'",
            .run = time_command},
           {.name = "check",
            .summary = "Solve a sample of a book without it. The exit code is 1 if they disagree.",
            .options = {count,
                        seed,
                        {"--book", "FILE", "The book (the shipped one)"},
                        {"--from", "PLY", "The first ply to check (0)"}},
            .example = "connect4_book check --from 6",
            .run = check_command},
           {.name = "header",
            .operands = "FILE",
            .summary = "Print a book as a header.",
            .example = "connect4_book header 7x6.book >include/gridwit/connect4/books/7x6.hpp",
            .run = header_command}}});
}
