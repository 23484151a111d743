// Builds the lattice of a list of inequalities, and keeps its basis reduced as they are added.
//
// Inequality i has a slope s_i and a modulus m_i. The lattice holds every whole vector whose
// coordinate i is s_i * z mod m_i, for some one z. The z that pass all the inequalities are then
// its points in a box. This is the hidden number problem, and the usual attack on truncated
// generators (Frieze, Hastad, Kannan, Lagarias and Shamir, 1988).
//
// The reduction is LLL (Lenstra, Lenstra and Lovasz, 1982) with the deep insertions of PotLLL
// (Fontein, Schneider and Wagner, 2014), and for a dear search also BKZ. The basis is held in exact
// integers. Floating point only chooses the steps, so rounding can make the basis worse but never
// wrong.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/arithmetic/int256.hpp>
#include <gridwit/lcg/detail/lattice/basis.hpp>
#include <gridwit/lcg/detail/lattice/inequality.hpp>
#include <gridwit/lcg/detail/lattice/shortest_vector.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class Reduction {
 public:
  /// The lattice of one inequality, whose modulus is that of z. It is all the whole numbers.
  explicit Reduction(const Inequality& first) : modulus_(first.modulus()) {
    const auto stride = modulus_.inverse(first.slope());
    assert(stride);
    add_axis(first, Int256{1});
    basis_[0].stride = *stride;
    round_from_exact(0);
    orthogonalise(0);
  }

  /// Adds a dimension.
  void add(const Inequality& inequality) {
    const Modulus modulus = inequality.modulus();
    assert(basis_.size() < max_dimension && modulus.divides(modulus_));
    const std::size_t axis = basis_.size();
    add_axis(inequality, Int256{largest(modulus)} + Int256{1});
    for (std::size_t i = 0; i < axis; ++i) {
      exact_[i][axis] = Int256{modulus.multiply(inequality.slope(), basis_[i].stride)};
    }
    // The new vector goes first, where it shortens the new coordinate of all the others.
    move_back(axis, 0);
    for (std::size_t i = 0; i <= axis; ++i) {
      round_from_exact(i);
    }
    reduce();
  }

  /// One tour of BKZ: each vector in turn becomes the shortest of the `block` that starts there.
  /// Returns whether any changed.
  bool improve(std::size_t block) {
    bool changed = false;
    for (std::size_t first = 0; first + 1 < basis_.size(); ++first) {
      ShortestVector shortest(basis_, first, (std::min)(first + block, basis_.size()));
      if (!shortest.coefficients.empty()) {
        insert(first, shortest.coefficients);
        reduce(first);
        changed = true;
      }
    }
    return changed;
  }

  [[nodiscard]] const Basis& basis() const noexcept { return basis_; }

 private:
  /// Adds an axis, and a last basis vector that goes `length` along it.
  void add_axis(const Inequality& inequality, const Int256& length) {
    const std::size_t axis = basis_.size();
    scales_[axis] = 2 / inequality.width();
    basis_.emplace_back();
    exact_.emplace_back(max_dimension)[axis] = length;
  }

  /// Makes vector `first` the combination with these coefficients, divided by their common factor.
  /// It runs Euclid's algorithm on two neighbours at a time, with the inverse steps on the vectors.
  void insert(std::size_t first, std::vector<double>& coefficients) {
    for (std::size_t i = coefficients.size() - 1; i > 0; --i) {
      while (coefficients[i] != 0) {
        const double times = std::trunc(coefficients[i - 1] / coefficients[i]);
        coefficients[i - 1] -= times * coefficients[i];
        add_exactly(first + i, times, first + i - 1);
        round_from_exact(first + i);
        std::swap(coefficients[i - 1], coefficients[i]);
        move_back(first + i, first + i - 1);
      }
    }
  }

  // Invariant: the vectors before `i` are reduced, and their Gram-Schmidt vectors are up to date.
  void reduce(std::size_t first = 0) {
    for (std::size_t i = first; i < basis_.size();) {
      while (size_reduce(i)) {
      }
      orthogonalise(i);
      const std::size_t place = best_insertion(i);
      move_back(i, place);
      i = place == i ? i + 1 : place;
    }
  }

  void move_back(std::size_t from, std::size_t to) {
    if (from == to) {
      return;
    }
    const BasisVector moved = basis_[from];
    std::copy_backward(&basis_[to], &basis_[from], &basis_[from] + 1);
    basis_[to] = moved;
    for (; from > to; --from) {
      exact_[from].swap(exact_[from - 1]);
    }
  }

  /// Where vector `i` should go, so as to lower the potential most: the product of the squared
  /// volumes that the first one, two, three ... vectors span. Moving it before vector `place`
  /// multiplies the potential by |p|^2 / |b*_place|^2, where p is its projection at right angles to
  /// the vectors before `place`. For one place back, that is Lovasz's condition.
  [[nodiscard]] std::size_t best_insertion(std::size_t i) const {
    std::size_t best = i;
    double best_factor = 0.99;  // LLL's delta.
    double factor = 1;
    double squared_projection = basis_[i].squared_norm;
    for (std::size_t place = i; place-- > 0;) {
      const double mu = basis_[place].mu(basis_[i].coordinates, basis_.size());
      squared_projection += mu * mu * basis_[place].squared_norm;
      factor *= squared_projection / basis_[place].squared_norm;
      if (factor < best_factor) {
        best = place;
        best_factor = factor;
      }
    }
    return best;
  }

  /// Takes from vector `i` the nearest whole multiple of each earlier one. Returns whether it is
  /// worth doing again, because the multiples were too large to be accurate.
  bool size_reduce(std::size_t i) {
    constexpr double eta = 0.51;  // A little over a half, so that rounding cannot make it loop.
    const std::size_t n = basis_.size();
    Vector& vector = basis_[i].coordinates;
    const double noise = 0x1p-80 * dot(vector, vector, n);  // A component this small is rounding.
    double most_times = 0;
    for (std::size_t j = i; j-- > 0;) {
      const double mu = basis_[j].mu(vector, n);
      if (std::abs(mu) > eta && mu * mu * basis_[j].squared_norm > noise) {
        const double times = std::round(mu);
        add_multiple(vector, vector, -times, basis_[j].coordinates, n);
        add_exactly(i, -times, j);
        most_times = (std::max)(most_times, std::abs(times));
      }
    }
    if (most_times > 0) {
      round_from_exact(i);
    }
    return most_times > 0x1p10;
  }

  /// b_i += times * b_j, in the exact basis.
  void add_exactly(std::size_t i, double times, std::size_t j) {
    const bool fits_a_word = std::abs(times) < 0x1p63;
    const auto word = static_cast<std::uint64_t>(fits_a_word ? std::abs(times) : 0);
    for (std::size_t axis = 0; axis < basis_.size(); ++axis) {
      Int256& sum = exact_[i][axis];
      if (!fits_a_word) {
        sum = sum + to_int256(times) * exact_[j][axis];
      } else if (times < 0) {
        sum.subtract_product(word, exact_[j][axis]);
      } else {
        sum.add_product(word, exact_[j][axis]);
      }
    }
    basis_[i].stride = basis_[j].added_to(basis_[i].stride, times, modulus_);
  }

  void round_from_exact(std::size_t i) {
    for (std::size_t axis = 0; axis < basis_.size(); ++axis) {
      // A coordinate of a reduced basis is at most about the modulus, and stays far from overflow
      // on the way there.
      const double coordinate = to_double(exact_[i][axis]);
      assert(std::abs(coordinate) < 0x1p250);
      basis_[i].coordinates[axis] = coordinate * scales_[axis];
    }
  }

  // Modified Gram-Schmidt. A second pass takes out what rounding left after the first.
  void orthogonalise(std::size_t i) {
    const std::size_t n = basis_.size();
    Vector& orthogonal = basis_[i].orthogonal = basis_[i].coordinates;
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t j = 0; j < i; ++j) {
        add_multiple(orthogonal, orthogonal, -basis_[j].mu(orthogonal, n), basis_[j].orthogonal, n);
      }
    }
    basis_[i].squared_norm = dot(orthogonal, orthogonal, n);
  }

  Modulus modulus_;
  Vector scales_{};                         // From each inequality's units to the box's.
  std::vector<std::vector<Int256>> exact_;  // By vector, and then by axis.
  Basis basis_;
};

}  // namespace gridwit::lcg::detail
