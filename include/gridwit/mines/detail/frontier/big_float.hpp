// Extended-range floating point: a double's precision, with an exponent that cannot run out. Counts
// of fields pass 10^10000 on large boards, and a count must be zero only if there is no field.
#pragma once

#include <cassert>
#include <cmath>
#include <gridwit/core/detail/compiler.hpp>
#include <numbers>
#include <utility>

namespace gridwit::mines::detail {

/// A number that is not negative: mantissa * (2^256)^exponent. With so large a radix, the terms of
/// most sums have the same exponent, and a term two exponents down is too small to matter.
class BigFloat {
 public:
  BigFloat() = default;

  /// Precondition: `value` is finite and not negative.
  explicit BigFloat(double value) {
    if (value > 0) {
      for (exponent_ = 0; value >= radix; ++exponent_) {
        value /= radix;
      }
      for (; value < 1; --exponent_) {
        value *= radix;
      }
      mantissa_ = value;
    }
  }

  /// Infinity or zero if it is out of a double's range.
  explicit operator double() const {
    return exponent_ == 0 || mantissa_ == 0 ? mantissa_
                                            : std::ldexp(mantissa_, exponent_ * radix_bits);
  }

  /// Precondition: it is not zero.
  double log() const { return std::log(mantissa_) + exponent_ * (radix_bits * std::numbers::ln2); }

  void operator+=(BigFloat other) {
    if (exponent_ < other.exponent_) {
      std::swap(*this, other);
    }
    if (exponent_ == other.exponent_) {
      *this = {mantissa_ + other.mantissa_, exponent_};
    } else if (exponent_ == other.exponent_ + 1) {
      *this = {mantissa_ + other.mantissa_ / radix, exponent_};
    }
  }

  BigFloat operator+(BigFloat other) const {
    other += *this;
    return other;
  }

  BigFloat operator*(BigFloat other) const {
    double product = mantissa_ * other.mantissa_;
    return product == 0 ? BigFloat() : BigFloat(product, exponent_ + other.exponent_);
  }

  BigFloat operator/(BigFloat other) const {
    assert(other.mantissa_ != 0);
    double quotient = mantissa_ / other.mantissa_ * radix;
    return quotient == 0 ? BigFloat() : BigFloat(quotient, exponent_ - other.exponent_ - 1);
  }

  bool operator==(const BigFloat&) const = default;

 private:
  static constexpr int radix_bits = 256;
  static constexpr double radix = 0x1p256;

  /// Normalises a mantissa that is below the square of the radix.
  BigFloat(double mantissa, int exponent) : mantissa_(mantissa), exponent_(exponent) {
    if (mantissa >= radix) {
      mantissa_ /= radix;
      ++exponent_;
    }
  }

  double mantissa_ = 0;        // from 1 up to the radix, or zero
  int exponent_ = -(1 << 29);  // for zero, below that of any other number
};

}  // namespace gridwit::mines::detail
