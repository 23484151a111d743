// What `find_constants` is told, and what it answers.
#pragma once

#include <gridwit/core/limits.hpp>
#include <gridwit/lcg/wide/generator.hpp>
#include <optional>
#include <vector>

namespace gridwit::lcg::wide {

struct ConstantsOptions {
  /// Those that are known.
  std::optional<Integer> modulus{}, multiplier{}, increment{};
  /// The values are so many top bits of each state. By default they are whole states.
  std::optional<int> top_bits{};
  /// As for `solve`.
  Limits limits{};
};

/// Constants under which a generator gives the values.
struct Fit {
  Recurrence rule;
  /// The state behind the last value. `Stream({rule}, state)` predicts the next ones.
  Integer state;
  /// About how many sets of constants with this modulus fit, this one included. From whole states
  /// they all predict the same values. From top bits they do but for a rare last digit, unless
  /// `may_be_chance()`, and this is the one with the least increment.
  Integer alike = 1;
  /// By how many bits the values say more than it takes to name the state and what was unknown.
  double spare_bits = 0;

  /// Whether values of no LCG would fit some constants as well, one time in a thousand or more.
  [[nodiscard]] bool may_be_chance() const noexcept { return spare_bits < 10; }
};

struct Constants {
  /// One for each modulus that fits, the smallest and so the likeliest first.
  std::vector<Fit> fits{};
  /// Whether the lack of a fit is a proof. It is not where the values are too few or too regular,
  /// where a limit was reached, nor where they are top bits and the multiplier or modulus is
  /// unknown.
  bool decided = false;
};

namespace detail {

/// Of `values` that each take one of 2^`bits_each`, under a modulus of `state_bits`.
[[nodiscard]] inline double spare_bits_of(std::size_t values, double bits_each, double state_bits,
                                          const ConstantsOptions& known) {
  const int unknowns =
      1 + (known.modulus ? 0 : 1) + (known.multiplier ? 0 : 1) + (known.increment ? 0 : 1);
  return static_cast<double>(values) * bits_each - unknowns * state_bits;
}

}  // namespace detail
}  // namespace gridwit::lcg::wide
