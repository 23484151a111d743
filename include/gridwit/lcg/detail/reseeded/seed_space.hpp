// The seeds of a reseeded problem that need searching, and the way back from a place's state to
// them.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/interval_set.hpp>
#include <gridwit/lcg/detail/arithmetic/sorting.hpp>
#include <gridwit/lcg/reseeded_problem.hpp>
#include <vector>

namespace gridwit::lcg::detail {

/// One period of seeds. An xor breaks a period that is no power of two, and then it is all the
/// seeds of 32 bits, or of as many as the period has.
[[nodiscard]] inline SeedRange usual_seeds(const ReseededProblem& problem) {
  const Modulus period = problem.generator().seed_period();
  const bool is_broken =
      !period.is_power_of_two() && std::ranges::any_of(problem.places(), [](const auto& place) {
        return place.reseeding.mask != 0;
      });
  return {0, largest(is_broken ? Modulus::power_of_two((std::max)(period.bits(), 32)) : period)};
}

class SeedSpace {
 public:
  using Place = ReseededProblem::Place;

  explicit SeedSpace(const ReseededProblem& problem)
      : generator_(problem.generator()), period_(generator_.seed_period()) {
    const SeedRange given = problem.seeds().value_or(usual_seeds(problem));
    // Sums and xor never carry downward, so under a power of two a second period repeats the first.
    const std::uint64_t span =
        period_.is_power_of_two() ? (std::min)(given.span(), largest(period_)) : given.span();
    whole_ = {given.first(), given.first() + span};
    std::vector<Seed> starts{whole_.low};
    for (const Place& place : problem.places()) {
      mask_bits_ = (std::max)(mask_bits_, Modulus::above(place.reseeding.mask).bits());
      const Seed wraps = 0 - static_cast<Seed>(place.reseeding.addend);
      if (!period_.is_power_of_two() && wraps > whole_.low && wraps <= whole_.high) {
        starts.push_back(wraps);
      }
    }
    sort_ascending(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    for (std::size_t i = 0; i < starts.size(); ++i) {
      pieces_.push_back({starts[i], i + 1 < starts.size() ? starts[i + 1] - 1 : whole_.high});
    }
    if (period_.is_power_of_two()) {
      const bool scrambles = generator_.seeding == Seeding::java;
      const int own_bits =
          scrambles ? Modulus::above(generator_.recurrence.multiplier()).bits() : 0;
      mask_bits_ = (std::min)((std::max)(mask_bits_, own_bits), period_.bits());
    }
  }

  [[nodiscard]] Interval whole() const noexcept { return whole_; }
  /// Within each, no sum passes 2^64 in a way that the modulus could tell.
  [[nodiscard]] const std::vector<Interval>& pieces() const noexcept { return pieces_; }
  [[nodiscard]] Modulus period() const noexcept { return period_; }

  /// No xor touches a bit from this one up. So along seeds that are 2^mask_bits() apart, the state
  /// of each place moves evenly, but for a seed that counts as 1 in place of 0.
  [[nodiscard]] int mask_bits() const noexcept { return mask_bits_; }
  /// A seed's bits are this much higher in the state.
  [[nodiscard]] int shift() const noexcept { return generator_.modulus().bits() - period_.bits(); }

  /// Whether `for_each_seed` takes only a few steps.
  [[nodiscard]] bool can_go_back() const noexcept {
    const double steps =
        (whole_.size() + 2 * Modulus::power_of_two(mask_bits_).as_double()) / period_.as_double();
    return period_.is_power_of_two() || steps * static_cast<double>(pieces_.size()) < 256;
  }

  /// Calls `visit` with every seed that leaves `state` at `place`, and perhaps a few more.
  template <std::invocable<Seed> Visit>
  void for_each_seed(const Place& place, State state, const Visit& visit) const {
    const Seed scrambled =
        generator_.seeding == Seeding::java ? generator_.recurrence.multiplier() : 0;
    for_each_congruent(place.reseeding, (state >> shift()) ^ scrambled, visit);
    if (state == 1) {
      for_each_congruent(place.reseeding, 0, visit);
    }
  }

  /// The same for the seeds that are reseeded to `residue`, mod the period.
  template <std::invocable<Seed> Visit>
  void for_each_congruent(Reseeding reseeding, Seed residue, const Visit& visit) const {
    const auto addend = static_cast<Seed>(reseeding.addend);
    if (period_.is_power_of_two()) {
      const std::uint64_t offset = period_.reduce((residue ^ reseeding.mask) - addend - whole_.low);
      if (offset <= whole_.span()) {
        visit(whole_.low + offset);
      }
      return;
    }
    const std::uint64_t free_bits = largest(Modulus::power_of_two(mask_bits_));
    for (const Interval piece : pieces_) {
      const Interval hull{(piece.low + addend) & ~free_bits, (piece.high + addend) | free_bits};
      const std::uint64_t first = period_.subtract(residue, period_.reduce(hull.low));
      for (std::uint64_t i = 0; first <= hull.span() && i <= period_.quotient(hull.span() - first);
           ++i) {
        const Seed seed =
            ((hull.low + first + i * (largest(period_) + 1)) ^ reseeding.mask) - addend;
        if (seed - piece.low <= piece.span()) {
          visit(seed);
        }
      }
    }
  }

 private:
  Generator generator_;
  Modulus period_;
  Interval whole_;
  std::vector<Interval> pieces_;
  int mask_bits_ = 0;
};

}  // namespace gridwit::lcg::detail
