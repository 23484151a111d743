// A constraint relaxed to a linear modular inequality, which is what stepping and lattices can use.
// With the state written x = low + known * z, where an earlier stage has found `low`, it says that
//
//     (slope * z + offset(low)) mod modulus  <=  limit.
//
// From the constraint's y = (a * x + c) mod m, and its divisor d, it takes four steps:
//
//  1. Shift. Less the start of the allowed values, y is i + d * q for a small i.
//  2. Divide by g = gcd(a * known, m, d), rounding down. The remainder that is dropped does not
//     depend on z, so the quotient is still affine in z, mod m / g.
//  3. Multiply, so that those numbers fall into one short range: see small_multiplier.hpp.
//  4. Divide likewise by the factor that the slope and the modulus now have in common.
#pragma once

#include <cstdint>
#include <gridwit/lcg/detail/constraints/constraint.hpp>
#include <gridwit/lcg/detail/lattice/small_multiplier.hpp>
#include <optional>

namespace gridwit::lcg::detail {

class Inequality {
 public:
  /// z mod `modulus` <= modulus - 1, which every z passes.
  [[nodiscard]] static Inequality trivial(Modulus modulus) {
    return {{0, 0, modulus}, Modulus(1), {Recurrence::identity(modulus), largest(modulus)}, 1};
  }

  /// That slope * z lies within `reach` of a multiple of `modulus`, whatever `low` is.
  /// Precondition: the slope has an inverse, and `reach` is under half the modulus.
  [[nodiscard]] static Inequality within(std::uint64_t reach, std::uint64_t slope,
                                         Modulus modulus) {
    return {{0, reach, modulus}, Modulus(1), {Recurrence::identity(modulus), 2 * reach}, slope};
  }

  /// One that holds wherever `constraint` does, if there is one that says much about z.
  [[nodiscard]] static std::optional<Inequality> implied_by(const Constraint& constraint,
                                                            Modulus known) {
    const Modulus m = constraint.modulus();
    const Modulus d = constraint.divisor();
    const Modulus g = constraint.decided_by(known);
    const IntervalSet& allowed = constraint.allowed();
    const auto [start, span] =
        constraint.takes_remainder() ? allowed.hull() : allowed.cyclic_hull(m);
    const auto bounding =
        find_small_multiplier(m / g, d / g, g.quotient(span), d.quotient(largest(m) - start));
    if (!bounding) {
      return std::nullopt;
    }
    const Inequality result(constraint.map().then({1, m.negate(start), m}), g, *bounding,
                            g.quotient(constraint.gain(known)));
    return result.limit() < largest(result.modulus()) ? std::optional(result) : std::nullopt;
  }

  [[nodiscard]] Modulus modulus() const noexcept { return modulus_; }
  /// Shares no factor with the modulus.
  [[nodiscard]] std::uint64_t slope() const noexcept { return slope_; }
  [[nodiscard]] std::uint64_t limit() const noexcept { return limit_; }
  [[nodiscard]] double width() const noexcept { return static_cast<double>(limit_) + 1; }
  /// The fraction of all z that pass.
  [[nodiscard]] double density() const noexcept { return width() / modulus_.as_double(); }

  /// The left side at z = 0, by the four steps.
  [[nodiscard]] std::uint64_t offset(State low) const noexcept {
    return second_divisor_.quotient(multiplied_(first_divisor_.quotient(shifted_(low))));
  }

 private:
  // `slope` is the one after step 2.
  Inequality(const Recurrence& shifted, Modulus first_divisor, const BoundingMap& bounding,
             std::uint64_t slope)
      : shifted_(shifted),
        first_divisor_(first_divisor),
        multiplied_(bounding.map),
        slope_(multiplied_.modulus().multiply(multiplied_.multiplier(), slope)),
        second_divisor_(gcd(multiplied_.modulus(), slope_)),
        modulus_(multiplied_.modulus() / second_divisor_),
        limit_(second_divisor_.quotient(bounding.limit)) {
    slope_ = second_divisor_.quotient(slope_);
  }

  Recurrence shifted_;
  Modulus first_divisor_;
  Recurrence multiplied_;
  std::uint64_t slope_;
  Modulus second_divisor_;
  Modulus modulus_;
  std::uint64_t limit_;
};

}  // namespace gridwit::lcg::detail
