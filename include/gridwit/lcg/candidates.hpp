// The seeds of a range that are still possible, narrowed as each value arrives. For a whole period,
// see `solve`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/core/error.hpp>
#include <gridwit/core/expected.hpp>
#include <gridwit/lcg/detail/draws/ranks.hpp>
#include <gridwit/lcg/stream.hpp>
#include <span>
#include <vector>

namespace gridwit::lcg {

class Candidates {
 public:
  /// A seed, and the state that it has come to.
  struct Candidate {
    Seed seed = 0;
    State state = 0;
  };

  /// Each takes 16 bytes.
  static constexpr std::uint64_t max_seeds = std::uint64_t{1} << 24U;

  /// Throws `InputError` for more than `max_seeds` seeds.
  Candidates(const Generator& generator, SeedRange seeds) : generator_(generator) {
    detail::check(generator);
    if (seeds.span() >= max_seeds) {
      gridwit::detail::refuse("the seed range ", seeds, " passes the limit of ", max_seeds,
                              " candidates; solve() takes any range");
    }
    left_.reserve(static_cast<std::size_t>(seeds.span() + 1));
    for (std::uint64_t i = 0; i <= seeds.span(); ++i) {
      left_.push_back({seeds.first() + i, generator.state_of(seeds.first() + i)});
    }
  }

  /// Keeps the seeds whose next draw gives one of `values`. O(size). Throws `InputError`, and
  /// changes nothing, if the generator has no such draw or a value is outside its range.
  Candidates& saw(Draw draw, const Values& values) {
    const detail::Sampler sampler = detail::sampler_for(generator_, draw);
    const detail::IntervalSet ranks = detail::ranks_of(sampler, values);
    std::size_t kept = 0;
    for (Candidate candidate : left_) {
      const bool fits = ranks.contains(sampler.next_rank(candidate.state));
      left_[kept] = candidate;
      kept += fits ? 1 : 0;
    }
    left_.resize(kept);
    return *this;
  }

  /// The same, but it returns the error. Otherwise it returns the new `size()`.
  Expected<std::size_t> try_saw(Draw draw, const Values& values) {
    if (const auto error = detail::observation_error(generator_, draw, values)) {
      return *error;
    }
    return saw(draw, values).size();
  }

  /// The generator took `steps` steps unseen. O(size + log steps).
  Candidates& skip(std::uint64_t steps) {
    const Recurrence jump = generator_.recurrence.jump(steps);
    for (Candidate& candidate : left_) {
      candidate.state = jump(candidate.state);
    }
    return *this;
  }

  /// Ascending by seed.
  [[nodiscard]] std::span<const Candidate> left() const noexcept { return left_; }
  [[nodiscard]] std::size_t size() const noexcept { return left_.size(); }

 private:
  Generator generator_;
  std::vector<Candidate> left_;
};

}  // namespace gridwit::lcg
