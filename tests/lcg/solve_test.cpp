#include <doctest/doctest.h>

#include <array>
#include <map>
#include <stdexcept>

#include "lcg/random_problems.hpp"
#include "reference/lcg.hpp"

using namespace lcg_test;
using namespace std::chrono_literals;
using lcg::Coverage;
using lcg::Method;
using lcg::State;

namespace {

constexpr std::array methods{Method::algebra, Method::stepping, Method::lifting, Method::scan,
                             Method::lattice};

/// Solves by each method, and counts the methods that were used.
void check_every_method(const Scenario& scenario, Random& random, std::map<Method, int>& used) {
  const std::vector<State> all = scenario.brute_force();
  for (const Method method : methods) {
    const std::size_t most = random.below(4) == 0 ? 1 + random.below(40U) : 100'000;
    const lcg::Found found = solve(scenario.problem(), {.max_solutions = most, .method = method});
    std::vector<State> least = all;
    least.resize(std::min(most, all.size()));
    REQUIRE(states_of(found) == least);
    REQUIRE(found.coverage == (all.size() > most ? Coverage::too_many : Coverage::complete));
    ++used[found.method];
  }
}

}  // namespace

TEST_CASE("every method matches brute force on small generators of every shape") {
  std::map<Method, int> used;
  for (std::uint64_t round = 0; round < 400; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator generator = random_generator(random, round % 40 == 0 ? 17 : 12);
    const auto seeds = round % 4 == 1 ? std::optional(1 + random.below(3000U)) : std::nullopt;
    const lcg::Seed seed = random();
    const int values = random.below(12);
    check_every_method(random_scenario(generator, seed, seeds, values, random), random, used);
  }
  for (const Method method : methods) {
    CHECK_MESSAGE(used[method] > 100, name_of(method));
  }
}

TEST_CASE("every method matches brute force on a range of each preset's seeds") {
  std::map<Method, int> used;
  for (std::uint64_t round = 0; round < 130; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator& preset = lcg::presets.at(round % lcg::presets.size());
    const lcg::Seed seed = round % 3 == 0 ? preset.seed_period().max() : random() >> (round % 64);
    const int values = random.below(8);
    check_every_method(random_scenario(preset, seed, 4000, values, random), random, used);
  }
}

TEST_CASE("large generators of every shape give up the true state, and only states that fit") {
  int finished = 0;
  for (std::uint64_t round = 0; round < 120; ++round) {
    CAPTURE(round);
    Random random(round);
    const lcg::Generator generator = random_generator(random, 64);
    const lcg::Seed seed = random();
    const Scenario scenario = random_scenario(generator, seed, std::nullopt, 24, random);
    const lcg::Found found =
        solve(scenario.problem(), {.max_solutions = 50, .limits = {.work = 20'000}});
    for (const State state : states_of(found)) {
      REQUIRE(scenario.draws_from(state));
    }
    if (found.coverage != Coverage::stopped) {
      const State truth = generator.state_of(seed);
      REQUIRE((lists(found, truth) || (!found.complete() && states_of(found).back() < truth)));
      ++finished;
    }
  }
  CHECK(finished > 90);
}

TEST_CASE("lattices and sieves agree over a whole period, on every kernel") {
  for (const lcg::Draw draw : {lcg::mod(11), lcg::top(3)}) {
    const lcg::Problem problem = seen(lcg::minstd, some_state(lcg::minstd), draw, 7);
    const lcg::Found stepped = solve(problem, {.method = Method::stepping});
    CHECK(stepped.method == Method::stepping);
    CHECK(stepped.solutions.size() > 50);
    for (const gridwit::Kernel kernel : gridwit::supported_kernels()) {
      CHECK(solve(problem, {.method = Method::lattice, .kernel = kernel}).solutions ==
            stepped.solutions);
    }
  }
}

TEST_CASE("every kernel's scan finds what a loop over the seeds does") {
  const std::vector<std::uint64_t> bits{1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 0, 1};
  lcg::Problem problem(lcg::minstd);
  for (const std::uint64_t bit : bits) {
    problem.saw(lcg::mod(2), bit);
  }
  problem.seeded_from({1, 1'000'000});
  const auto seeds = reference::minstd_seeds<2>(bits, 1'000'000);
  for (const gridwit::Kernel kernel : gridwit::supported_kernels()) {
    const lcg::Found found = solve(problem, {.method = Method::scan, .kernel = kernel});
    CHECK(states_of(found) == seeds);
    CHECK(found.work < 50'000);
  }
}

TEST_CASE("everyday problems are solved whole, in little work, by a fitting method") {
  const auto check = [](const lcg::Generator& generator, lcg::Draw draw, int values,
                        std::size_t states, Method method) {
    INFO(generator.name, ' ', to_string(draw));
    const lcg::Found found =
        solve(seen(generator, some_state(generator), draw, values), {.limits = {.work = 400'000}});
    CHECK(found.complete());
    CHECK(lists(found, some_state(generator)));
    CHECK(found.solutions.size() == states);
    CHECK(found.method == method);
  };
  check(lcg::mmix, lcg::raw, 1, 1, Method::algebra);
  check(lcg::minstd, lcg::mod(480), 6, 1, Method::lattice);
  check(lcg::java, lcg::bounded(16), 20, 1, Method::lattice);
  check(lcg::mmix, lcg::top(8), 12, 1, Method::lattice);
  check(lcg::java, lcg::bounded(100), 10, 1, Method::lifting);
  check(lcg::java, lcg::bounded(16), 10, 253, Method::lattice);
  check(lcg::java, lcg::bounded(37), 12, 1, Method::lifting);
  check(lcg::java, lcg::real, 1, 1, Method::lattice);
  check(lcg::java, lcg::java_long, 1, 1, Method::lattice);
  check(lcg::drand48, lcg::bounded(6), 30, 1, Method::lattice);
  check(lcg::msvc, lcg::mod(52), 8, 2, Method::lifting);
  check({.recurrence = {1234567, 89, lcg::Modulus(1'000'000'000'000)}}, lcg::mod(3000), 28, 1,
        Method::lifting);
}

// The bounds are a quarter above what the searches take, as rounding differs between processors.
TEST_CASE("reduction and pruning keep the work of hard lattices low") {
  const auto work = [](const lcg::Generator& generator, lcg::Draw draw, int values) {
    return solve(seen(generator, some_state(generator), draw, values)).work;
  };
  CHECK(work(lcg::java, lcg::bounded(4), 40) < 430'000);
  CHECK(work(lcg::java, lcg::bounded(6), 30) < 106'000);
  CHECK(work(lcg::mmix, lcg::top(3), 30) < 55'000);
}

TEST_CASE("one nextLong gives the state, whatever the sign of its lower half") {
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const State state = lcg::java.modulus().reduce(random());
    CHECK(states_of(solve(seen(lcg::java, state, lcg::java_long, 1))) == std::vector{state});
  }
}

TEST_CASE("no state is lost between the intervals of a search for the least") {
  lcg::Problem problem({.recurrence = {5, 1, lcg::Modulus(1 << 16)}});
  problem.where([](const lcg::Stream& stream) { return stream.state() % 3 == 0; });
  std::vector<State> least;
  for (std::size_t most = 1; most < 200; ++most) {
    least.push_back(3 * least.size());
    REQUIRE(states_of(solve(problem, {.max_solutions = most})) == least);
  }
}

TEST_CASE("ten of nextInt(100) give the seed and the next value") {
  lcg::Problem problem(lcg::java);
  for (int value : {30, 63, 48, 84, 70, 25, 5, 18, 19, 93}) {
    problem.saw(lcg::bounded(100), value);
  }
  const auto [state, seed] = lcg::solve(problem).solutions.at(0);
  CHECK(seed == 42);
  CHECK(problem.after(state).next(lcg::bounded(100)) == 82);
}

TEST_CASE("a choice among far-apart values is as quick as its parts") {
  lcg::Problem problem(lcg::java);
  lcg::Stream stream(lcg::java, some_state(lcg::java));
  for (int i = 0; i < 3; ++i) {
    problem.saw(lcg::raw, lcg::one_of({stream.next(), 2'000'000'000, -2'000'000'000, 5}));
  }
  const lcg::Found found = solve(problem, {.limits = {.work = 400'000}});
  CHECK(found.complete());
  CHECK(states_of(found) == std::vector{some_state(lcg::java)});
}

TEST_CASE("a multiplier with no inverse gives every predecessor") {
  const lcg::Generator even{.recurrence = {12, 5, lcg::Modulus::power_of_two(64)}};
  const State state = 1234567;
  CHECK(
      states_of(solve(seen(even, state, lcg::raw, 3))) ==
      std::vector<State>{state, state + (1ULL << 62), state + (2ULL << 62), state + (3ULL << 62)});
}

TEST_CASE("a predicate is the last filter") {
  lcg::Problem problem = seen(lcg::minstd, 5253, lcg::mod(480), 2);
  const auto all = states_of(solve(problem));
  problem.where([](lcg::Stream stream) { return stream.next().as<int>() % 7 == 0; });
  std::vector<State> kept;
  std::copy_if(all.begin(), all.end(), std::back_inserter(kept),
               [](State state) { return lcg::minstd.recurrence(state) % 7 == 0; });
  CHECK(kept.size() > 1000);
  CHECK(states_of(solve(problem)) == kept);
}

TEST_CASE("no state, too many and stopped are three answers") {
  const lcg::Found none = solve(lcg::Problem(lcg::glibc0).saw(lcg::mod(2), 0).saw(lcg::mod(2), 0));
  CHECK((none.complete() && none.solutions.empty()));

  const lcg::Found many = solve(seen(lcg::mmix, 3, lcg::mod(16), 50), {.max_solutions = 3});
  CHECK(many.coverage == Coverage::too_many);
  CHECK(states_of(many) == std::vector<State>{3, 19, 35});

  const lcg::Problem hopeless = seen(lcg::mmix, some_state(lcg::mmix), lcg::top(1), 70);
  gridwit::StopSource cancelled;
  cancelled.request_stop();
  CHECK(solve(hopeless, {.limits = {.time = 1ms}}).coverage == Coverage::stopped);
  CHECK(solve(hopeless, {.limits = {.work = 10'000}}).coverage == Coverage::stopped);
  CHECK(solve(hopeless, {.limits = {.stop = cancelled.get_token()}}).coverage == Coverage::stopped);
  CHECK_THROWS_AS((void)solve(hopeless, {.max_solutions = 0}), gridwit::InputError);
}

TEST_CASE("the least states are found where the count of bits misleads") {
  const lcg::Generator counter{.recurrence = {1, 1, lcg::Modulus::power_of_two(64)}};
  const lcg::Found found =
      solve(seen(counter, 0xABULL << 56, lcg::top(8), 20), {.max_solutions = 2});
  CHECK(found.coverage == Coverage::too_many);
  CHECK(states_of(found) == std::vector<State>{(0xABULL << 56) - 1, 0xABULL << 56});
}

TEST_CASE("a lopsided lattice is searched in slices without repeated work") {
  const lcg::Generator tripler{.recurrence = {3, 5065247920819403, lcg::Modulus(1ULL << 53)}};
  const lcg::Found found = solve(seen(tripler, some_state(tripler), lcg::bounded(6), 40),
                                 {.limits = {.work = 2'000'000}});
  CHECK((found.complete() && lists(found, some_state(tripler))));
}

TEST_CASE("a long search reports how far it has come") {
  gridwit::StopSource stop;
  gridwit::Progress last;
  const auto watch = [&](const gridwit::Progress& progress) {
    last = progress;
    if (progress.total) {
      stop.request_stop();
    }
  };
  const lcg::Problem problem = seen(lcg::mmix, some_state(lcg::mmix), lcg::top(2), 34);
  CHECK_FALSE(
      solve(problem, {.limits = {.stop = stop.get_token()}, .on_progress = watch}).complete());
  CHECK((last.done > 0 && last.total > last.done));
}

TEST_CASE("the estimate says how many states remain and what would settle it") {
  const lcg::Estimate few = estimate(seen(lcg::java, 1, lcg::bounded(16), 10));
  CHECK(few.states == doctest::Approx(256));
  CHECK(few.more_values == 3);
  const lcg::Estimate twins = estimate(seen(lcg::msvc, 1, lcg::raw, 10));
  CHECK(twins.states == doctest::Approx(2));
  CHECK(twins.more_values == 0);
  CHECK(twins.spare_bits == doctest::Approx(10 * 15 - 31));
  CHECK(estimate(seen(lcg::glibc0, 1, lcg::mod(2), 99)).states == doctest::Approx(1 << 30));
  CHECK(estimate(seen(lcg::minstd, 1, lcg::mod(10), 1).seeded_from({1, 5000})).states ==
        doctest::Approx(500).epsilon(0.01));
  CHECK(estimate(seen(lcg::java, 1, lcg::bounded(100), 1).seeded_from({0, 4095})).states ==
        doctest::Approx(41).epsilon(0.01));
  CHECK_FALSE(estimate(lcg::Problem(lcg::java)).more_values.has_value());
}

TEST_CASE("candidates narrow to what solve finds") {
  lcg::Candidates candidates(lcg::minstd, {100, 10000});
  lcg::Problem problem(lcg::minstd);
  problem.seeded_from({100, 10000});
  for (lcg::Stream stream = lcg::Stream::seeded(lcg::minstd, 5253); candidates.size() > 1;) {
    const lcg::Value value = stream.next(lcg::mod(7));
    stream.discard(3);
    candidates.saw(lcg::mod(7), value).skip(3);
    CHECK(solve(problem.saw(lcg::mod(7), value).skip(3)).solutions.size() == candidates.size());
  }
  CHECK(candidates.left()[0].seed == 5253);
  CHECK(candidates.left()[0].state == problem.after(5253).state());
  CHECK_THROWS_AS(lcg::Candidates(lcg::minstd, {0, 1 << 24}), gridwit::InputError);
}

TEST_CASE("threads change nothing in the answer" * doctest::test_suite("threads")) {
  for (const auto& [generator, draw, values] : {std::tuple(lcg::minstd, lcg::mod(40), 4),
                                                {lcg::java, lcg::bounded(4), 19},
                                                {lcg::java, lcg::bounded(101), 6}}) {
    lcg::Problem problem = seen(generator, 12345, draw, values);
    if (draw == lcg::bounded(4)) {
      problem.seeded_from({0, 1ULL << 42});
    }
    const auto method = draw == lcg::mod(40) ? std::optional(Method::stepping) : std::nullopt;
    const lcg::Found alone = solve(problem, {.method = method});
    CHECK(alone.solutions.size() > 5);
    CHECK(solve(problem, {.threads = 3, .method = method}).solutions == alone.solutions);
    problem.where([](const lcg::Stream&) -> bool { throw std::range_error("the user's own"); });
    CHECK_THROWS_AS((void)solve(problem, {.threads = 3, .method = method}), std::range_error);
  }
}
