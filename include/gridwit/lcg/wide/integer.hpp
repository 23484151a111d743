// The whole numbers of the wide generators, and the number theory that Boost leaves out.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <gridwit/core/error.hpp>
#include <optional>
#include <utility>

namespace gridwit::lcg::wide {

/// A whole number of any size. It converts to and from `boost::multiprecision::cpp_int`.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

/// A modulus is at most 2 to this power.
inline constexpr int max_bits = 1024;

namespace detail {

using gridwit::detail::input_error;
using gridwit::detail::refuse;

/// The bits of its magnitude; none for zero.
[[nodiscard]] inline int bits_in(const Integer& number) {
  return number == 0 ? 0 : static_cast<int>(msb(abs(number))) + 1;
}

[[nodiscard]] inline Integer power_of_two(int bits) {
  return Integer(1) << static_cast<unsigned>(bits);
}

/// `number` / 2^`exponent`, to a double's precision.
[[nodiscard]] inline double scaled_down(const Integer& number, int exponent) {
  const int cut = (std::max)(bits_in(number) - 62, 0);
  const auto top =
      static_cast<double>((abs(number) >> static_cast<unsigned>(cut)).convert_to<long long>());
  return std::ldexp(number < 0 ? -top : top, cut - exponent);
}

/// Precondition: `number` is positive.
[[nodiscard]] inline double log2_of(const Integer& number) {
  return std::log2(scaled_down(number, bits_in(number))) + bits_in(number);
}

/// The remainder that is not negative, and the quotient rounded down. The divisor is positive.
[[nodiscard]] inline Integer residue(const Integer& number, const Integer& modulus) {
  Integer rest = number % modulus;
  return rest < 0 ? rest + modulus : rest;
}
[[nodiscard]] inline Integer floor_quotient(const Integer& number, const Integer& divisor) {
  return (number - residue(number, divisor)) / divisor;
}

/// The greatest common divisor, as `left_factor` * left + `right_factor` * right.
struct Bezout {
  Integer divisor, left_factor, right_factor;
};

/// Precondition: neither is negative.
[[nodiscard]] inline Bezout bezout(const Integer& left, const Integer& right) {
  Bezout now{left, 1, 0}, next{right, 0, 1};
  while (next.divisor != 0) {
    const Integer times = now.divisor / next.divisor;
    now = std::exchange(
        next, {now.divisor - times * next.divisor, now.left_factor - times * next.left_factor,
               now.right_factor - times * next.right_factor});
  }
  return now;
}

/// The numbers `first` + k * `step`, for every whole k.
struct ResidueClass {
  Integer first = 0, step = 1;
};

/// The x of `among` for which factor * x = product (mod `modulus`), if there are any.
[[nodiscard]] inline std::optional<ResidueClass> narrowed(const ResidueClass& among,
                                                          const Integer& factor,
                                                          const Integer& product,
                                                          const Integer& modulus) {
  const auto [divisor, inverse, unused] = bezout(residue(factor * among.step, modulus), modulus);
  const Integer wanted = residue(product - factor * among.first, modulus);
  if (wanted % divisor != 0) {
    return std::nullopt;
  }
  const Integer period = modulus / divisor;
  return ResidueClass{among.first + among.step * residue(wanted / divisor * inverse, period),
                      among.step * period};
}

}  // namespace detail
}  // namespace gridwit::lcg::wide
