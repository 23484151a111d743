// Finds the constants of a generator that are not known, from whole states or from their top bits.
#pragma once

#include <cstddef>
#include <gridwit/core/expected.hpp>
#include <gridwit/lcg/wide/detail/top_bits.hpp>
#include <gridwit/lcg/wide/detail/whole_states.hpp>
#include <gridwit/lcg/wide/fit.hpp>
#include <gridwit/lcg/wide/solve.hpp>
#include <span>

namespace gridwit::lcg::wide {

namespace detail {

[[nodiscard]] inline std::optional<InputError> values_error(std::span<const Integer> values,
                                                            const ConstantsOptions& known) {
  if (auto error = known.modulus ? modulus_error(*known.modulus) : std::nullopt) {
    return error;
  }
  const int bits = known.modulus ? bits_in(*known.modulus - 1) : max_bits;
  if (known.top_bits && (*known.top_bits < 1 || *known.top_bits > bits)) {
    return input_error("the top bits must be from 1 to ", bits, ", not ", *known.top_bits);
  }
  if (values.size() > Problem::max_values) {
    return input_error("to find constants, give at most ", Problem::max_values, " values");
  }
  const Integer largest = (known.modulus.value_or(power_of_two(bits)) - 1) /
                          power_of_two(bits - known.top_bits.value_or(bits));
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] < 0 || values[i] > largest) {
      return input_error("value ", i + 1, ": ", quote(values[i].str()),
                         known.top_bits ? " does not fit the top bits of a state"
                                        : " is not a state, from 0 to below the modulus");
    }
  }
  return std::nullopt;
}

}  // namespace detail

/// As `find_constants`, but it returns the error.
inline Expected<Constants> try_find_constants(std::span<const Integer> values,
                                              const ConstantsOptions& options = {}) {
  if (const auto error = detail::values_error(values, options)) {
    return *error;
  }
  detail::Budget budget(options.limits);
  detail::Meter meter(budget);
  return options.top_bits ? detail::TopBitsSearch(values, options, meter).run()
                          : detail::constants_of_states(values, options, meter);
}

/// The constants under which a generator gives `values` in a row.
/// Throws `InputError` if a value or an option is out of range.
[[nodiscard]] inline Constants find_constants(std::span<const Integer> values,
                                              const ConstantsOptions& options = {}) {
  return try_find_constants(values, options).value();
}

}  // namespace gridwit::lcg::wide
