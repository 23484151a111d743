// Vectors of up to 48 reals, and the loops over them that reduction and enumeration spend their
// time in.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/vector.hpp>

namespace gridwit::lcg::detail {

namespace simd = gridwit::detail::simd;

inline constexpr std::size_t max_dimension = 48;

/// Every kernel takes the coordinates in groups of this many, in one register or several, and so
/// adds them up in the same order.
inline constexpr std::size_t group_size = 4;

/// Coordinates past the dimension are zero, up to a whole number of groups.
using Vector = std::array<double, max_dimension>;

// The loops below take the kernel of the code that they are inlined into: `portable` or `avx2`.

/// The sum of all lanes of `term(i)`, which gives a register's worth of terms from coordinate i on.
template <Kernel K, std::invocable<std::size_t> Term>
[[nodiscard]] GRIDWIT_INLINE double sum_over(std::size_t dimension, Term term) noexcept {
  using Reals = simd::Lanes<double, K>;
  constexpr std::size_t width = Reals::size;
  static_assert(width <= group_size, "A register must not be wider than a group.");
  Reals sums[group_size / width]{};
  for (std::size_t i = 0; i < dimension; i += group_size) {
    GRIDWIT_UNROLL
    for (std::size_t part = 0; part < group_size / width; ++part) {
      sums[part] = sums[part] + term(i + part * width);
    }
  }
  const auto sum = [&](std::size_t k) GRIDWIT_INLINE_LAMBDA { return sums[k / width][k % width]; };
  return (sum(0) + sum(2)) + (sum(1) + sum(3));
}

[[nodiscard]] inline double dot(const Vector& left, const Vector& right,
                                std::size_t dimension) noexcept {
  using Reals = simd::Lanes<double, Kernel::portable>;
  return sum_over<Kernel::portable>(dimension, [&](std::size_t i) GRIDWIT_INLINE_LAMBDA {
    return Reals::load(&left[i]) * Reals::load(&right[i]);
  });
}

/// The sum of the coordinates' absolute values.
template <Kernel K>
[[nodiscard]] GRIDWIT_INLINE double l1_norm(const Vector& vector, std::size_t dimension) noexcept {
  return sum_over<K>(dimension, [&](std::size_t i) GRIDWIT_INLINE_LAMBDA {
    constexpr std::uint64_t all_but_sign = ~std::uint64_t{0} >> 1U;
    const auto bits = simd::Lanes<double, K>::load(&vector[i]).template as<std::uint64_t>();
    return (bits & all_but_sign).template as<double>();
  });
}

GRIDWIT_INLINE void clear(Vector& vector, std::size_t dimension) noexcept {
  std::fill_n(vector.begin(), (dimension + group_size - 1) / group_size * group_size, 0.0);
}

/// sum = start + times * step. `sum` may be `start`.
template <Kernel K = Kernel::portable>
GRIDWIT_INLINE void add_multiple(Vector& sum, const Vector& start, double times, const Vector& step,
                                 std::size_t dimension) noexcept {
  using Reals = simd::Lanes<double, K>;
  const Reals factor = times;
  for (std::size_t i = 0; i < dimension; i += group_size) {
    GRIDWIT_UNROLL
    for (std::size_t lane = 0; lane < group_size; lane += Reals::size) {
      (Reals::load(&start[i + lane]) + factor * Reals::load(&step[i + lane])).store(&sum[i + lane]);
    }
  }
}

}  // namespace gridwit::lcg::detail
