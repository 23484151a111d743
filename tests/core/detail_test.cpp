#include <doctest/doctest.h>

#include <gridwit/core/random.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/detail/watch.hpp>
#include <gridwit/detail/wide.hpp>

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

TEST_CASE("A watch stops at each kind of limit, and stays stopped") {
  detail::Watch by_work({.work = 10});
  CHECK(by_work.advance(9));
  CHECK_FALSE(by_work.advance(1));
  CHECK_FALSE(by_work.advance(0));
  CHECK_FALSE(detail::Watch({.time = Seconds{0}}).advance(0));

  std::stop_source source;
  detail::Watch by_token({.stop = source.get_token()});
  CHECK(by_token.advance(1));
  source.request_stop();
  CHECK_FALSE(by_token.advance(1));
}

TEST_CASE("Parallel work all runs, and passes on a failure") {
  std::atomic<int> seen = 0;
  const auto work = [&](int index) {
    seen |= 1 << index;
    if (index == 2) {
      throw std::range_error("third");
    }
  };
  CHECK_THROWS_WITH(detail::run_in_parallel(4, work), "third");
  CHECK(seen == 15);
  CHECK_THROWS_AS(detail::run_in_parallel(0, work), InputError);
}

}  // namespace
