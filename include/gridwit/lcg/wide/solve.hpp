// Finds the state of a wide generator from whole or truncated outputs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/expected.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/lcg/solution.hpp>
#include <gridwit/lcg/wide/detail/box_search.hpp>
#include <gridwit/lcg/wide/generator.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::lcg::wide {

class Problem;

namespace detail {

struct Observation {
  /// From the first state to the one that was read.
  Recurrence to_read;
  Sampler sampler;
  Integer value;
};

[[nodiscard]] inline const std::vector<Observation>& observations_of(
    const Problem& problem) noexcept;

}  // namespace detail

/// What was seen of a wide generator: exact values, and steps that were not seen.
class Problem {
 public:
  static constexpr std::size_t max_values = 10'000;

  explicit Problem(Generator generator)
      : generator_(std::move(generator)), to_current_(generator_.recurrence.jump(0)) {}

  /// The next draw gave `value`. Throws `InputError`, and changes nothing, if the generator has no
  /// such draw or value, past `max_values`, and for `mod` of output bits that do not reach bit 0.
  Problem& saw(Draw draw, const Integer& value) {
    static_cast<void>(try_saw(draw, value).value());
    return *this;
  }

  /// The same, but it returns the error. Otherwise it returns the number of values so far.
  Expected<std::size_t> try_saw(Draw draw, const Integer& value) {
    if (const auto error = detail::draw_error(generator_, draw)) {
      return *error;
    }
    detail::Sampler sampler = detail::sampler_for(generator_, draw);
    if (value < sampler.offset || value >= sampler.offset + sampler.count) {
      return detail::input_error(value.str(), " is outside the range of ", draw, ", ",
                                 sampler.offset.str(), " to ",
                                 (sampler.offset + sampler.count - 1).str());
    }
    if (sampler.takes_remainder && sampler.shift > 0) {
      return InputError(
          "past 64 bits, a state cannot be found from mod:N of output bits that leave out bit 0");
    }
    if (observations_.size() == max_values) {
      return detail::input_error("past 64 bits, the values pass the limit of ", max_values);
    }
    to_current_ = to_current_.then(generator_.recurrence);
    observations_.push_back({to_current_, std::move(sampler), value});
    return observations_.size();
  }

  /// The generator took `steps` steps unseen.
  Problem& skip(const Integer& steps) {
    to_current_ = to_current_.then(generator_.recurrence.jump(steps));
    return *this;
  }

  /// O(values).
  [[nodiscard]] bool fits(const Integer& state) const {
    return std::ranges::all_of(observations_, [&](const detail::Observation& seen) {
      return seen.sampler.value_of(seen.to_read(state)) == seen.value;
    });
  }

  /// The generator after the last value or skip, had it started at `state`.
  [[nodiscard]] Stream after(const Integer& state) const {
    return {generator_, to_current_(state)};
  }

  [[nodiscard]] const Generator& generator() const noexcept { return generator_; }

 private:
  friend const std::vector<detail::Observation>& detail::observations_of(const Problem&) noexcept;

  Generator generator_;
  Recurrence to_current_;
  std::vector<detail::Observation> observations_;
};

struct SolveOptions {
  std::size_t max_solutions = 1000;
  /// Work is counted in products of two wide numbers, roughly.
  Limits limits{};
};

struct Found {
  /// Those before the first value, ascending. Where too many fit, these need not be the least.
  std::vector<Integer> states{};
  Coverage coverage = Coverage::complete;
  /// By how many bits the values say more than the state needs, or less if it is negative.
  double spare_bits = 0;

  [[nodiscard]] bool complete() const noexcept { return coverage == Coverage::complete; }
};

namespace detail {

inline const std::vector<Observation>& observations_of(const Problem& problem) noexcept {
  return problem.observations_;
}

/// The states whose remainders by the factors that each `mod` shares with its modulus are as seen.
[[nodiscard]] inline std::optional<ResidueClass> fitting_low_parts(
    const std::vector<Observation>& observations) {
  std::optional<ResidueClass> states = ResidueClass{};
  for (const auto& [to_read, sampler, value] : observations) {
    if (states && sampler.takes_remainder) {
      states = narrowed(*states, to_read.multiplier(), value - sampler.offset - to_read.increment(),
                        bezout(sampler.count, sampler.modulus).divisor);
    }
  }
  return states;
}

/// What a value says of z, where the state is `states.first` + `states.step` * z. Nothing if no
/// state gives it. A remainder v by n is the range of (y - v) / n, and that is a product too.
[[nodiscard]] inline std::optional<Inequality> inequality_of(const Observation& seen,
                                                             const ResidueClass& states) {
  const Sampler& sampler = seen.sampler;
  const Integer value = seen.value - sampler.offset, m = sampler.modulus;
  const Integer slope = seen.to_read.multiplier() * states.step, y = seen.to_read(states.first);
  if (sampler.takes_remainder) {
    const auto [shared, inverse, unused] = bezout(sampler.count, m);
    const Integer rest = m / shared;
    return value >= m ? std::nullopt
                      : std::optional(Inequality{residue(slope / shared * inverse, rest),
                                                 residue((y - value) / shared * inverse, rest),
                                                 rest, (m - 1 - value) / sampler.count});
  }
  const auto first_with = [&](const Integer& least) {
    return (std::min)(-floor_quotient(-least * sampler.fields(), sampler.count) << sampler.shift,
                      m);
  };
  const Integer low = first_with(value), end = first_with(value + 1);
  return low == end ? std::nullopt
                    : std::optional(Inequality{slope % m, residue(y - low, m), m, end - 1 - low});
}

}  // namespace detail

/// Lists the states that fit by a lattice, and checks each by running it forward. That is quick if
/// up to 48 of the values say a few bits more than the state has; one bit a value is never enough.
[[nodiscard]] inline Found solve(const Problem& problem, const SolveOptions& options = {}) {
  const auto& observations = detail::observations_of(problem);
  const Integer& modulus = problem.generator().recurrence.modulus();
  const auto states = detail::fitting_low_parts(observations);
  if (!states) {
    return {};
  }
  const Integer count = modulus / states->step;
  Found found{.spare_bits = -detail::log2_of(count)};
  std::vector<detail::Inequality> inequalities;
  for (const detail::Observation& seen : observations) {
    const auto inequality = detail::inequality_of(seen, *states);
    if (!inequality) {
      return {};
    }
    found.spare_bits += inequalities.emplace_back(*inequality).bits();
  }
  detail::Budget budget(options.limits);
  detail::Meter meter(budget);
  const bool finished =
      detail::BoxSearch(count, std::move(inequalities), meter).run([&](const Integer& z) {
        if (Integer state = states->first + states->step * z; problem.fits(state)) {
          found.states.push_back(std::move(state));
        }
        return found.states.size() <= options.max_solutions;
      });
  std::sort(found.states.begin(), found.states.end());
  found.coverage = finished          ? Coverage::complete
                   : meter.stopped() ? Coverage::stopped
                                     : Coverage::too_many;
  found.states.resize((std::min)(found.states.size(), options.max_solutions));
  return found;
}

}  // namespace gridwit::lcg::wide
