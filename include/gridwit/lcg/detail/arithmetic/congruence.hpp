// Solves a linear congruence whose coefficient may have no inverse.
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/lcg/modulus.hpp>

namespace gridwit::lcg::detail {

/// The solutions are all that are congruent to `quotient` mod `modulus`.
struct ModularQuotient {
  std::uint64_t quotient;
  Modulus modulus;
};

/// The x with divisor * x = dividend (mod `modulus`). There is one just if g = gcd(divisor,
/// modulus) divides the dividend; if not, the result means nothing. Dividing all three by g leaves
/// a divisor that has an inverse.
[[nodiscard]] inline ModularQuotient divide_modulo(std::uint64_t dividend, std::uint64_t divisor,
                                                   Modulus modulus) {
  const Modulus g = gcd(modulus, divisor);
  const Modulus rest = modulus / g;
  const auto inverse = rest.inverse(g.quotient(divisor));
  assert(inverse);
  return {rest.multiply(g.quotient(dividend), *inverse), rest};
}

}  // namespace gridwit::lcg::detail
