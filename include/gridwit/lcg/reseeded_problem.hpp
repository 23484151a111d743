// What was seen of a generator that is seeded anew for each second or place, from one unknown seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <gridwit/lcg/problem.hpp>
#include <gridwit/lcg/solution.hpp>
#include <optional>
#include <utility>

namespace gridwit::lcg {

/// The generator is seeded with (seed + `addend`) xor `mask`, in 64-bit arithmetic.
struct Reseeding {
  std::int64_t addend = 0;
  std::uint64_t mask = 0;

  [[nodiscard]] constexpr Seed operator()(Seed seed) const noexcept {
    return (seed + static_cast<Seed>(addend)) ^ mask;
  }

  friend constexpr bool operator==(const Reseeding&, const Reseeding&) = default;
};

class ReseededProblem {
 public:
  /// One seeding, and what was seen after it.
  struct Place {
    Reseeding reseeding;
    Problem problem;

    [[nodiscard]] State state_of(Seed seed) const noexcept {
      return problem.generator().state_of(reseeding(seed));
    }
  };

  static constexpr std::size_t max_places = 10'000;

  /// It starts with one place, which the seed itself seeds.
  /// Throws `InputError` if the generator's parts do not go together.
  explicit ReseededProblem(const Generator& generator) {
    places_.push_back({{}, Problem(generator)});
  }

  /// Starts another place. The one that it started with is dropped if no value was seen there. Tell
  /// the problem that it returns what was seen next; it stays valid. Throws `InputError` past
  /// `max_places`.
  Problem& reseed(Reseeding reseeding) {
    if (!std::exchange(is_reseeded_, true) && last().draw_count() == 0) {
      places_.back() = {reseeding, Problem(generator())};
    } else if (places_.size() < max_places) {
      places_.push_back({reseeding, Problem(generator())});
    } else {
      gridwit::detail::refuse("a problem has at most ", max_places, " places");
    }
    return last();
  }

  /// The one unknown seed is among `seeds`. By default it is below `seed_period()`, or has up to
  /// 32 bits where an xor breaks a shorter period that is no power of two.
  ReseededProblem& seeded_from(SeedRange seeds) {
    seeds_ = seeds;
    return *this;
  }

  /// Whether `seed` fits every place. O(observations).
  [[nodiscard]] bool fits(Seed seed) const {
    for (const Place& place : places_) {
      if (!place.problem.fits(place.state_of(seed))) {
        return false;
      }
    }
    return !seeds_ || seeds_->contains(seed);
  }

  /// The generator as it stands at the end of the last place, for one of `solve`'s answers.
  [[nodiscard]] Stream after(const Solution& solution) const {
    return places_.back().problem.after(last_start(solution));
  }

  /// Whether that is a guess, as for a `Problem`.
  [[nodiscard]] bool ends_in_doubt(const Solution& solution) const {
    return places_.back().problem.ends_in_doubt(last_start(solution));
  }

  /// False until `reseed` is called. It is then solved as that `Problem`.
  [[nodiscard]] bool is_reseeded() const noexcept { return is_reseeded_; }

  [[nodiscard]] Problem& last() noexcept { return places_.back().problem; }
  [[nodiscard]] const std::deque<Place>& places() const noexcept { return places_; }
  [[nodiscard]] const Generator& generator() const noexcept {
    return places_[0].problem.generator();
  }
  [[nodiscard]] const std::optional<SeedRange>& seeds() const noexcept { return seeds_; }

 private:
  [[nodiscard]] State last_start(const Solution& solution) const {
    return is_reseeded_ ? places_.back().state_of(solution.seed.value_or(0)) : solution.state;
  }

  std::deque<Place> places_;
  std::optional<SeedRange> seeds_;
  bool is_reseeded_ = false;
};

}  // namespace gridwit::lcg
