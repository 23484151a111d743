// Times the questions that take more than a run of plain values, on one core: gaps, reseeding,
// looking ahead and wide generators. The exit code is 1 if an answer is wrong or a target missed.
#include <algorithm>
#include <concepts>
#include <cstdio>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg.hpp>
#include <gridwit/lcg/wide.hpp>
#include <vector>

#include "common/program.hpp"

namespace {

namespace lcg = gridwit::lcg;
namespace wide = lcg::wide;
using gridwit::Random;
using gridwit::Seconds;
using Stopwatch = gridwit::detail::Budget;

/// Prints how long `is_right` takes, and returns whether it was right and in time.
bool measure(const char* name, Seconds target, const std::predicate auto& is_right) {
  const Stopwatch watch;
  const bool right = is_right();
  const Seconds time = watch.elapsed();
  std::printf("%-44s %9.1f ms%s%s\n", name, time.count() * 1000, right ? "" : "; WRONG",
              time <= target ? "" : "; TARGET MISSED");
  std::fflush(stdout);
  return right && time <= target;
}

bool has_seed(const lcg::Found& found, lcg::Seed seed) {
  return std::ranges::any_of(found.solutions,
                             [&](const lcg::Solution& each) { return each.seed == seed; });
}

lcg::Seed java_seed(Random& random) { return lcg::java.modulus().reduce(random()); }

bool gaps(Random& random) {
  const lcg::Seed seed = java_seed(random);
  lcg::Stream stream = lcg::Stream::seeded(lcg::java, seed);
  lcg::Problem problem(lcg::java);
  for (int i = 0; i < 12; ++i) {
    problem.saw(lcg::bounded(1000), stream.next(lcg::bounded(1000))).skip(0, 3);
    stream.discard(random.below(4U));
  }
  return measure("12 of nextInt(1000), with gaps of 0 to 3", Seconds(1), [&] {
    const lcg::Found found = solve(problem);
    return found.complete() && has_seed(found, seed);
  });
}

/// Minecraft seeds each region from the world's seed, and draws where its structure stands.
bool places(Random& random) {
  const lcg::Seed seed = java_seed(random);
  lcg::ReseededProblem problem(lcg::java);
  for (int i = 0; i < 8; ++i) {
    const std::int64_t x = random.below(100) - 50, z = random.below(100) - 50;
    const lcg::Reseeding region{x * 341873128712 + z * 132897987541 + 14357617};
    lcg::Stream stream = lcg::Stream::seeded(lcg::java, region(seed));
    lcg::Problem& place = problem.reseed(region);
    place.saw(lcg::bounded(24), stream.next(lcg::bounded(24)));
    place.saw(lcg::bounded(24), stream.next(lcg::bounded(24)));
  }
  return measure("8 places with two nextInt(24) each", Seconds(2), [&] {
    const lcg::Found found = solve(problem);
    return found.complete() && has_seed(found, seed);
  });
}

bool slime_chunks(Random& random) {
  const lcg::Seed seed = java_seed(random);
  lcg::ReseededProblem problem(lcg::java);
  for (int chunks = 0; chunks < 18;) {
    const std::int64_t x = random.below(40) - 20, z = random.below(40) - 20;
    const lcg::Reseeding chunk{x * x * 4987142 + x * 5947611 + z * z * 4392871 + z * 389711,
                               987234911};
    if (lcg::Stream::seeded(lcg::java, chunk(seed)).next(lcg::bounded(10)) == 0) {
      problem.reseed(chunk).saw(lcg::bounded(10), 0);
      ++chunks;
    }
  }
  return measure("18 slime chunks", Seconds(30), [&] {
    const lcg::Found found = solve(problem);
    return found.complete() && has_seed(found, seed);
  });
}

bool booleans(Random& random) {
  const lcg::Seed seed = java_seed(random);
  lcg::Stream stream = lcg::Stream::seeded(lcg::java, seed);
  lcg::Problem problem(lcg::java);
  for (int i = 0; i < 96; ++i) {
    problem.saw(lcg::top(1), stream.next(lcg::top(1)));
  }
  return measure("96 of nextBoolean(), to the first state", Seconds(60), [&] {
    return has_seed(solve(problem, {.limits = {.time = Seconds(60)}, .stop_at_first = true}), seed);
  });
}

/// The steps until Java's dice show a run of sixes, as one would write it by hand.
std::uint64_t steps_to_sixes(std::uint64_t state, unsigned sixes) {
  for (std::uint64_t steps = 1, run = 0;; ++steps) {
    state = (state * 0x5'DEEC'E66D + 11) & 0xFFFF'FFFF'FFFF;
    const bool six = static_cast<std::uint32_t>(state >> 17U) % 6 == 5;
    run = (run + 1) * static_cast<std::uint64_t>(six);
    if (run == sixes) {
      return steps - sixes;
    }
  }
}

bool looking_ahead(Random& random) {
  constexpr unsigned sixes = 10;
  lcg::Problem problem(lcg::java);
  for (unsigned i = 0; i < sixes; ++i) {
    problem.saw(lcg::bounded(6), 5);
  }
  std::vector<lcg::State> starts(8);
  std::ranges::generate(starts, [&] { return java_seed(random); });
  const Stopwatch loop;
  std::uint64_t expected = 0;
  for (const lcg::State start : starts) {
    expected += steps_to_sixes(start, sixes);
  }
  const Seconds loop_time = loop.elapsed();
  std::printf("%-44s %9.1f ms for %.2g steps\n", "ten sixes in a row, by a plain loop",
              loop_time.count() * 1000, static_cast<double>(expected));
  return measure("the same, by when", loop_time / 10, [&] {
    std::uint64_t steps = 0;
    for (const lcg::State start : starts) {
      steps += when(problem, start).list.at(0).advances;
    }
    return steps == expected;
  });
}

bool wide_state(Random& random) {
  const wide::Generator generator =
      wide::parse_generator("0x2360ED051FC65DA44385DF649FCCF645,1,2^128");
  const wide::Integer state = wide::Integer(random()) << 64U | random();
  wide::Stream stream(generator, state);
  wide::Problem problem(generator);
  for (int i = 0; i < 8; ++i) {
    problem.saw(lcg::top(32), stream.next(lcg::top(32)));
  }
  return measure("128 bits from 8 top words", Seconds(0.05),
                 [&] { return solve(problem).states == std::vector{state}; });
}

bool unknown_constants(Random& random) {
  const wide::Recurrence rule(random() << 3U | 5, random() | 1, wide::Integer(1) << 48U);
  wide::Stream stream({rule}, random());
  std::vector<wide::Integer> values(40);
  std::ranges::generate(values, [&] { return stream.next(lcg::top(32)); });
  return measure("48-bit constants from 40 top words", Seconds(5), [&] {
    const auto fits = wide::find_constants(values, {.top_bits = 32}).fits;
    return !fits.empty() && fits[0].rule.multiplier() == rule.multiplier();
  });
}

cli::Exit run(const cli::Arguments& arguments) {
  Random random(arguments.integer<std::uint64_t>("--seed").value_or(1));
  bool passed = true;
  for (const auto question :
       {gaps, places, slime_chunks, booleans, looking_ahead, wide_state, unknown_constants}) {
    passed = question(random) && passed;
  }
  return passed ? cli::Exit::done : cli::Exit::no;
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(argc, argv,
                          {.name = "lcg_questions",
                           .summary = "Time gaps, reseeding, looking ahead and wide generators.",
                           .options = {{"--seed", "S", "Picks the hidden seeds (1)"}},
                           .example = "lcg_questions --seed 2",
                           .run = run});
}
