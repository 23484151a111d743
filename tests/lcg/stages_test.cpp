// Each stage of the solver by itself, beside a loop over every state. The forward check hides a
// stage that lets too much through, and a stage that loses one state in a million would slip past
// the tests of whole searches.
#include <doctest/doctest.h>

#include <gridwit/core/random.hpp>
#include <gridwit/lcg/detail/lattice/batch_enumeration.hpp>
#include <gridwit/lcg/detail/lattice/enumeration.hpp>
#include <gridwit/lcg/detail/lattice/reduction.hpp>
#include <gridwit/lcg/detail/sieve/sieve.hpp>
#include <set>

using namespace gridwit::lcg::detail;
using gridwit::Random;
using gridwit::lcg::Modulus;
using gridwit::lcg::Recurrence;
using gridwit::lcg::State;

namespace {

/// Half are powers of two.
Modulus random_modulus(Random& random, int bits) {
  const Modulus power = Modulus::power_of_two(bits);
  return random.below(2) == 0 ? power
                              : Modulus::above(power.reduce(random()) | (power.max() / 2 + 1));
}

/// On a range or a remainder, of which it allows up to one part in `parts`.
Constraint random_constraint(Random& random, Modulus modulus, std::uint64_t parts) {
  const Modulus divisor =
      random.below(2) == 0
          ? modulus
          : Modulus::above(modulus.reduce(random()) >> random.below(modulus.bits()));
  const std::uint64_t span = random.below(divisor.max() / parts + 1);
  const IntervalSet allowed = IntervalSet(Interval{0, span}).reduced(divisor, random());
  return {Recurrence(random() | 1, random(), modulus), divisor, allowed};
}

bool passes(const Inequality& inequality, State low, std::uint64_t z) {
  return inequality.modulus().multiply(inequality.slope(), z, inequality.offset(low)) <=
         inequality.limit();
}

/// Up to `count` inequalities with the whole of `modulus`, which `z` passes.
std::vector<Inequality> inequalities_around(std::uint64_t z, Modulus modulus, std::size_t count,
                                            std::uint64_t parts, Random& random) {
  std::vector<Inequality> inequalities;
  while (inequalities.size() < count) {
    const Recurrence map(random(), random(), modulus);
    const std::uint64_t span = modulus.max() / parts;
    // Often `z` is on a wall of the box, where rounding would lose it.
    const std::uint64_t before =
        random.below(2) == 0 ? random.below(2U) * span : random.below(span);
    const auto allowed =
        IntervalSet(Interval{0, span}).reduced(modulus, modulus.subtract(map(z), before));
    const auto inequality = Inequality::implied_by({map, allowed}, Modulus(1));
    if (inequality && inequality->modulus() == modulus) inequalities.push_back(*inequality);
  }
  return inequalities;
}

std::vector<std::uint64_t> points_by_loop(const std::vector<Inequality>& inequalities) {
  std::vector<std::uint64_t> points;
  for (std::uint64_t z = 0; z <= inequalities[0].modulus().max(); ++z) {
    const auto holds = [z](const Inequality& each) { return passes(each, 0, z); };
    if (std::all_of(inequalities.begin(), inequalities.end(), holds)) points.push_back(z);
  }
  return points;
}

Lattice lattice_of(const std::vector<Inequality>& inequalities) {
  Reduction reduction(inequalities[0]);
  for (std::size_t i = 1; i < inequalities.size(); ++i) reduction.add(inequalities[i]);
  return {inequalities, reduction.basis()};
}

/// The z of all the slices together, with any repeats.
std::multiset<std::uint64_t> enumerate(const Lattice& lattice, std::uint64_t slices,
                                       gridwit::Kernel kernel) {
  gridwit::detail::Budget budget;
  Meter meter(budget);
  std::multiset<std::uint64_t> points;
  for (std::uint64_t index = 0; index < slices; ++index) {
    Enumeration enumeration(lattice, 0, {index, slices}, meter, Enumeration::Dispatcher(kernel));
    while (const auto progression = enumeration.next()) {
      for (std::uint64_t i = 0; i <= progression->span; ++i) {
        points.insert(lattice.modulus().multiply(i, lattice.stride(), progression->first));
      }
    }
  }
  return points;
}

}  // namespace

TEST_CASE("the remainders 0 and 1 by 10 become a range of 21 mod 101") {
  const auto found = find_small_multiplier(Modulus(101), Modulus(10), 1, 10);
  REQUIRE(found);
  CHECK(found->map == Recurrence(101 - 10, 10, Modulus(101)));
  CHECK(found->limit == 20);
}

TEST_CASE("no multiplier gives a shorter range than the one that is found") {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t m = 50 + random.below(400U);
    const std::uint64_t d = 2 + random.below(m - 2);
    const std::uint64_t max_i = random.below(d / 8 + 1);
    std::uint64_t best = m;
    for (std::uint64_t u = 1; u < m; ++u) {
      best = std::min(best, std::min(u, m - u) * max_i + u * d % m * (m / d));
    }
    const auto found = find_small_multiplier(Modulus(m), Modulus(d), max_i, m / d);
    INFO(m, ' ', d, ' ', max_i);
    REQUIRE((found ? found->limit == best : 10 * (best + 1) >= 9 * m));
  }
}

TEST_CASE("a constraint implies its projections and its inequalities") {
  int inequalities = 0;
  for (std::uint64_t round = 0; round < 600; ++round) {
    CAPTURE(round);
    Random random(round);
    const Modulus modulus = random_modulus(random, 10);
    const Modulus known = gcd(modulus, 1 + random.below(24U));
    const Constraint constraint = random_constraint(random, modulus, 6);
    const auto projection = constraint.projected(known);
    const auto inequality = Inequality::implied_by(constraint, known);
    inequalities += inequality ? 1 : 0;
    for (State state = 0; state <= modulus.max(); ++state) {
      if (!constraint.holds(state)) continue;
      REQUIRE((!projection || projection->holds(known.reduce(state))));
      REQUIRE((!inequality || passes(*inequality, known.reduce(state), known.quotient(state))));
    }
  }
  CHECK(inequalities > 400);
}

TEST_CASE("a failing span ends before the constraint next holds") {
  std::uint64_t skipped = 0;
  for (std::uint64_t round = 0; round < 2000; ++round) {
    Random random(round);
    const Modulus modulus = random_modulus(random, 9);
    const Constraint constraint({1, random(), modulus},
                                IntervalSet(Interval{0, 9}).reduced(modulus, random()));
    const std::uint64_t step = 1 + random.below(4U);
    const std::uint64_t stride = round % 2 == 0 ? step : modulus.negate(step);
    const State state = modulus.reduce(random());
    const std::uint64_t span = constraint.failing_span(state, stride);
    std::uint64_t first_to_hold = 0;
    while (!constraint.holds(modulus.multiply(first_to_hold, stride, state))) ++first_to_hold;
    REQUIRE(span + (first_to_hold > 0 ? 1 : 0) == first_to_hold);
    skipped += span;
  }
  CHECK(skipped > 10'000);
}

TEST_CASE("enumeration lists each point of the box once, in any slices and on every kernel") {
  for (std::uint64_t round = 0; round < 60; ++round) {
    CAPTURE(round);
    Random random(round);
    const Modulus modulus = random_modulus(random, 14);
    const auto inequalities = inequalities_around(1, modulus, 1 + round % 7, 2 + round % 3, random);
    const Lattice lattice = lattice_of(inequalities);
    const std::vector<std::uint64_t> points = points_by_loop(inequalities);
    for (const gridwit::Kernel kernel : gridwit::supported_kernels()) {
      const auto listed = enumerate(lattice, 1 + random.below(5U), kernel);
      for (const std::uint64_t z : points) REQUIRE(listed.count(z) == 1);
      // The box is widened a little, so it may also hold points that lie just outside a wall.
      REQUIRE(listed.size() <= points.size() + 2 * inequalities.size());
    }
  }
}

TEST_CASE("so does enumeration in batches") {
  int suited = 0;
  for (std::uint64_t round = 0; round < 24; ++round) {
    CAPTURE(round);
    Random random(round);
    const Modulus modulus = Modulus::power_of_two(16);
    const auto inequalities = inequalities_around(1, modulus, 10 + round % 8, 2, random);
    Reduction reduction(inequalities[0]);
    for (std::size_t i = 1; i < inequalities.size(); ++i) reduction.add(inequalities[i]);
    if (!suits_batches(reduction.basis(), modulus)) continue;
    ++suited;
    const Lattice lattice(inequalities, reduction.basis());
    const std::vector<std::uint64_t> points = points_by_loop(inequalities);
    for (const gridwit::Kernel kernel : gridwit::supported_kernels()) {
      gridwit::detail::Budget budget;
      Meter meter(budget);
      BatchEnumeration batches(lattice, kernel);
      std::multiset<std::uint64_t> listed;
      for (std::uint64_t index = 0, slices = 1 + random.below(5U); index < slices; ++index) {
        const std::vector<std::uint64_t>& part = batches.run(0, {index, slices}, meter);
        listed.insert(part.begin(), part.end());
      }
      for (const std::uint64_t z : points) REQUIRE(listed.count(z) == 1);
      REQUIRE(listed.size() <= 2 * points.size() + inequalities.size());
    }
  }
  CHECK(suited > 12);
}

TEST_CASE("enumeration loses no point to rounding, even on the walls of a box of 64 bits") {
  for (std::uint64_t round = 0; round < 300; ++round) {
    CAPTURE(round);
    Random random(round);
    const Modulus modulus = random_modulus(random, 64);
    const std::uint64_t z = modulus.reduce(random());
    const std::size_t count = 2 + round % 7;
    const std::uint64_t parts = std::uint64_t{1} << (62 / count);
    const Lattice lattice = lattice_of(inequalities_around(z, modulus, count, parts, random));
    REQUIRE(enumerate(lattice, 1, gridwit::best_kernel()).contains(z));
  }
}

TEST_CASE("a box that is far from the root is not widened by the error of going there") {
  for (std::uint64_t round = 0; round < 50; ++round) {
    CAPTURE(round);
    Random random(round);
    const Modulus modulus = Modulus::power_of_two(64);
    const std::uint64_t z = random();
    // With so small a multiplier the points lie close, and any widening would take more in.
    const auto exactly = [&](const Recurrence& map) {
      return Inequality::implied_by({map, IntervalSet(Interval{map(z), map(z)})}, Modulus(1))
          .value();
    };
    const Lattice lattice = lattice_of({exactly({1, 0, modulus}), exactly({3, 0, modulus})});
    REQUIRE(enumerate(lattice, 1, gridwit::best_kernel()) == std::multiset{z});
  }
}

TEST_CASE("a reduced basis is size-reduced, and no deep insertion would lower its potential") {
  for (std::uint64_t round = 0; round < 10; ++round) {
    constexpr std::size_t n = 24;
    Random random(round);
    const Lattice lattice =
        lattice_of(inequalities_around(1, random_modulus(random, 48), n, 4, random));
    for (std::size_t i = 1; i < n; ++i) {
      double projection = lattice.vector(i).squared_norm;
      double change = 1;
      for (std::size_t j = i; j-- > 0;) {
        const double mu = lattice.vector_mus(i)[j];
        projection += mu * mu * lattice.vector(j).squared_norm;
        change *= projection / lattice.vector(j).squared_norm;
        REQUIRE(std::abs(mu) < 0.52);
        REQUIRE(change > 0.98);
      }
    }
  }
}

TEST_CASE("reduction stays exact when a multiple does not fit in a word") {
  const Constraint zero(Recurrence::identity(Modulus::power_of_two(64)),
                        IntervalSet(Interval{0, 0}));
  const Inequality inequality = Inequality::implied_by(zero, Modulus(1)).value();
  const Lattice lattice = lattice_of({inequality, inequality});
  // (1, 1) and (0, 2^64) reduce to (1, 1) and (-2^63, 2^63). The box's unit is a half.
  CHECK(lattice.vector(0).stride == 1);
  CHECK(lattice.vector(1).stride == 1ULL << 63);
  CHECK(lattice.vector(1).coordinates[0] == -0x1p64);
  CHECK(lattice.vector(1).coordinates[1] == 0x1p64);
}

TEST_CASE("a bucket is that of the remainder, or at its very start the one before") {
  Random random(2);
  for (int round = 0; round < 20'000; ++round) {
    const Modulus divisor = random_modulus(random, 1 + round % 56);
    const std::uint64_t number = random() >> random.below(64);
    const std::uint64_t scaled = divisor.reduce(number) * Buckets::count;
    const std::uint64_t bucket = divisor.quotient(scaled);
    const std::uint64_t given = Buckets(divisor).bucket_of(number);
    REQUIRE((given == bucket ||
             (divisor.reduce(scaled) == 0 && (given + 1) % Buckets::count == bucket)));
  }
}

TEST_CASE("the sieve loses no state that passes, and lets through about as many as it says") {
  constexpr std::size_t count = 5000;
  double expected = 0;
  double let_through = 0;
  for (std::uint64_t round = 0; round < 600; ++round) {
    CAPTURE(round);
    Random random(round);
    // A multiple of 128 puts numbers at the very starts of buckets, where they can be a hair low.
    const Modulus modulus = round % 3 == 0 ? Modulus(128 * (1 + random.below(6U)))
                                           : random_modulus(random, 12 + random.below(53));
    const Constraint constraint = random_constraint(random, modulus, 4);
    const State first = modulus.reduce(random());
    const std::uint64_t stride = modulus.reduce(random());
    std::vector<Indices> by_kernel;
    for (const gridwit::Kernel kernel : gridwit::supported_kernels()) {
      Sieve({constraint}, stride, kernel).sift(first, count, by_kernel.emplace_back());
      REQUIRE(by_kernel.back() == by_kernel.front());
    }
    const Indices& left = by_kernel.front();
    Indices passing;
    for (std::size_t i = 0; i < count; ++i) {
      if (constraint.holds(modulus.multiply(i, stride, first))) passing.push_back(i);
    }
    REQUIRE(std::includes(left.begin(), left.end(), passing.begin(), passing.end()));
    REQUIRE((left.empty() || left.back() < count));
    expected += SieveTable::density_of(constraint) * count;
    let_through += static_cast<double>(left.size());
  }
  CHECK(let_through == doctest::Approx(expected).epsilon(0.05));
}
