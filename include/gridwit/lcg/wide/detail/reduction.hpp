// LLL on whole numbers of any size, after Schnorr and Euchner. The basis is exact, and floating
// point only chooses the steps. Each vector has an exponent of its own, as in fplll, so doubles
// never overflow however much the vectors differ in length.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/wide/integer.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace gridwit::lcg::wide::detail {

using gridwit::detail::Budget;
using gridwit::detail::Meter;
using Reals = std::vector<double>;

[[nodiscard]] inline double dot(const Reals& left, const Reals& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

inline void add_multiple(Reals& sum, double times, const Reals& step) {
  for (std::size_t i = 0; i < sum.size(); ++i) {
    sum[i] += times * step[i];
  }
}

struct Row {
  std::vector<Integer> exact;
  /// The vector, and its Gram-Schmidt vector, in units of 2^exponent.
  Reals rounded{}, orthogonal{};
  double squared_norm = 0;  // Of the Gram-Schmidt vector.
  int exponent = 0;

  void round() {
    exponent = 0;
    for (const Integer& entry : exact) {
      exponent = (std::max)(exponent, bits_in(entry));
    }
    rounded.resize(exact.size());
    std::transform(exact.begin(), exact.end(), rounded.begin(),
                   [&](const Integer& entry) { return scaled_down(entry, exponent); });
  }

  void subtract(const Integer& times, const Row& other) {
    for (std::size_t i = 0; i < exact.size(); ++i) {
      exact[i] -= times * other.exact[i];
    }
  }
};

/// A whole number that is as near to `real` * 2^`exponent` as a double can say.
[[nodiscard]] inline Integer nearest_integer(double real, int exponent) {
  const int cut = real == 0 ? 0 : (std::max)(std::ilogb(real) + exponent - 52, 0);
  return Integer(std::llround(std::ldexp(real, exponent - cut))) * power_of_two(cut);
}

/// Takes from `row` the nearest whole multiple of each of the first `count` vectors of a reduced
/// basis, as Babai's nearest-plane algorithm does. It repeats while the multiples were too large to
/// have been accurate.
inline void size_reduce(Row& row, const std::vector<Row>& basis, std::size_t count) {
  row.round();
  for (bool rough = true; std::exchange(rough, false);) {
    const double noise = 0x1p-80 * dot(row.rounded, row.rounded);
    bool changed = false;
    for (std::size_t j = count; j-- > 0;) {
      const Row& other = basis[j];
      const int excess = row.exponent - other.exponent;
      const double mu = dot(row.rounded, other.orthogonal) / other.squared_norm;
      if (std::ldexp(std::abs(mu), excess) > 0.51 && mu * mu * other.squared_norm > noise) {
        const Integer times = nearest_integer(mu, excess);
        row.subtract(times, other);
        add_multiple(row.rounded, -scaled_down(times, excess), other.rounded);
        rough = rough || bits_in(times) > 10;
        changed = true;
      }
    }
    if (changed) {
      row.round();
    }
  }
}

/// Reduces vectors that are independent. Returns false if the meter stops first.
[[nodiscard]] inline bool reduce(std::vector<Row>& basis, Meter& meter) {
  constexpr double delta = 0.99;
  for (std::size_t i = 0; i < basis.size() && meter.spend(basis.size());) {
    Row& row = basis[i];
    size_reduce(row, basis, i);
    row.orthogonal = row.rounded;
    double squared_projection = 0;  // At right angles to all but the vector just before.
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t j = 0; j < i; ++j) {
        const double mu = dot(row.orthogonal, basis[j].orthogonal) / basis[j].squared_norm;
        add_multiple(row.orthogonal, -mu, basis[j].orthogonal);
        squared_projection += j + 1 == i ? mu * mu * basis[j].squared_norm : 0;
      }
    }
    row.squared_norm = dot(row.orthogonal, row.orthogonal);
    if (i > 0 && std::ldexp(row.squared_norm + squared_projection,
                            2 * (row.exponent - basis[i - 1].exponent)) <
                     delta * basis[i - 1].squared_norm) {
      --i;
      std::swap(row, basis[i]);
    } else {
      ++i;
    }
  }
  return !meter.stopped();
}

}  // namespace gridwit::lcg::wide::detail
