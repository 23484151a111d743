// The statistics of a match: the difference in Elo, its interval, and the sequential test.
//
// The two games of a pair share an opening, so they are not independent: an opening that wins for
// whoever starts gives a win and a loss every time. A pair therefore counts as one trial with five
// possible scores, from 0 to 2 points, which is known as the pentanomial model.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <gridwit/core/error.hpp>
#include <limits>
#include <ostream>
#include <string>

namespace gridwit::search {

/// How a game went for one player. The value is in half points.
enum class Outcome { loss = 0, draw = 1, win = 2 };

/// The lead in Elo that takes this share of the points. It is infinite at 0 and 1.
[[nodiscard]] inline double elo_of(double score) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return score <= 0 ? -infinity : score >= 1 ? infinity : 400 * std::log10(score / (1 - score));
}

/// The share of the points that a lead of `elo` takes.
[[nodiscard]] inline double expected_score(double elo) {
  return 1 / (1 + std::pow(10, -elo / 400));
}

struct EloInterval {
  double low = 0;
  double high = 0;
};

/// Wald's sequential probability ratio test of a lead of `elo1` against a lead of only `elo0`.
struct SequentialTest {
  double elo0 = 0;
  double elo1 = 20;
  /// The chance of accepting a lead that is `elo0`.
  double alpha = 0.05;
  /// The chance of rejecting a lead that is `elo1`.
  double beta = 0.05;
};

enum class Verdict { undecided, accepted, rejected };

/// The finished pairs of a match, for its first player. Every call takes O(1).
class Tally {
 public:
  void add(Outcome first_game, Outcome second_game) {
    ++games_[half_points(first_game)];
    ++games_[half_points(second_game)];
    ++pairs_[half_points(first_game) + half_points(second_game)];
  }

  [[nodiscard]] int count(Outcome outcome) const { return games_[half_points(outcome)]; }
  [[nodiscard]] int games() const { return games_[0] + games_[1] + games_[2]; }

  /// The share of the points, which is a half before the first game.
  [[nodiscard]] double score() const {
    return games() == 0 ? 0.5 : (count(Outcome::win) + count(Outcome::draw) / 2.0) / games();
  }

  [[nodiscard]] double elo() const { return elo_of(score()); }

  /// The 95% confidence interval of `elo()`.
  [[nodiscard]] EloInterval interval() const {
    const double margin = 1.96 * std::sqrt(variance_of_score());
    return {elo_of(score() - margin), elo_of(score() + margin)};
  }

  /// The evidence for `elo1` over `elo0`. If the score s is normal with variance v, and the two
  /// leads would score s0 and s1, it is ((s - s0)^2 - (s - s1)^2) / 2v. Throws `InputError` unless
  /// -1000 <= `elo0` < `elo1` <= 1000, and both chances are above 0 and below 0.5.
  [[nodiscard]] double log_likelihood_ratio(const SequentialTest& test) const {
    refuse_if_impossible(test);
    const double s0 = expected_score(test.elo0);
    const double s1 = expected_score(test.elo1);
    return (s1 - s0) * (2 * score() - s0 - s1) / (2 * variance_of_score());
  }

  /// It may be asked after every pair, and the match ended at the first answer that is decided.
  [[nodiscard]] Verdict verdict(const SequentialTest& test) const {
    const double evidence = log_likelihood_ratio(test);
    if (evidence >= std::log((1 - test.beta) / test.alpha)) {
      return Verdict::accepted;
    }
    return evidence <= std::log(test.beta / (1 - test.alpha)) ? Verdict::rejected
                                                              : Verdict::undecided;
  }

  friend bool operator==(const Tally&, const Tally&) = default;

 private:
  static constexpr std::size_t half_points(Outcome outcome) {
    return static_cast<std::size_t>(outcome);
  }

  // Written so that a NaN fails too.
  static void refuse_if_impossible(const SequentialTest& test) {
    if (!(-1000 <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= 1000)) {
      gridwit::detail::refuse("a sequential test needs elo0 below elo1, both from -1000 to 1000");
    }
    if (!(test.alpha > 0 && test.alpha < 0.5 && test.beta > 0 && test.beta < 0.5)) {
      gridwit::detail::refuse("a sequential test needs alpha and beta above 0 and below 0.5");
    }
  }

  /// One more pair, spread evenly over the five scores, keeps a short run of equal results from
  /// passing for certainty.
  [[nodiscard]] double variance_of_score() const {
    constexpr double assumed = 0.2;
    if (games() == 0) {
      return std::numeric_limits<double>::infinity();
    }
    double squares = 0;
    for (std::size_t points = 0; points < pairs_.size(); ++points) {
      const double deviation = static_cast<double>(points) / 4 - score();
      squares += (pairs_[points] + assumed) * deviation * deviation;
    }
    const double pairs = games() / 2.0;
    return squares / (pairs * pairs);
  }

  // Both by half points.
  std::array<int, 3> games_{};
  std::array<int, 5> pairs_{};
};

/// Such as "400 games: 250 won, 100 drawn, 50 lost; +191 Elo, 95% interval +160 to +225".
[[nodiscard]] inline std::string to_string(const Tally& tally) {
  const auto signed_text = [](double elo) {
    const double size = std::abs(elo);
    return (elo < 0 ? "-" : "+") + (std::isinf(size) ? "inf" : std::to_string(std::lround(size)));
  };
  const auto [low, high] = tally.interval();
  return std::to_string(tally.games()) + " games: " + std::to_string(tally.count(Outcome::win)) +
         " won, " + std::to_string(tally.count(Outcome::draw)) + " drawn, " +
         std::to_string(tally.count(Outcome::loss)) + " lost; " + signed_text(tally.elo()) +
         " Elo, 95% interval " + signed_text(low) + " to " + signed_text(high);
}

inline std::ostream& operator<<(std::ostream& out, const Tally& tally) {
  return out << to_string(tally);
}

}  // namespace gridwit::search
