// What a draw returns, and sets of such values for saying what was seen.
#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <compare>
#include <concepts>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <initializer_list>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace gridwit::lcg {

template <class T>
concept Number = std::is_arithmetic_v<T>;

/// A real, or a whole number from -2^63 to 2^64 - 1. Any number converts to it.
class Value {
 public:
  template <Number T>
  constexpr Value(T number) noexcept {  // NOLINT(google-explicit-constructor)
    if constexpr (std::floating_point<T>) {
      kind_ = Kind::floating;
      bits_ = std::bit_cast<std::uint64_t>(static_cast<double>(number));
    } else {
      kind_ = std::cmp_less(+number, 0) ? Kind::negative : Kind::natural;
      bits_ = static_cast<std::uint64_t>(+number);
    }
  }

  [[nodiscard]] constexpr bool is_real() const noexcept { return kind_ == Kind::floating; }
  [[nodiscard]] constexpr bool is_negative() const noexcept { return as<double>() < 0; }

  /// The value as `static_cast` would give it.
  template <Number T>
  [[nodiscard]] constexpr T as() const noexcept {
    if (kind_ == Kind::floating) {
      return static_cast<T>(std::bit_cast<double>(bits_));
    }
    return kind_ == Kind::negative ? static_cast<T>(static_cast<std::int64_t>(bits_))
                                   : static_cast<T>(bits_);
  }

  friend constexpr std::partial_ordering operator<=>(Value left, Value right) noexcept {
    if (left.is_real() || right.is_real()) {
      return left.as<double>() <=> right.as<double>();
    }
    return left.kind_ != right.kind_ ? left.kind_ <=> right.kind_ : left.bits_ <=> right.bits_;
  }

  friend constexpr bool operator==(Value left, Value right) noexcept {
    return std::is_eq(left <=> right);
  }

 private:
  enum class Kind { negative, natural, floating };

  Kind kind_ = Kind::natural;
  std::uint64_t bits_ = 0;
};

namespace detail {

/// The fewest digits that read back as the same number.
template <std::floating_point Real>
[[nodiscard]] std::string shortest_text(Real number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace detail

/// A real gets the fewest digits that read back as it.
[[nodiscard]] inline std::string to_string(Value value) {
  if (!value.is_real()) {
    return value.is_negative() ? std::to_string(value.as<std::int64_t>())
                               : std::to_string(value.as<std::uint64_t>());
  }
  return detail::shortest_text(value.as<double>());
}

inline std::ostream& operator<<(std::ostream& output, Value value) {
  return output << to_string(value);
}

/// The values that a draw may have had. A single number converts to it.
class Values {
 public:
  /// From `low` to `high`, both included.
  struct Range {
    Value low;
    Value high;
  };

  Values(Value value) : ranges_{{value, value}} {}  // NOLINT(google-explicit-constructor)

  template <Number T>
  Values(T number) : Values(Value(number)) {}  // NOLINT(google-explicit-constructor)

  explicit Values(std::vector<Range> ranges) : ranges_(std::move(ranges)) {}

  [[nodiscard]] const std::vector<Range>& ranges() const noexcept { return ranges_; }
  /// Whether these are the values outside `ranges()`.
  [[nodiscard]] bool inverted() const noexcept { return inverted_; }

  /// Every other value.
  [[nodiscard]] Values complement() const {
    Values others = *this;
    others.inverted_ = !inverted_;
    return others;
  }

 private:
  std::vector<Range> ranges_;
  bool inverted_ = false;
};

/// From `low` to `high`, both included.
[[nodiscard]] inline Values between(Value low, Value high) {
  return Values(std::vector<Values::Range>{{low, high}});
}

[[nodiscard]] inline Values one_of(std::initializer_list<Value> values) {
  std::vector<Values::Range> ranges;
  for (const Value value : values) {
    ranges.push_back({value, value});
  }
  return Values(std::move(ranges));
}

[[nodiscard]] inline Values except(const Values& values) { return values.complement(); }

/// For a draw that was made but not seen.
[[nodiscard]] inline Values anything() { return except(one_of({})); }

}  // namespace gridwit::lcg
