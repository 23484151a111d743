// What was seen of a generator: its draws in order, and what is known of its seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/core/expected.hpp>
#include <gridwit/lcg/detail/draws/observation.hpp>
#include <gridwit/lcg/detail/draws/ranks.hpp>
#include <gridwit/lcg/stream.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg {

class Problem;

namespace detail {
[[nodiscard]] inline const std::vector<Observation>& observations_of(
    const Problem& problem) noexcept;
}  // namespace detail

class Problem {
 public:
  /// Says whether to keep a state that fits all else. Its stream starts before the first value.
  using Predicate = std::function<bool(Stream)>;

  /// The most by which a problem's gaps may be longer than their least, all together.
  static constexpr std::uint64_t max_unknown_steps = 1'000'000;

  /// Throws `InputError` if the generator's parts do not go together.
  explicit Problem(const Generator& generator)
      : generator_(generator), gap_(Recurrence::identity(generator.modulus())) {
    detail::check(generator);
  }

  /// The next draw gave one of `values`. Throws `InputError`, and changes nothing, if the generator
  /// has no such draw or a value is outside its range.
  Problem& saw(Draw draw, const Values& values) {
    const detail::Sampler sampler = detail::sampler_for(generator_, draw);
    observations_.push_back({gap_, sampler, detail::ranks_of(sampler, values), slack_});
    slack_ = 0;
    gap_ = Recurrence::identity(generator_.modulus());
    return *this;
  }

  /// The same, but it returns the error. Otherwise it returns the new `draw_count()`.
  Expected<std::size_t> try_saw(Draw draw, const Values& values) {
    if (const auto error = detail::observation_error(generator_, draw, values)) {
      return *error;
    }
    return saw(draw, values).draw_count();
  }

  /// The generator took `steps` steps unseen. For an unseen draw, which may take more than one
  /// step, use `saw(draw, anything())`. O(log steps).
  Problem& skip(std::uint64_t steps) {
    gap_ = gap_.then(generator_.recurrence.jump(steps));
    return *this;
  }

  /// The generator took from `least` to `most` steps unseen. Throws `InputError`, and changes
  /// nothing, if `most` is the less, or if such gaps pass `max_unknown_steps` in all.
  Problem& skip(std::uint64_t least, std::uint64_t most) {
    static_cast<void>(try_skip(least, most).value());
    return *this;
  }

  /// The same, but it returns the error. Otherwise it returns `draw_count()`.
  Expected<std::size_t> try_skip(std::uint64_t least, std::uint64_t most) {
    using gridwit::detail::input_error;
    if (most < least) {
      return input_error("the gap ", least, "..", most, " ends before it starts");
    }
    if (most - least > max_unknown_steps - unknown_steps_) {
      return input_error("gaps may leave at most ", max_unknown_steps, " steps in doubt, in all");
    }
    slack_ += most - least;
    unknown_steps_ += most - least;
    return skip(least).draw_count();
  }

  /// The first state was left by one of `seeds`.
  Problem& seeded_from(SeedRange seeds) {
    seeds_ = seeds;
    return *this;
  }

  /// Adds a last filter. A search with several threads calls it from all of them.
  Problem& where(Predicate predicate) {
    predicates_.push_back(std::move(predicate));
    return *this;
  }

  /// Whether `state` fits all of the above, by running it forward. O(observations),
  /// times the unknown steps at worst.
  [[nodiscard]] bool fits(State state) const {
    if (state > detail::largest(generator_.modulus()) ||
        !detail::run_through(state, observations_, generator_.recurrence) ||
        (seeds_ && !generator_.seed_of(state, *seeds_))) {
      return false;
    }
    for (const Predicate& holds : predicates_) {
      if (!holds(Stream(generator_, state))) {
        return false;
      }
    }
    return true;
  }

  /// The generator as it stands after the last observation or skip, had it started at `state`.
  /// Its draws are the prediction. Where gaps of several lengths fit, it takes the fewest steps.
  /// The cost is that of `fits`.
  [[nodiscard]] Stream after(State state) const {
    if (const auto end = unknown_steps_ > 0
                             ? detail::run_through(state, observations_, generator_.recurrence)
                             : std::nullopt) {
      return {generator_, gap_(*end)};
    }
    for (const detail::Observation& observation : observations_) {
      state = observation.gap(state);
      observation.sampler.next_rank(state);
    }
    return {generator_, gap_(state)};
  }

  /// Whether gaps of other lengths fit `state` too and end elsewhere, so that `after` is a guess.
  [[nodiscard]] bool ends_in_doubt(State state) const {
    const std::vector<State> ends = detail::ends_after(state, observations_, generator_.recurrence);
    return !ends.empty() && (slack_ > 0 || ends != std::vector(ends.size(), ends[0]));
  }

  [[nodiscard]] const Generator& generator() const noexcept { return generator_; }
  [[nodiscard]] const std::optional<SeedRange>& seeds() const noexcept { return seeds_; }
  /// The draws that it was told of.
  [[nodiscard]] std::size_t draw_count() const noexcept { return observations_.size(); }

 private:
  friend const std::vector<detail::Observation>& detail::observations_of(const Problem&) noexcept;

  Generator generator_;
  std::vector<detail::Observation> observations_;
  Recurrence gap_;           // The steps skipped since the last observation.
  std::uint64_t slack_ = 0;  // And how many more there may have been.
  std::uint64_t unknown_steps_ = 0;
  std::optional<SeedRange> seeds_;
  std::vector<Predicate> predicates_;
};

inline const std::vector<detail::Observation>& detail::observations_of(
    const Problem& problem) noexcept {
  return problem.observations_;
}

}  // namespace gridwit::lcg
