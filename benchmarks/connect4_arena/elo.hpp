// The statistics of a match. The two games of a pair share an opening, so they count as one trial.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace arena {

/// In half points, for the first-named player.
enum class Outcome { loss = 0, draw = 1, win = 2 };

/// Infinite if one side took every point.
[[nodiscard]] inline double elo_of(double score) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return score <= 0 ? -infinity : score >= 1 ? infinity : 400 * std::log10(score / (1 - score));
}

[[nodiscard]] inline double score_of(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

struct Interval {
  double low = 0;
  double high = 0;
};

enum class Verdict { undecided, accepted, rejected };

class Tally {
 public:
  void add(Outcome first, Outcome second) {
    ++games_.at(static_cast<std::size_t>(first));
    ++games_.at(static_cast<std::size_t>(second));
    ++pairs_.at(static_cast<std::size_t>(first) + static_cast<std::size_t>(second));
  }

  [[nodiscard]] int count(Outcome outcome) const {
    return games_.at(static_cast<std::size_t>(outcome));
  }
  [[nodiscard]] int games() const { return games_[0] + games_[1] + games_[2]; }

  /// The share of the points. Precondition, here and below: `games() > 0`.
  [[nodiscard]] double score() const {
    return (count(Outcome::win) + count(Outcome::draw) / 2.0) / games();
  }

  /// The 95% interval of the Elo difference.
  [[nodiscard]] Interval interval() const {
    const double margin = 1.96 * std::sqrt(variance_of_score());
    return {elo_of(score() - margin), elo_of(score() + margin)};
  }

  /// The log-likelihood ratio of "ahead by `gain` Elo" to "level", in the normal approximation.
  [[nodiscard]] double evidence_for(double gain) const {
    const double ahead = score_of(gain);
    return (ahead - 0.5) * (2 * score() - ahead - 0.5) / (2 * variance_of_score());
  }

  /// Wald's sequential test between the two, which errs one time in twenty either way.
  [[nodiscard]] Verdict verdict_on(double gain) const {
    const double evidence = evidence_for(gain);
    if (std::abs(evidence) < std::log(0.95 / 0.05)) {
      return Verdict::undecided;
    }
    return evidence > 0 ? Verdict::accepted : Verdict::rejected;
  }

 private:
  /// A little of every result is assumed, so that a short run of equal ones is not certainty.
  [[nodiscard]] double variance_of_score() const {
    constexpr double assumed = 0.2;
    const double pairs = games() / 2.0;
    double squares = 0;
    for (std::size_t points = 0; points < pairs_.size(); ++points) {
      squares +=
          (pairs_[points] + assumed) * std::pow(static_cast<double>(points) / 4 - score(), 2);
    }
    return squares / (pairs * pairs);
  }

  std::array<int, 3> games_{};
  std::array<int, 5> pairs_{};  // by their half points
};

}  // namespace arena
