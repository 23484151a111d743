#include <doctest/doctest.h>

#include <bitset>
#include <gridwit/bitboard/bits.hpp>
#include <gridwit/core/random.hpp>
#include <ostream>
#include <ranges>

namespace {

using gridwit::Bits;

static_assert(std::ranges::forward_range<Bits<200>>);
static_assert((Bits<130>::single(129) >> 129) == Bits<130>{1});
static_assert((Bits<7>{127} + Bits<7>{1}).none());

template <int Width>
using Plain = std::bitset<static_cast<std::size_t>(Width)>;

template <int Width>
Plain<Width> plain(const Bits<Width>& bits) {
  Plain<Width> result;
  for (int i = 0; i < Width; ++i) {
    result[static_cast<std::size_t>(i)] = bits.test(i);
  }
  REQUIRE(static_cast<int>(result.count()) == bits.count());  // nothing hides past the width
  return result;
}

template <std::size_t Width>
std::bitset<Width> plain_sum(const std::bitset<Width>& a, const std::bitset<Width>& b) {
  return b.none() ? a : plain_sum(a ^ b, (a & b) << 1);
}

// Runs of ones and of zeros, so that carries travel across words.
template <class Set>
Set random_bits(gridwit::Random& random) {
  typename Set::Words words;
  for (std::uint64_t& word : words) {
    word = std::array{std::uint64_t{0}, ~std::uint64_t{0}, random(), random()}.at(random.below(4U));
  }
  return Set{words};
}

TEST_CASE_TEMPLATE("A bit set acts as std::bitset does, and adds and orders as a number", Set,
                   Bits<5>, Bits<64>, Bits<81>, Bits<128>, Bits<480>) {
  gridwit::Random random(1);
  for (int round = 0; round < 300; ++round) {
    const auto a = random_bits<Set>(random);
    const auto b = random_bits<Set>(random);
    const int distance = random.below(Set::width + 70);
    CHECK(plain(a & b) == (plain(a) & plain(b)));
    CHECK(plain(a | b) == (plain(a) | plain(b)));
    CHECK(plain(a ^ b) == (plain(a) ^ plain(b)));
    CHECK(plain(~a) == ~plain(a));
    CHECK(plain(a << distance) == plain(a) << static_cast<std::size_t>(distance));
    CHECK(plain(a >> distance) == plain(a) >> static_cast<std::size_t>(distance));
    CHECK(plain(a + b) == plain_sum(plain(a), plain(b)));
    CHECK((a - b) + b == a);
    CHECK((a < b) == (plain(a).to_string() < plain(b).to_string()));
    CHECK(a.several() == (a.count() > 1));

    Set left = a;
    for (const int index : a) {
      REQUIRE(index == left.lowest());
      REQUIRE(left.without_lowest() == Set(left).reset(index));
      left.reset(index);
    }
    CHECK(left.none());
  }
}

}  // namespace
