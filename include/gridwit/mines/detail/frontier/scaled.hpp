// A non-negative number with a double's precision and an exponent that cannot run out. Counts of
// fields pass 10^10000 on large boards, and a count must be zero only if there is no field.
#pragma once

#include <cmath>
#include <numbers>

namespace gridwit::mines::detail {

class Scaled {
 public:
  constexpr Scaled() noexcept = default;

  /// Precondition: `value` is finite and not negative.
  constexpr explicit Scaled(double value) noexcept {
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
  explicit operator double() const noexcept {
    if (exponent_ == 0 || mantissa_ == 0) {
      return mantissa_;
    }
    return std::ldexp(mantissa_, exponent_ * radix_bits);
  }

  /// Precondition: it is not zero.
  [[nodiscard]] double log() const noexcept {
    return std::log(mantissa_) + exponent_ * (radix_bits * std::numbers::ln2);
  }

  constexpr Scaled& operator+=(Scaled other) noexcept {
    const int gap = exponent_ - other.exponent_;
    if (gap == 0) {
      mantissa_ += other.mantissa_;
    } else if (gap > 0) {
      mantissa_ += gap == 1 ? other.mantissa_ / radix : 0;
    } else {
      mantissa_ = other.mantissa_ + (gap == -1 ? mantissa_ / radix : 0);
      exponent_ = other.exponent_;
    }
    return *this = carried(mantissa_, exponent_);
  }

  friend constexpr Scaled operator+(Scaled left, Scaled right) noexcept { return left += right; }

  friend constexpr Scaled operator*(Scaled left, Scaled right) noexcept {
    const double product = left.mantissa_ * right.mantissa_;
    return product == 0 ? Scaled{} : carried(product, left.exponent_ + right.exponent_);
  }

  /// Precondition: `right` is not zero.
  friend constexpr Scaled operator/(Scaled left, Scaled right) noexcept {
    const double quotient = left.mantissa_ / right.mantissa_ * radix;
    return quotient == 0 ? Scaled{} : carried(quotient, left.exponent_ - right.exponent_ - 1);
  }

  friend constexpr bool operator==(const Scaled&, const Scaled&) = default;

 private:
  static constexpr int radix_bits = 256;
  static constexpr double radix = 0x1p256;
  static constexpr int exponent_of_zero = -(1 << 29);

  static constexpr Scaled carried(double mantissa, int exponent) noexcept {
    Scaled result;
    result.mantissa_ = mantissa < radix ? mantissa : mantissa / radix;
    result.exponent_ = mantissa < radix ? exponent : exponent + 1;
    return result;
  }

  double mantissa_ = 0;  // from 1 up to the radix, or zero
  int exponent_ = exponent_of_zero;
};

}  // namespace gridwit::mines::detail
