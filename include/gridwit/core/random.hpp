// Seeded random numbers that are the same on every platform, which the standard's distributions
// are not.
#pragma once

#include <cassert>
#include <concepts>
#include <cstdint>
#include <gridwit/core/detail/wide.hpp>

namespace gridwit {
namespace detail {

/// A bijection of 64-bit words in which every input bit affects every output bit.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t word) noexcept {
  word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9;
  word = (word ^ (word >> 27U)) * 0x94D049BB133111EB;
  return word ^ (word >> 31U);
}

}  // namespace detail

/// Steele, Lea and Flood's SplitMix64. One seed gives many unrelated streams, such as one a game.
class Random {
 public:
  using result_type = std::uint64_t;

  constexpr explicit Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept
      : state_(detail::scramble(detail::scramble(seed + golden_ratio) + stream)) {}

  static constexpr result_type(min)() noexcept { return 0; }
  static constexpr result_type(max)() noexcept { return UINT64_MAX; }

  constexpr result_type operator()() noexcept { return detail::scramble(state_ += golden_ratio); }

  /// Uniform in [0, bound), up to a bias of bound / 2^64. Precondition: `bound > 0`.
  template <std::integral Integer>
  constexpr Integer below(Integer bound) noexcept {
    assert(bound > 0);
    const detail::Wide scaled = detail::multiply_wide((*this)(), static_cast<std::uint64_t>(bound));
    return static_cast<Integer>(scaled.high);
  }

  /// Uniform in [0, 1).
  constexpr double unit() noexcept { return static_cast<double>((*this)() >> 11U) * 0x1p-53; }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  std::uint64_t state_;
};

}  // namespace gridwit
