// A lattice basis in floating point, scaled so that the bands mark out the box [-1, 1]^n.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/lcg/modulus.hpp>
#include <numbers>
#include <vector>

namespace gridwit::lcg::detail {

inline constexpr std::size_t max_dimension = 48;

/// Coordinates past the dimension are zero, up to a whole number of lanes.
using Vector = std::array<double, max_dimension>;

/// The loops below go by this many coordinates at a time, so that compilers vectorise them.
inline constexpr std::size_t lanes = 4;

/// The sum of `term(i)` over the coordinates.
template <class Term>
[[nodiscard]] GRIDWIT_INLINE double sum_over(std::size_t dimension, Term term) noexcept {
  std::array<double, lanes> sums{};
  for (std::size_t i = 0; i < dimension; i += lanes) {
    GRIDWIT_UNROLL
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      sums[lane] += term(i + lane);
    }
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

[[nodiscard]] GRIDWIT_INLINE double dot(const Vector& left, const Vector& right,
                                        std::size_t dimension) noexcept {
  return sum_over(dimension, [&](std::size_t i) { return left[i] * right[i]; });
}

[[nodiscard]] GRIDWIT_INLINE double taxicab_length(const Vector& vector,
                                                   std::size_t dimension) noexcept {
  return sum_over(dimension, [&](std::size_t i) { return std::abs(vector[i]); });
}

GRIDWIT_INLINE void clear(Vector& vector, std::size_t dimension) noexcept {
  std::fill_n(vector.begin(), (dimension + lanes - 1) / lanes * lanes, 0.0);
}

/// sum = start + times * step. `sum` may be `start`.
GRIDWIT_INLINE void add_multiple(Vector& sum, const Vector& start, double times, const Vector& step,
                                 std::size_t dimension) noexcept {
  for (std::size_t i = 0; i < dimension; i += lanes) {
    std::array<double, lanes> part{};
    GRIDWIT_UNROLL
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      part[lane] = start[i + lane] + times * step[i + lane];
    }
    GRIDWIT_UNROLL
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      sum[i + lane] = part[lane];
    }
  }
}

/// `std::floor`, which at plain -O2 is a call into the C library.
[[nodiscard]] GRIDWIT_INLINE double floor_of(double number) noexcept {
  if (!(std::abs(number) < 0x1p52)) {
    return number;
  }
  const auto whole = static_cast<std::int64_t>(number);
  return static_cast<double>(whole - static_cast<int>(static_cast<double>(whole) > number));
}

/// The exact residue of a `whole` number of any size.
[[nodiscard]] inline std::uint64_t residue_of(double whole, Modulus modulus) noexcept {
  int doublings = 0;
  for (; std::abs(whole) >= 0x1p62; whole /= 2) {
    ++doublings;
  }
  const auto size = static_cast<std::int64_t>(std::abs(whole));
  std::uint64_t residue = modulus.reduce(static_cast<std::uint64_t>(size));
  for (; doublings > 0; --doublings) {
    residue = modulus.add(residue, residue);
  }
  return whole < 0 ? modulus.negate(residue) : residue;
}

struct BasisVector {
  Vector whole{};
  /// Its part at right angles to all the vectors before it (Gram and Schmidt).
  Vector normal{};
  double normal_square = 0;
  /// What it adds to the unknown z. Unlike the coordinates, this is exact.
  std::uint64_t stride = 0;

  /// How many of this vector `point` holds, going by the normal.
  [[nodiscard]] GRIDWIT_INLINE double count_in(const Vector& point,
                                               std::size_t dimension) const noexcept {
    return dot(point, normal, dimension) / normal_square;
  }
};

using Basis = std::vector<BasisVector>;

/// By how much the basis can magnify a rounding error: the sum of each vector's length times that
/// of its dual. It is near the dimension for a well-reduced basis.
[[nodiscard]] inline double condition_of(const Basis& basis) {
  const std::size_t n = basis.size();
  std::vector<Vector> duals(n);
  double condition = 0;
  for (std::size_t i = n; i-- > 0;) {
    add_multiple(duals[i], duals[i], 1 / basis[i].normal_square, basis[i].normal, n);
    for (std::size_t j = i + 1; j < n; ++j) {
      add_multiple(duals[i], duals[i], -basis[i].count_in(basis[j].whole, n), duals[j], n);
    }
    condition += std::sqrt(dot(basis[i].whole, basis[i].whole, n) * dot(duals[i], duals[i], n));
  }
  return condition;
}

/// About how many nodes the search of one box visits at each level; level 0 has the box's points.
/// Each is the volume of a ball over that of the lattice's cell. `planted` is the chance that the
/// box has a point by design, which matters when the lattice is lopsided.
[[nodiscard]] inline std::vector<double> expected_nodes(const Basis& basis, double planted) {
  const std::size_t n = basis.size();
  // Along a typical direction the box reaches sqrt(2n / pi).
  const double reach_square = 2 * static_cast<double>(n) / std::numbers::pi;
  std::vector<double> ball{1, 2 * std::sqrt(reach_square)};
  for (std::size_t d = 2; d <= n; ++d) {
    ball.push_back(ball[d - 2] * 2 * std::numbers::pi * reach_square / static_cast<double>(d));
  }
  ball[n] = std::ldexp(1, static_cast<int>(n));
  std::vector<double> nodes(n, planted);
  for (std::size_t level = 0; level < n; ++level) {
    double cell = 1;
    for (std::size_t top = level; top < n; ++top) {
      cell *= std::sqrt(basis[top].normal_square);
      const double chance = top + 1 == n ? 1 : planted;
      nodes[level] = std::max(nodes[level], chance * ball[top + 1 - level] / cell);
    }
  }
  return nodes;
}

}  // namespace gridwit::lcg::detail
