// Times lcg::solve on one core, beside a loop over the seeds and a peer that the user gives.
// The exit code is 1 if a target is missed.
#include <algorithm>
#include <cstdio>
#include <gridwit/core/random.hpp>
#include <gridwit/core/text.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/solve.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/process.hpp"
#include "common/program.hpp"
#include "reference/lcg.hpp"

namespace {

namespace lcg = gridwit::lcg;
using gridwit::Seconds;
using Stopwatch = gridwit::detail::Budget;

enum class Target { none, in_time, hundred_times_peer, thousand_times_loop };

struct Case {
  std::string name;
  lcg::Generator generator;
  lcg::Draw draw;
  int values;
  Target target;
  Seconds time{1};
};

const std::vector<Case> cases{
    {"A", lcg::minstd, lcg::mod(480), 6, Target::thousand_times_loop},
    {"B", lcg::java, lcg::bounded(16), 20, Target::hundred_times_peer},
    {"C", lcg::mmix, lcg::top(8), 12, Target::hundred_times_peer},
    {"D", lcg::java, lcg::bounded(100), 10, Target::hundred_times_peer},
    {"E", lcg::java, lcg::bounded(16), 10, Target::hundred_times_peer},
    {"odd1001", lcg::java, lcg::bounded(1001), 6, Target::in_time},
    {"odd101", lcg::java, lcg::bounded(101), 8, Target::in_time},
    {"odd13", lcg::java, lcg::bounded(13), 20, Target::in_time},
    {"odd7", lcg::java, lcg::bounded(7), 30, Target::in_time},
    {"odd5", lcg::java, lcg::bounded(5), 40, Target::in_time, Seconds(0.5)},
    {"odd3", lcg::java, lcg::bounded(3), 64, Target::in_time, Seconds(20)},
    {"mmix-top", lcg::mmix, lcg::top(2), 100, Target::in_time, Seconds(5)},
    {"low-bit", lcg::minstd, lcg::mod(2), 40, Target::in_time},
    {"top-bit", lcg::minstd, lcg::top(1), 40, Target::in_time},
    {"dice", lcg::java, lcg::bounded(6), 30, Target::none},
    {"two-bits", lcg::java, lcg::bounded(4), 40, Target::none}};

struct Timed {
  std::vector<lcg::State> states;
  Seconds time{};
};

std::vector<std::uint64_t> values_of(const Case& each, lcg::State state) {
  lcg::Stream stream(each.generator, state);
  std::vector<std::uint64_t> values(static_cast<std::size_t>(each.values));
  for (std::uint64_t& value : values) {
    value = stream.next(each.draw).as<std::uint64_t>();
  }
  return values;
}

/// The median of as many runs as fit in a fifth of a second, each from the values to the answer.
Timed time_solve(const Case& each, const std::vector<std::uint64_t>& values, lcg::Found& found) {
  std::vector<Seconds> times;
  for (const Stopwatch all; all.elapsed() < Seconds(0.2);) {
    const Stopwatch one;
    lcg::Problem problem(each.generator);
    for (const std::uint64_t value : values) {
      problem.saw(each.draw, value);
    }
    found = solve(problem);
    times.push_back(one.elapsed());
  }
  std::sort(times.begin(), times.end());
  Timed timed{{}, times[times.size() / 2]};
  for (const lcg::Solution& solution : found.solutions) {
    timed.states.push_back(solution.state);
  }
  return timed;
}

Timed time_loop(const std::vector<std::uint64_t>& values) {
  const Stopwatch watch;
  return {reference::minstd_seeds<480>(values, lcg::minstd.modulus().max()), watch.elapsed()};
}

Timed time_peer(std::vector<std::string> command, const Case& each,
                const std::vector<std::uint64_t>& values) {
  command.insert(command.end(), {std::string(each.generator.name), to_string(each.draw)});
  for (const std::uint64_t value : values) {
    command.push_back(std::to_string(value));
  }
  const Stopwatch watch;
  const cli::Ending ending = cli::run_process(command, {}, Seconds(600));
  Timed timed{{}, watch.elapsed()};
  if (ending.code != 0) {
    throw std::runtime_error("the peer failed: " + ending.err);
  }
  for (const std::string_view line : gridwit::words(ending.out, "\r\n")) {
    if (constexpr std::string_view label = "seconds "; line.starts_with(label)) {
      timed.time = Seconds(std::stod(std::string(line.substr(label.size()))));
    } else {
      timed.states.push_back(gridwit::parse_integer<lcg::State>(line, "the peer's state"));
    }
  }
  std::sort(timed.states.begin(), timed.states.end());
  return timed;
}

/// Prints a line for the case, and returns whether its answer is right and its target met.
bool measure(const Case& each, lcg::State truth, const std::vector<std::string>& peer) {
  const std::vector<std::uint64_t> values = values_of(each, truth);
  lcg::Found found;
  const Timed ours = time_solve(each, values, found);
  std::printf("%-8s %-6s %2d of %-8s %-8s %4zu states %9.3f ms", each.name.c_str(),
              std::string(each.generator.name).c_str(), each.values, to_string(each.draw).c_str(),
              std::string(name_of(found.method)).c_str(), ours.states.size(),
              ours.time.count() * 1000);
  bool right =
      found.complete() && std::binary_search(ours.states.begin(), ours.states.end(), truth);
  bool met = each.target != Target::in_time || ours.time <= each.time;
  const bool by_loop = each.target == Target::thousand_times_loop;
  if (by_loop || (each.target == Target::hundred_times_peer && !peer.empty())) {
    const Timed theirs = by_loop ? time_loop(values) : time_peer(peer, each, values);
    const double ratio = theirs.time / ours.time;
    std::printf("; %s %.2f s, %.0f times as long", by_loop ? "loop" : "peer", theirs.time.count(),
                ratio);
    right = right && theirs.states == ours.states;
    met = ratio >= (by_loop ? 1000 : 100);
  }
  std::printf("%s%s\n", right ? "" : "; ANSWERS DIFFER", met ? "" : "; TARGET MISSED");
  std::fflush(stdout);
  return right && met;
}

cli::Exit run(const cli::Arguments& arguments) {
  const auto only = arguments.text("--only");
  gridwit::Random random(arguments.integer<std::uint64_t>("--seed").value_or(1));
  int measured = 0;
  bool passed = true;
  for (const Case& each : cases) {
    const lcg::State truth = each.generator.modulus().reduce(random());
    if (!only || each.name.starts_with(*only)) {
      passed = measure(each, truth, arguments.operands()) && passed;
      ++measured;
    }
  }
  if (measured == 0) {
    throw cli::UsageError("no case starts with " + gridwit::quote(*only));
  }
  return passed ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv,
      {.name = "lcg_solve",
       .operands = "[-- PEER...]",
       .summary =
           "Time the LCG solver. A peer is run as PEER GENERATOR DRAW VALUE... and prints a "
           "state a line. A line 'seconds T' gives its own time, in place of the whole run's.",
       .options = {{"--only", "NAME", "Only the cases whose names start so"},
                   {"--seed", "S", "Picks the hidden states (1)"}},
       .example = "lcg_solve -- java -cp classes Peer",
       .run = run});
}
