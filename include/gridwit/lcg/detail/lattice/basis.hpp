// A lattice basis in floating point, scaled so that the inequalities mark out the box [-1, 1]^n.
// In the usual notation the vectors are b_i, their Gram-Schmidt vectors are b*_i, and mu(p, i) is
// the coefficient of b*_i in a point p.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/lattice/vector.hpp>
#include <gridwit/lcg/modulus.hpp>
#include <numbers>
#include <vector>

namespace gridwit::lcg::detail {

struct BasisVector {
  /// b_i.
  Vector coordinates{};
  /// b*_i: its part at right angles to all the vectors before it.
  Vector orthogonal{};
  /// |b*_i|^2.
  double squared_norm = 0;
  /// What b_i adds to the unknown z. Unlike the coordinates, this is exact.
  std::uint64_t stride = 0;

  /// The Gram-Schmidt coefficient <point, b*_i> / |b*_i|^2.
  [[nodiscard]] double mu(const Vector& point, std::size_t dimension) const noexcept {
    return dot(point, orthogonal, dimension) / squared_norm;
  }

  /// `z` after a `whole` number of this vector is added, exactly, however large the number is.
  [[nodiscard]] std::uint64_t added_to(std::uint64_t z, double whole,
                                       Modulus modulus) const noexcept {
    int doublings = 0;
    while (std::abs(whole) >= 0x1p62) {  // So large a double is even.
      whole /= 2;
      ++doublings;
    }
    const auto size = static_cast<std::int64_t>(std::abs(whole));
    std::uint64_t times = modulus.reduce(static_cast<std::uint64_t>(size));
    for (; doublings > 0; --doublings) {
      times = modulus.add(times, times);
    }
    return modulus.multiply(whole < 0 ? modulus.negate(times) : times, stride, z);
  }
};

using Basis = std::vector<BasisVector>;

/// By how much the basis can magnify a rounding error: the sum of |b_i| * |d_i|, where the d_i are
/// the dual basis. It is near the dimension for a well-reduced basis.
[[nodiscard]] inline double condition_number(const Basis& basis) {
  const std::size_t n = basis.size();
  std::vector<Vector> duals(n);
  double condition = 0;
  for (std::size_t i = n; i-- > 0;) {
    // d_i = b*_i / |b*_i|^2 - the sum over j > i of mu(b_j, i) * d_j.
    const BasisVector& vector = basis[i];
    add_multiple(duals[i], duals[i], 1 / vector.squared_norm, vector.orthogonal, n);
    for (std::size_t j = i + 1; j < n; ++j) {
      add_multiple(duals[i], duals[i], -vector.mu(basis[j].coordinates, n), duals[j], n);
    }
    condition +=
        std::sqrt(dot(vector.coordinates, vector.coordinates, n) * dot(duals[i], duals[i], n));
  }
  return condition;
}

/// About how many nodes the enumeration of one box visits at each level; level 0 has the box's
/// points. By the Gaussian heuristic, that is the volume of the box's projection onto b*_level to
/// b*_(n-1), taken for a ball, over the product of their lengths.
///
/// `planted` is the chance that the box holds a point by design: the true state. If it does, then
/// the sublattice of b_0 to b_top passes through the box too, and where the basis is lopsided it
/// has more points there than the whole lattice would by chance.
[[nodiscard]] inline std::vector<double> expected_nodes(const Basis& basis, double planted) {
  const std::size_t n = basis.size();
  // Along a typical direction the box reaches sqrt(2n / pi). Balls of that radius r have the
  // volumes V(0) = 1, V(1) = 2r and V(d) = V(d - 2) * 2 pi r^2 / d.
  const double squared_radius = 2 * static_cast<double>(n) / std::numbers::pi;
  std::array<double, max_dimension + 1> volume{1, 2 * std::sqrt(squared_radius)};
  for (std::size_t d = 2; d < n; ++d) {
    volume[d] = volume[d - 2] * 2 * std::numbers::pi * squared_radius / static_cast<double>(d);
  }
  volume[n] = std::ldexp(1, static_cast<int>(n));  // The box itself.
  std::vector<double> nodes(n, planted);
  for (std::size_t level = 0; level < n; ++level) {
    double determinant = 1;
    for (std::size_t top = level; top < n; ++top) {
      determinant *= std::sqrt(basis[top].squared_norm);
      const double chance = top + 1 == n ? 1 : planted;
      nodes[level] = (std::max)(nodes[level], chance * volume[top + 1 - level] / determinant);
    }
  }
  return nodes;
}

}  // namespace gridwit::lcg::detail
