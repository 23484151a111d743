#include <doctest/doctest.h>

#include <gridwit/core/detail/wide.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>

namespace {

using namespace gridwit;

TEST_CASE("Wide products and quotients are exact") {
  __extension__ using Exact = unsigned __int128;  // which the fallback does without
  gridwit::Random random(5);
  const auto draw = [&] { return ~(random() >> random.below(64)) >> (random.below(3) * 20); };
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t a = draw();
    const std::uint64_t b = draw();
    const std::uint64_t c = draw();
    const Exact exact = Exact(a) * b + c;
    const detail::Wide product = detail::multiply_wide(a, b, c);
    REQUIRE(((Exact(product.high) << 64U) + product.low == exact));
    if (const std::uint64_t divisor = draw(); product.high < divisor) {
      REQUIRE((detail::divide_wide(product, divisor).quotient == exact / divisor));
      REQUIRE((detail::divide_wide(product, divisor).remainder == exact % divisor));
    }
  }
}

TEST_CASE("A budget stops at each kind of limit, and stays stopped") {
  detail::Budget by_work({.work = 10});
  CHECK(by_work.spend(9));
  CHECK(by_work.rest().work == 1);
  CHECK_FALSE(by_work.spend(1));
  CHECK_FALSE(by_work.spend(0));
  CHECK_FALSE(detail::Budget({.time = Seconds{0}}).spend(0));

  StopSource source;
  detail::Budget by_token({.stop = source.get_token()});
  CHECK(by_token.spend(1));
  source.request_stop();
  CHECK_FALSE(by_token.spend(1));
}

TEST_CASE("A budget can go by the caller's clock") {
  Seconds now{100};
  const detail::Budget::Clock clock = [&now] { return now; };
  detail::Budget budget({.time = Seconds{2}});
  budget.time_by(clock);
  now += Seconds{1.5};
  CHECK(budget.spend(1));
  CHECK(budget.rest().time->count() == 0.5);
  now += Seconds{0.5};
  CHECK_FALSE(budget.spend(1));
}

TEST_CASE("A meter charges its budget in batches, and stops at its cap or a halt") {
  detail::Budget budget({.work = 100});
  const auto steps_taken = [&budget](const detail::MeterOptions& options) {
    detail::Meter meter(budget, options);
    while (meter.spend(1)) {
    }
    return meter.spent();
  };
  CHECK(steps_taken({.batch = 8, .cap = 21}) == 21);
  const std::atomic<bool> halt = true;
  CHECK(steps_taken({.batch = 8, .halt = &halt}) == 8);
  CHECK(budget.spent() == 29);
  CHECK_FALSE(budget.stopped());
  CHECK(steps_taken({.batch = 30}) == 90);
  CHECK(budget.stopped());
}

TEST_CASE("Parallel work all runs, and passes on a failure") {
  std::atomic<int> seen = 0;
  const auto work = [&](int index) {
    seen |= 1 << index;
    if (index == 3) {
      throw std::range_error("fourth");
    }
  };
  detail::Budget budget;
  CHECK_THROWS_WITH(detail::run_in_parallel(4, work, &budget), "fourth");
  CHECK(seen == 15);
  CHECK(budget.stopped() == (GRIDWIT_THREADS != 0));
  CHECK_THROWS_AS(detail::run_in_parallel(0, work), InputError);
}

}  // namespace
