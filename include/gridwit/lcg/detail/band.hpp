// A clue recast as a linear inequality, which is what stepping and lattices can use. With the state
// written x = low + known * z, for a `low` that is given, a band says that
//
//     (slope * z + offset(low)) mod modulus  <=  limit.
#pragma once

#include <cstdint>
#include <gridwit/lcg/detail/clue.hpp>
#include <optional>
#include <utility>

namespace gridwit::lcg::detail {

/// A rule that takes every number of some set to at most `limit`.
struct Squeeze {
  Recurrence rule;
  std::uint64_t limit = 0;
};

/// Squeezes the numbers i + period * q, for i up to `max_i` and q up to `max_q`, into a short arc.
/// A multiplier u does so if both u and u * period are small, and the best such u is among the
/// factors in Euclid's algorithm. For one exact remainder it is the inverse of the period.
[[nodiscard]] inline std::optional<Squeeze> squeeze(Modulus modulus, Modulus period,
                                                    std::uint64_t max_i, std::uint64_t max_q) {
  std::optional<Squeeze> best;
  double best_width = 0.9 * modulus.as_double();  // Anything wider is of no use.
  const auto consider = [&](std::uint64_t factor, bool negative, std::uint64_t remainder) {
    const double width = static_cast<double>(factor) * static_cast<double>(max_i) +
                         static_cast<double>(remainder) * static_cast<double>(max_q) + 1;
    if (width < best_width) {
      best_width = width;
      const Recurrence rule = negative ? Recurrence(modulus.negate(factor), factor * max_i, modulus)
                                       : Recurrence(factor, 0, modulus);
      best = {rule, factor * max_i + remainder * max_q};
    }
  };
  std::uint64_t remainder = modulus.reduce(period.max() + 1);
  consider(1, false, remainder);
  // Takes one from the modulus, which may not fit, and gives it back to the first remainder.
  std::uint64_t before = modulus.max();
  std::uint64_t taken = 1;
  std::uint64_t factor_before = 0;
  std::uint64_t factor = 1;
  for (bool negative = true; remainder > 1; negative = !negative) {
    factor = std::exchange(factor_before, factor) + before / remainder * factor;
    remainder = std::exchange(before, remainder) % remainder + std::exchange(taken, 0);
    consider(factor, negative, remainder);
  }
  return best;
}

class Band {
 public:
  /// The band of z itself, which every z below `modulus` passes.
  [[nodiscard]] static Band everything(Modulus modulus) {
    return {{0, 0, modulus}, Modulus(1), {Recurrence::identity(modulus), modulus.max()}, 1};
  }

  /// A band that holds wherever `clue` does, if there is one that says much about z.
  /// Precondition: the clue allows something.
  [[nodiscard]] static std::optional<Band> around(const Clue& clue, Modulus known) {
    const Modulus window = clue.window();
    const Arc arc = clue.is_periodic() ? clue.allowed().hull() : clue.allowed().hull(window);
    // The view's remainder by the grain does not depend on z, so it is divided away.
    const Modulus grain = gcd(clue.settled_by(known), clue.period());
    const std::uint64_t periods = clue.period().quotient(window.max() - arc.start);
    const auto squeezed =
        squeeze(window / grain, clue.period() / grain, grain.quotient(arc.span), periods);
    if (!squeezed) {
      return std::nullopt;
    }
    const std::uint64_t multiplier = clue.view().multiplier();
    const Band band(clue.view().then({1, window.negate(arc.start), window}), grain, *squeezed,
                    grain.quotient(window.multiply(multiplier, known.max(), multiplier)));
    return band.limit() < band.modulus().max() ? std::optional(band) : std::nullopt;
  }

  [[nodiscard]] Modulus modulus() const noexcept { return modulus_; }
  /// Shares no factor with the modulus.
  [[nodiscard]] std::uint64_t slope() const noexcept { return slope_; }
  [[nodiscard]] std::uint64_t limit() const noexcept { return limit_; }
  [[nodiscard]] double width() const noexcept { return static_cast<double>(limit_) + 1; }
  /// The part of all z that pass.
  [[nodiscard]] double share() const noexcept { return width() / modulus_.as_double(); }

  [[nodiscard]] std::uint64_t offset(State low) const noexcept {
    return common_.quotient(squeeze_(grain_.quotient(view_(low))));
  }

 private:
  // `rise` is what one more z adds to the view, counted in grains.
  Band(const Recurrence& view, Modulus grain, const Squeeze& squeezed, std::uint64_t rise)
      : view_(view),
        grain_(grain),
        squeeze_(squeezed.rule),
        slope_(squeeze_.modulus().multiply(squeeze_.multiplier(), rise)),
        common_(gcd(squeeze_.modulus(), slope_)),
        modulus_(squeeze_.modulus() / common_),
        limit_(common_.quotient(squeezed.limit)) {
    slope_ = common_.quotient(slope_);
  }

  Recurrence view_;
  Modulus grain_;
  Recurrence squeeze_;
  std::uint64_t slope_;
  Modulus common_;  // The factor that slope and modulus had in common.
  Modulus modulus_;
  std::uint64_t limit_;
};

}  // namespace gridwit::lcg::detail
