#include <doctest/doctest.h>

#include <gridwit/core/random.hpp>
#include <gridwit/search/elo.hpp>

using namespace gridwit::search;
using doctest::Approx;
using gridwit::InputError;
using gridwit::Random;

namespace {

/// From the number of pairs that scored 0, 0.5, 1, 1.5 and 2 points.
Tally tally_of(const std::array<int, 5>& pairs) {
  Tally tally;
  for (int half_points = 0; half_points <= 4; ++half_points) {
    for (int i = 0; i < pairs.at(static_cast<std::size_t>(half_points)); ++i) {
      tally.add(Outcome(half_points / 2), Outcome(half_points - half_points / 2));
    }
  }
  return tally;
}

/// Two players `elo` apart. An opening adds `bias` to the score of whoever starts.
struct Model {
  double elo = 0;
  double draws = 0;
  double bias = 0;

  void add_pair(Tally& tally, Random& random) const {
    const auto game = [&](double score) {
      const double luck = random.unit();
      if (luck < draws) return Outcome::draw;
      return luck < score + draws / 2 ? Outcome::win : Outcome::loss;
    };
    const Outcome first = game(expected_score(elo) + bias);
    tally.add(first, game(expected_score(elo) - bias));
  }
};

double share_accepted(const Model& model, const SequentialTest& test, Random& random) {
  constexpr int trials = 1000;
  int accepted = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Tally tally;
    while (tally.verdict(test) == Verdict::undecided) model.add_pair(tally, random);
    accepted += int{tally.verdict(test) == Verdict::accepted};
  }
  return accepted / double{trials};
}

}  // namespace

TEST_CASE("three points in four are 191 Elo, with an interval that counts pairs") {
  const Tally tally = tally_of({0, 0, 100, 0, 100});
  CHECK(tally.elo() == Approx(190.85).epsilon(0.001));
  CHECK(expected_score(400) == Approx(10.0 / 11));
  // A pair scores 0.75 give or take 0.25, so 200 of them give or take 1.96 * 0.25 / sqrt(200).
  CHECK(expected_score(tally.interval().high) == Approx(0.7846).epsilon(0.001));
  CHECK(expected_score(tally.interval().low) == Approx(0.7154).epsilon(0.001));
  CHECK(to_string(tally) ==
        "400 games: 200 won, 200 drawn, 0 lost; +191 Elo, 95% interval +160 to +225");
}

TEST_CASE("no games and a short run of wins are not taken for certainty") {
  CHECK(to_string(Tally{}) == "0 games: 0 won, 0 drawn, 0 lost; +0 Elo, 95% interval -inf to +inf");
  CHECK(Tally{}.verdict({}) == Verdict::undecided);
  CHECK(tally_of({0, 0, 0, 0, 2}).interval().low < 0);
  CHECK(tally_of({0, 0, 0, 0, 2}).verdict({}) == Verdict::undecided);
  CHECK(tally_of({0, 0, 0, 0, 20}).verdict({}) == Verdict::accepted);
  CHECK(tally_of({20, 0, 0, 0, 0}).verdict({}) == Verdict::rejected);
}

// The exact ratio compares the likeliest five chances that have each mean. By Lagrange's method
// they are n_i / (N * (1 + t * (x_i - mean))), for the t that makes the mean come out.
TEST_CASE("the log-likelihood ratio is close to the exact one of the pentanomial model") {
  const auto log_likelihood = [](const std::array<int, 5>& pairs, double mean) {
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    double total = 0;
    for (int step = 0; step < 60; ++step) {
      const double t = (low + high) / 2;
      double excess = total = 0;
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        const double deviation = static_cast<double>(i) / 4 - mean;
        excess += pairs.at(i) * deviation / (1 + t * deviation);
        total -= pairs.at(i) * std::log(1 + t * deviation);
      }
      (excess > 0 ? low : high) = t;
    }
    return total;
  };
  for (const std::array<int, 5>& pairs : {std::array{120, 900, 2100, 1050, 140},
                                          {300, 200, 900, 180, 270},
                                          {10, 400, 5000, 520, 15}}) {
    for (const SequentialTest& test : {SequentialTest{0, 5}, {-3, 1}}) {
      const double exact = log_likelihood(pairs, expected_score(test.elo1)) -
                           log_likelihood(pairs, expected_score(test.elo0));
      CHECK(tally_of(pairs).log_likelihood_ratio(test) == Approx(exact).epsilon(0.02));
    }
  }
}

TEST_CASE(
    "the interval holds the true lead nineteen times in twenty, however lopsided the openings") {
  Random random(1);
  for (const Model& model : {Model{0, 0, 0}, {100, 0.4, 0}, {30, 0.1, 0.4}}) {
    int held = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      Tally tally;
      while (tally.games() < 400) model.add_pair(tally, random);
      held += int{tally.interval().low <= model.elo && model.elo <= tally.interval().high};
    }
    CHECK(std::abs(held - 1900) < 30);  // three standard deviations
  }
}

TEST_CASE("the sequential test errs about as often as it is allowed to") {
  Random random(1);
  const auto within = [](double share, double allowed) {
    return share > allowed / 2 && share < allowed + 3 * std::sqrt(allowed / 1000);
  };
  for (const SequentialTest& test : {SequentialTest{0, 50}, {-30, 10, 0.02, 0.2}}) {
    for (const auto& [draws, bias] : {std::pair{0.0, 0.0}, {0.3, 0.25}}) {
      CHECK(within(share_accepted({test.elo0, draws, bias}, test, random), test.alpha));
      CHECK(within(1 - share_accepted({test.elo1, draws, bias}, test, random), test.beta));
    }
  }
}

TEST_CASE("an impossible sequential test is refused") {
  for (const SequentialTest& test :
       {SequentialTest{5, 5}, {0, 2000}, {0, std::nan("")}, {0, 5, 0}, {0, 5, 0.05, 0.5}}) {
    CHECK_THROWS_AS((void)Tally{}.verdict(test), InputError);
  }
}
