#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include "samples.hpp"

using namespace seeded_test;

namespace {

constexpr lcg::Generator prime_with_short_period{.recurrence = {2187, 0, lcg::Modulus(8191)},
                                                 .seeding = lcg::Seeding::nonzero_state};
constexpr lcg::Generator prime_with_full_period{.recurrence = {884, 0, lcg::Modulus(8191)}};
constexpr lcg::Generator medium{.recurrence = {214013, 2531011, lcg::Modulus::power_of_two(24)},
                                .output_bits = lcg::BitRange{23, 8}};

/// Small enough to try every seed, and of every kind that the search tells apart.
std::vector<lcg::Generator> small_generators() {
  const lcg::Modulus power = lcg::Modulus::power_of_two(12);
  return {prime_with_short_period,
          prime_with_full_period,
          {.recurrence = {106, 1283, lcg::Modulus(6075)}},
          {.recurrence = {214013, 2531011, power}, .output_bits = lcg::BitRange{10, 3}},
          {.recurrence = {1103515245, 12345, power}, .seeding = lcg::Seeding::nonzero_seed},
          {.recurrence = {1645, 11, power}, .seeding = lcg::Seeding::java},
          {.recurrence = {67, 0, power}, .output_bits = lcg::BitRange{11, 4}},  // many cycles
          {.recurrence = {15, 7, lcg::Modulus(3003)}}};                         // no step back
}

/// Returns the methods that were used.
template <class Rule>
std::set<SearchMethod> check_against_plain_loop(const lcg::Generator& generator, Random& random) {
  std::set<SearchMethod> methods;
  const lcg::SeedRange period{0, generator.modulus().max() + 9};
  for (const Size size : {Size{3, 3}, Size{7, 5}}) {
    const int mines = 1 + random.below(size.area() / 3);
    const lcg::Seed seed = 1 + random.below(generator.modulus().max());
    const Field field =
        naive::lay<Rule>(generator, seed, size, mines).value_or(random_field({size, mines, seed}));
    const View view = naive::random_view(field, {random.below(5), random.below(2)}, random);
    for (const lcg::SeedRange seeds : {period, lcg::SeedRange{seed, seed + 40}}) {
      const auto expected = naive::find_seeds<Rule>(generator, view, seeds);
      for (const Kernel kernel : supported_kernels()) {
        INFO("a = ", generator.recurrence.multiplier(), ", seed ", seed, ", ", name_of(kernel));
        const FoundSeeds found =
            find_seeds(seeded_fields<Rule>(generator, size, mines, kernel), view, {.seeds = seeds});
        CHECK(found.complete());
        CHECK(found.solutions == expected);
        methods.insert(found.method);
      }
    }
  }
  return methods;
}

/// Never names a cell below the top row, so no placement ends a run.
struct TopRowRule {
  static constexpr std::size_t draws = 3;

  static Cell cell(Size size, Outputs<draws> outputs) {
    return {0, static_cast<int>(outputs[0] % static_cast<unsigned>(size.width))};
  }
};

bool has_states_in_order(const FoundSeeds& found, lcg::State first, std::size_t count) {
  std::vector<lcg::State> states(count);
  std::iota(states.begin(), states.end(), first);
  return std::ranges::equal(found.solutions, states, {}, &lcg::Solution::state);
}

bool has_seed(const FoundSeeds& found, lcg::Seed seed) {
  return std::ranges::count(found.solutions, std::optional(seed), &lcg::Solution::seed) == 1;
}

}  // namespace

TEST_CASE("both methods find what a plain loop finds, with every kernel and rule") {
  Random random(4);
  std::set<SearchMethod> methods;
  for (const lcg::Generator& generator : small_generators()) {
    methods.merge(check_against_plain_loop<CrazyRule>(generator, random));
    methods.merge(check_against_plain_loop<WindowsXpRule>(generator, random));
    methods.merge(check_against_plain_loop<DiagonalRule>(generator, random));
  }
  CHECK(methods.size() == 2);
}

TEST_CASE("the window method is right on boards of over 512 cells, and on endless runs") {
  const lcg::Recurrence recurrence{214013, 2531011, lcg::Modulus::power_of_two(18)};
  const lcg::Generator sound{recurrence, lcg::BitRange{17, 2}};
  const lcg::Generator alternating{recurrence};  // Half its states never name a given column.
  Random random(5);
  for (const auto& [generator, open] : {std::pair{sound, 2}, {sound, 12}, {alternating, 1}}) {
    const SeededFields fields = seeded_fields<WindowsXpRule>(generator, {42, 23}, 40);
    const View view = naive::random_view(fields.field(99), {open, 1}, random);
    Candidates expected(fields, lcg::SeedRange{0, generator.modulus().max()});
    expected.keep(view);
    for (const Kernel kernel : supported_kernels()) {
      const FoundSeeds found =
          find_seeds(seeded_fields<WindowsXpRule>(generator, {42, 23}, 40, kernel), view);
      CHECK(found.method == SearchMethod::windows);
      CHECK(std::ranges::equal(found.solutions, expected.seeds(), {}, &lcg::Solution::state));
    }
  }
}

TEST_CASE(
    "the window method finds crowded fields, which take more placements than there are cells") {
  View view({3, 3}, 7);
  view[{1, 1}] = clue(7);
  const auto expected = naive::find_seeds<CrazyRule>(prime_with_full_period, view, {0, 8190});
  const FoundSeeds found = find_seeds(seeded_fields(prime_with_full_period, {3, 3}, 7), view);
  CHECK((found.method == SearchMethod::windows && expected.size() > 100));
  CHECK(found.solutions == expected);
}

TEST_CASE("where every state fits, none is lost or repeated between the parts of a search") {
  constexpr std::size_t period = 1U << 18U;
  const lcg::Generator generator{.recurrence = {214013, 2531011, lcg::Modulus(period)}};
  View view({9, 9});
  view[{8, 8}] = clue(0);
  const SeededFields top_row = seeded_fields<TopRowRule>(generator, {9, 9}, 2);
  const FoundSeeds windows = find_seeds(top_row, view, {.max_solutions = period});
  CHECK(windows.method == SearchMethod::windows);
  CHECK(has_states_in_order(windows, 0, period));

  const SeededFields fields = seeded_fields(lcg::minstd, {9, 9}, 20);
  const FoundSeeds seeds = find_seeds(fields, View({9, 9}), {.seeds = {1, 200'000}});
  CHECK(seeds.method == SearchMethod::seeds);
  CHECK(has_states_in_order(seeds, 1, 100'000));

  // Both took more than one part.
  CHECK(!find_seeds(top_row, view, {.max_solutions = period, .limits = {.work = 1}}).complete());
  CHECK(find_seeds(fields, View({9, 9}), {.limits = {.work = 1}}).solutions.size() < 100'000);
}

TEST_CASE("the hidden neighbours of a clue that has all its mines shorten a search") {
  const SeededFields fields = seeded_fields(lcg::minstd, contest_size, 150);
  View view(contest_size);
  view[{5, 5}] = clue(1);
  const Seconds with_one_safe_cell = search_time(fields, view);
  view[{5, 6}] = Tile::flag;
  CHECK(search_time(fields, view) < with_one_safe_cell / 2);
}

TEST_CASE("a generator's cycles hold each state once") {
  for (const lcg::Generator& generator : small_generators()) {
    for (const std::uint64_t stride : {1U, 2U, 3U}) {
      const lcg::Recurrence step = generator.recurrence.jump(stride);
      const auto cycles = mines::detail::cycles_of(generator.recurrence, stride);
      std::vector<int> visits(generator.modulus().max() + 1);
      for (auto [state, length] : cycles) {
        for (; length > 0; --length, state = step(state)) {
          ++visits[state];
        }
      }
      CHECK(visits == std::vector<int>(visits.size(), cycles.empty() ? 0 : 1));
    }
  }
  for (const lcg::Generator& preset : lcg::presets) {
    CHECK(mines::detail::cycles_of(preset.recurrence).empty() == (preset.name == "mmix"));
  }
}

TEST_CASE("every preset's seed is found in a range") {
  Random random(6);
  for (const lcg::Generator& preset : lcg::presets) {
    const SeededFields fields = seeded_fields(preset, {9, 9}, 20);
    const View view = naive::random_view(fields.field(1'700'000'123), {.open = 25}, random);
    const lcg::SeedRange seeds{1'700'000'000, 1'700'002'000};
    const FoundSeeds found = find_seeds(fields, view, {.seeds = seeds});
    CHECK(has_seed(found, 1'700'000'123));
    CHECK(found.solutions == naive::find_seeds<CrazyRule>(preset, view, seeds));
  }
}

TEST_CASE("a real generator's seed is found in its whole period") {
  Random random(10);
  const auto seeds_like = [&random](const SeededFields& fields, lcg::Seed seed) {
    FoundSeeds found =
        find_seeds(fields, naive::random_view(fields.field(seed), {.open = 280}, random));
    CHECK((found.complete() && found.method == SearchMethod::windows));
    return found;
  };
  CHECK(has_seed(seeds_like(seeded_fields(lcg::minstd, contest_size, 200), 2'147'483'646),
                 2'147'483'646));

  // The top bit of msvc's state never shows, so its seeds come in pairs.
  const FoundSeeds pair = seeds_like(seeded_fields<WindowsXpRule>(lcg::msvc, contest_size, 200), 7);
  CHECK((has_seed(pair, 7) && has_seed(pair, 7 + (1U << 31U))));
}

TEST_CASE("the last seeds of all can be searched") {
  const SeededFields fields = seeded_fields(lcg::mmix, {9, 9}, 0);
  const lcg::SeedRange seeds{all_seeds.last() - 2, all_seeds.last()};
  CHECK(find_seeds(fields, View({9, 9}), {.seeds = seeds}).solutions.size() == 3);
}

TEST_CASE("a search says why it ended") {
  const SeededFields fields = seeded_fields(lcg::minstd, contest_size, 150);
  Random random(7);
  const View view = naive::random_view(fields.field(12345), {.open = 40}, random);

  const FoundSeeds none = find_seeds(fields, view, {.seeds = {1, 12344}});
  CHECK((none.complete() && none.solutions.empty() && none.share_searched == 1));

  const FoundSeeds cut = find_seeds(fields, view, {.limits = {.work = 1}});
  CHECK(cut.coverage == lcg::Coverage::stopped);
  CHECK((cut.share_searched > 0 && cut.share_searched < 0.1));

  StopSource source;
  source.request_stop();
  CHECK(find_seeds(fields, view, {.limits = {.stop = source.get_token()}}).share_searched == 0);

  const FoundSeeds many = find_seeds(fields, View(contest_size), {.max_solutions = 10});
  CHECK(many.coverage == lcg::Coverage::too_many);
  CHECK(many.solutions.size() == 10);
  CHECK(find_seeds(fields, View(contest_size), {.seeds = {1, 10}, .max_solutions = 10}).complete());
}

TEST_CASE("a long search reports its progress, and can be stopped from there") {
  const SeededFields fields = seeded_fields(lcg::java, contest_size, 150);
  Random random(7);
  const View view = naive::random_view(fields.field(12345), {.open = 40}, random);
  StopSource source;
  const auto on_progress = [&source](const Progress& progress) {
    CHECK(progress.total == std::uint64_t{1} << 48U);
    source.request_stop();
  };
  const Limits limits{.time = Seconds(30), .stop = source.get_token()};
  const FoundSeeds found = find_seeds(fields, view, {.limits = limits, .on_progress = on_progress});
  CHECK(source.stop_requested());
  CHECK(found.coverage == lcg::Coverage::stopped);
}

TEST_CASE("a generator that lays no field does not hold a search past its time") {
  const lcg::Generator stuck{.recurrence = {1, 0, lcg::Modulus::power_of_two(32)}};
  const FoundSeeds found = find_seeds(seeded_fields(stuck, {200, 200}, 2), View({200, 200}),
                                      {.limits = {.time = Seconds(0.01)}});
  CHECK(found.coverage == lcg::Coverage::stopped);
  CHECK(found.share_searched == 0);
}

TEST_CASE("a position that contradicts itself has no seed, and one of another game is refused") {
  const SeededFields fields = seeded_fields(prime_with_full_period, {5, 5}, 5);
  View view({5, 5});
  view[{0, 0}] = clue(0);
  view[{0, 1}] = Tile::flag;
  CHECK(find_seeds(fields, view).solutions.empty());
  CHECK_THROWS_AS((void)find_seeds(fields, View({5, 6})), InputError);
  CHECK_THROWS_AS((void)find_seeds(fields, View({5, 5}, 6)), InputError);
}

TEST_CASE("threads change no answer, even one that is cut short" * doctest::test_suite("threads")) {
  const SeededFields fields = seeded_fields(medium, contest_size, 60);
  Random random(8);
  const View view = naive::random_view(fields.field(4242), {.open = 8}, random);
  const FoundSeeds whole = find_seeds(fields, view);
  REQUIRE((whole.complete() && has_seed(whole, 4242) && whole.solutions.size() > 10));
  CHECK(find_seeds(fields, view, {.threads = 3}).solutions == whole.solutions);

  const std::size_t half = whole.solutions.size() / 2;
  CHECK(find_seeds(fields, view, {.max_solutions = half, .threads = 3}).solutions ==
        find_seeds(fields, view, {.max_solutions = half}).solutions);
}
