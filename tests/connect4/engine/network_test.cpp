#include "reference/network.hpp"

#include <doctest/doctest.h>

#include <gridwit/connect4/notation.hpp>
#include <gridwit/connect4/weights/7x6.hpp>
#include <gridwit/connect4/weights/9x7.hpp>
#include <gridwit/connect4/weights/9x8.hpp>
#include <gridwit/connect4/weights/9x8_large.hpp>

#include "reference/connect4.hpp"

namespace network_test {

using namespace gridwit;
using namespace gridwit::connect4;
using gridwit::Random;

std::string random_letters(Size size, Random& random) {
  std::string letters(connect4::detail::level_count(size, 64), ' ');
  for (char& letter : letters) {
    letter = static_cast<char>('#' + random.below(91));
  }
  return letters;
}

/// One network of each kernel sees all the positions, so each is reached from the one before.
template <NetworkSize S = NetworkSize::standard, Geometry G>
void check_against_reference(const G& geometry, std::string_view letters) {
  const reference::Network plain(letters, static_cast<int>(S));
  std::vector<Network<G, S>> networks;
  for (const Kernel kernel : supported_kernels()) {
    networks.emplace_back(geometry, letters, kernel);
  }
  Random random(1);
  const int area = size_of(geometry).area();
  for (int trial = 0; trial < 40; ++trial) {
    const auto position =
        reference::quiet_position(geometry, area - random.below(area / 2), random);
    const int expected = plain.evaluate(position);
    INFO(to_state(position));
    for (Network<G, S>& network : networks) {
      CHECK(network(Situation<G>::of(position)) == expected);
      CHECK(network(Situation<G>::of(position.mirrored())) == expected);
    }
  }
}

TEST_CASE("every kernel gives the reference's value, for a position and for its mirror image") {
  check_against_reference(FixedGeometry<9, 8>{}, Weights<FixedGeometry<9, 8>>::letters);
  check_against_reference<NetworkSize::large>(
      FixedGeometry<9, 8>{}, Weights<FixedGeometry<9, 8>, NetworkSize::large>::letters);
  check_against_reference(FixedGeometry<7, 6>{}, Weights<FixedGeometry<7, 6>>::letters);
  check_against_reference(DynamicGeometry<>({9, 7}), Weights<FixedGeometry<9, 7>>::letters);
}

TEST_CASE("the kernels agree on weights of the full range, and on a board too tall for vectors") {
  Random random(2);
  for (const Size size : {Size{4, 4}, Size{10, 6}, Size{4, 24}}) {
    check_against_reference(DynamicGeometry<>(size), random_letters(size, random));
  }
}

TEST_CASE("the 7x6 network knows that the centre wins and the edge loses") {
  Network<FixedGeometry<7, 6>> network;
  CHECK(network(Situation<FixedGeometry<7, 6>>::of(from_moves<7, 6>("4"))) < 0);
  CHECK(network(Situation<FixedGeometry<7, 6>>::of(from_moves<7, 6>("1"))) > 0);
}

/// The per cent of won or lost endings in which the shipped network favours the winner.
template <int Width, int Height>
int winners_foreseen() {
  const DynamicGeometry<> geometry({Width, Height});
  Network network(geometry, Weights<FixedGeometry<Width, Height>>::letters);
  Random random(3);
  int right = 0;
  for (int decided = 0; decided < 100;) {
    const auto position = reference::quiet_position(geometry, 12, random);
    reference::Connect4::Memory memory;
    if (const int score = reference::Connect4(position).score(memory); score != 0) {
      ++decided;
      right += network(Situation<DynamicGeometry<>>::of(position)) * score > 0 ? 1 : 0;
    }
  }
  return right;
}

// Any constant would get about half of them.
TEST_CASE("each shipped network foresees who wins an ending") {
  CHECK(winners_foreseen<7, 6>() >= 75);
  CHECK(winners_foreseen<9, 7>() >= 75);
  CHECK(winners_foreseen<9, 8>() >= 75);
}

TEST_CASE("weights for another size, or with a stray letter, are refused") {
  const FixedGeometry<9, 8> geometry;
  CHECK_THROWS_WITH_AS(Network(geometry, Weights<FixedGeometry<7, 6>>::letters),
                       "a network for 9x8 has 31872 weights, not 20352", InputError);
  CHECK_THROWS_WITH_AS(Network(geometry, "PP\r\n!"),
                       "weight 3, '!', is not a letter from '#' to '}'", InputError);
}

}  // namespace network_test
