// Unknown constants from whole states. Each equation in which the unknown constants cancel holds
// mod m, so m divides the greatest common divisor of their errors. ../../constants.hpp has the case
// where all three are unknown.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/wide/fit.hpp>
#include <optional>
#include <span>

namespace gridwit::lcg::wide::detail {

/// That a * before = after (mod m), for the multiplier a.
struct Step {
  Integer before, after;
};

/// A known increment is taken off, and an unknown one cancels between two steps.
[[nodiscard]] inline std::vector<Step> steps_of(std::span<const Integer> states,
                                                const ConstantsOptions& known) {
  std::vector<Step> steps;
  for (std::size_t i = known.increment ? 1 : 2; i < states.size(); ++i) {
    steps.push_back(known.increment
                        ? Step{states[i - 1], states[i] - *known.increment}
                        : Step{states[i - 1] - states[i - 2], states[i] - states[i - 1]});
  }
  return steps;
}

/// Zero if the steps show none.
[[nodiscard]] inline Integer multiple_of_modulus(const std::vector<Step>& steps,
                                                 const ConstantsOptions& known) {
  Integer multiple = 0;
  for (std::size_t i = known.multiplier ? 0 : 1; i < steps.size(); ++i) {
    const Step other = known.multiplier ? Step{1, *known.multiplier} : steps[i - 1];
    multiple = bezout(multiple, abs(steps[i].before * other.after - steps[i].after * other.before))
                   .divisor;
  }
  return multiple;
}

/// Where several multipliers fit, it prefers one that needs no increment.
[[nodiscard]] inline std::optional<Fit> fit_under(const Integer& modulus,
                                                  std::span<const Integer> states,
                                                  const std::vector<Step>& steps,
                                                  const ConstantsOptions& known) {
  std::optional<ResidueClass> all =
      known.multiplier ? ResidueClass{*known.multiplier, modulus} : ResidueClass{};
  for (auto step = steps.begin(); all && step != steps.end(); ++step) {
    all = narrowed(*all, step->before, step->after, modulus);
  }
  if (!all) {
    return std::nullopt;
  }
  const Integer a = known.increment
                        ? all->first
                        : narrowed(*all, states[0], states[1], modulus).value_or(*all).first;
  return Fit{{a, known.increment ? *known.increment : states[1] - a * states[0], modulus},
             states.back(),
             modulus / all->step};
}

[[nodiscard]] inline Constants constants_of_states(std::span<const Integer> states,
                                                   const ConstantsOptions& known,
                                                   gridwit::detail::Meter& meter) {
  constexpr unsigned most_cofactors = 1U << 20U;
  const std::vector<Step> steps = steps_of(states, known);
  const Integer multiple = known.modulus ? *known.modulus : multiple_of_modulus(steps, known);
  if (multiple == 0 || states.size() < 2 || (steps.empty() && !known.multiplier)) {
    return {};
  }
  // The modulus is multiple / cofactor, and is above every state.
  const Integer least_modulus = *std::max_element(states.begin(), states.end()) + 1;
  const Integer last_cofactor = known.modulus ? 1 : multiple / least_modulus;
  if (last_cofactor > most_cofactors) {
    return {};
  }
  Constants constants;
  for (auto cofactor = last_cofactor.convert_to<unsigned>(); cofactor > 0 && meter.spend(1);
       --cofactor) {
    if (integer_modulus(multiple, cofactor) != 0 || modulus_error(multiple / cofactor)) {
      continue;
    }
    if (auto fit = fit_under(multiple / cofactor, states, steps, known)) {
      const double state_bits = log2_of(fit->rule.modulus());
      fit->spare_bits = spare_bits_of(
          states.size(), known.modulus ? state_bits : log2_of(least_modulus), state_bits, known);
      constants.fits.push_back(std::move(*fit));
    }
  }
  constants.decided = !meter.stopped();
  return constants;
}

}  // namespace gridwit::lcg::wide::detail
