// Times exact connect-four solvers side by side, and checks their scores.
//
// A solver is any command that reads `MOVES` lines and answers each with `MOVES SCORE NODES
// MICROSECONDS`, as `connect4 solve` does. The solvers take turns of some positions each: often
// enough that a change in the machine's speed falls on all alike, and seldom enough that caches
// stay warm.
#include <algorithm>
#include <deque>
#include <gridwit/core/text.hpp>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "common/files.hpp"
#include "common/process.hpp"
#include "common/program.hpp"

namespace {

using gridwit::InputError;
using gridwit::parse_integer;

constexpr gridwit::Seconds patience{24 * 3600};

class Contender {
 public:
  explicit Contender(const std::string& command) : name_(command), process_(split(command)) {}

  void solve(const std::string& moves, int expected) {
    process_.write(moves + "\n");
    const std::string line = process_.read_line(patience).value_or("");
    const std::vector<std::string_view> fields = gridwit::words(line);
    if (fields.size() != 4) {
      throw InputError(name_ + " answered " + gridwit::quote(line) + " for " + moves);
    }
    if (parse_integer<int>(fields[1], "the score") != expected) {
      std::cerr << name_ << ": " << moves << " is " << expected << ", not " << fields[1] << '\n';
      ++wrong_;
    }
    nodes_ += static_cast<double>(parse_integer<std::uint64_t>(fields[2], "the node count"));
    microseconds_ += static_cast<double>(parse_integer<std::uint64_t>(fields[3], "the time"));
  }

  /// Ends the process and prints its means over `count` positions. Says whether all were right.
  bool report(int count, const Contender& first) {
    const cli::Ending ending = process_.finish();
    std::cout << name_ << "\n  " << std::fixed << std::setprecision(0) << nodes_ / count
              << " nodes and " << std::setprecision(3) << microseconds_ / count / 1000
              << " ms a position, " << std::setprecision(2) << microseconds_ / first.microseconds_
              << " times the first; peak " << (ending.peak_bytes >> 20U) << " MiB; "
              << count - wrong_ << " of " << count << " right\n";
    return wrong_ == 0;
  }

 private:
  static std::vector<std::string> split(const std::string& command) {
    const std::vector<std::string_view> words = gridwit::words(command);
    if (words.empty()) {
      throw cli::UsageError("a solver's command is empty");
    }
    return {words.begin(), words.end()};
  }

  std::string name_;
  cli::Process process_;
  double nodes_ = 0;
  double microseconds_ = 0;
  int wrong_ = 0;
};

struct Case {
  std::string moves;
  int score;
};

std::vector<Case> read_set(const std::string& path, std::size_t limit) {
  cli::InputFile file(path);
  gridwit::LineReader reader(file);
  std::vector<Case> set;
  for (std::optional<std::string> line; set.size() < limit && (line = reader.next());) {
    const std::vector<std::string_view> fields = gridwit::words(*line);
    if (fields.size() == 2) {
      set.push_back({std::string(fields[0]), parse_integer<int>(fields[1], "the score")});
    } else if (!fields.empty()) {
      throw InputError("expected MOVES SCORE", {reader.line_number()});
    }
  }
  return set;
}

cli::Exit compare(const cli::Arguments& arguments) {
  arguments.require({"--set"});
  const std::size_t turn = arguments.integer<std::size_t>("--turn", 1, 1'000'000).value_or(100);
  const std::vector<Case> set = read_set(
      *arguments.text("--set"), arguments.integer<std::size_t>("--first", 1).value_or(SIZE_MAX));
  std::deque<Contender> contenders(arguments.operands().begin(), arguments.operands().end());
  if (set.empty() || contenders.empty()) {
    throw cli::UsageError("it takes at least one position and one solver");
  }
  for (std::size_t first = 0; first < set.size(); first += turn) {
    for (Contender& contender : contenders) {
      for (std::size_t i = first; i < std::min(first + turn, set.size()); ++i) {
        contender.solve(set[i].moves, set[i].score);
      }
    }
  }
  const auto count = static_cast<int>(set.size());
  bool right = true;
  for (Contender& contender : contenders) {
    right = contender.report(count, contenders.front()) && right;
  }
  return right ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "connect4_solver",
       .operands = "COMMAND...",
       .summary = "Times exact solvers side by side. Each COMMAND is split at its spaces.",
       .options = {{"--set", "FILE", "positions, as MOVES SCORE lines"},
                   {"--first", "N", "stop after N positions"},
                   {"--turn", "N", "positions a turn (100)"}},
       .example = "connect4_solver --set begin-hard.txt 'connect4 solve --no-book' connect4_plain",
       .run = compare});
}
