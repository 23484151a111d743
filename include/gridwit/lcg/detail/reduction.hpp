// The lattice of a list of bands, kept reduced (Lenstra, Lenstra and Lovász) as bands are added.
// The basis is held in exact integers. Floating point only chooses the steps, so rounding can make
// the basis worse but never wrong.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/band.hpp>
#include <gridwit/lcg/detail/basis.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// The lattice holds, for each z, the vector of slope * z in every band, give or take its modulus.
class Reduction {
 public:
  /// The first band's modulus is that of z.
  explicit Reduction(const Band& first) : modulus_(first.modulus()) {
    scales_.push_back(2 / first.width());
    exact_.push_back({1});
    basis_.push_back({.stride = modulus_.inverse(first.slope()).value()});
    refresh(0);
    orthogonalise(0);
  }

  /// Adds a dimension. Precondition: there is room, and the band's modulus divides that of z.
  void add(const Band& band) {
    const Modulus modulus = band.modulus();
    scales_.push_back(2 / band.width());
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      exact_[i].emplace_back(modulus.multiply(band.slope(), basis_[i].stride));
    }
    // The new vector goes first, where it shortens the new coordinate of all the others.
    exact_.emplace(exact_.begin(), scales_.size())->back() = Integer(modulus.max()) + 1;
    basis_.emplace(basis_.begin());
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      refresh(i);
    }
    reduce();
  }

  [[nodiscard]] const Basis& basis() const noexcept { return basis_; }

 private:
  // A coordinate of a reduced basis is at most about the modulus, and never nears 2^256 on the way.
  using Integer = boost::multiprecision::checked_int256_t;

  void reduce() {
    for (std::size_t i = 0; i < basis_.size();) {
      while (shorten(i)) {
      }
      orthogonalise(i);
      const std::size_t place = better_place(i);
      for (std::size_t from = i; from > place; --from) {
        std::swap(basis_[from], basis_[from - 1]);
        std::swap(exact_[from], exact_[from - 1]);
      }
      i = place == i ? i + 1 : place;
    }
  }

  // A vector may move back by any number of places, if that lowers the product of the volumes that
  // the first one, two, three ... vectors span (Fontein, Schneider and Wagner's PotLLL).
  [[nodiscard]] std::size_t better_place(std::size_t i) const {
    std::size_t best = i;
    double best_change = 0.99;
    double change = 1;
    double square = basis_[i].normal_square;
    for (std::size_t place = i; place-- > 0;) {
      const double lean = basis_[place].count_in(basis_[i].whole, basis_.size());
      square += lean * lean * basis_[place].normal_square;
      change *= square / basis_[place].normal_square;
      if (change < best_change) {
        best = place;
        best_change = change;
      }
    }
    return best;
  }

  /// Takes from vector `i` the nearest whole number of each earlier one. Returns whether it is
  /// worth doing again, because the numbers were too large to be accurate.
  bool shorten(std::size_t i) {
    const std::size_t n = basis_.size();
    Vector& vector = basis_[i].whole;
    const double noise = 0x1p-80 * dot(vector, vector, n);
    double largest = 0;
    for (std::size_t j = i; j-- > 0;) {
      const double count = basis_[j].count_in(vector, n);
      if (std::abs(count) > 0.51 && count * count * basis_[j].normal_square > noise) {
        const double times = std::round(count);
        add_multiple(vector, vector, -times, basis_[j].whole, n);
        subtract_exactly(i, times, j);
        largest = std::max(largest, std::abs(times));
      }
    }
    if (largest > 0) {
      refresh(i);
    }
    return largest > 0x1p10;
  }

  void subtract_exactly(std::size_t i, double times, std::size_t j) {
    const Integer factor =
        std::abs(times) < 0x1p63 ? Integer(static_cast<std::int64_t>(times)) : Integer(times);
    for (std::size_t axis = 0; axis < scales_.size(); ++axis) {
      exact_[i][axis] -= factor * exact_[j][axis];
    }
    basis_[i].stride =
        modulus_.multiply(residue_of(-times, modulus_), basis_[j].stride, basis_[i].stride);
  }

  void refresh(std::size_t i) {
    for (std::size_t axis = 0; axis < scales_.size(); ++axis) {
      basis_[i].whole[axis] = exact_[i][axis].convert_to<double>() * scales_[axis];
    }
  }

  // A second pass takes out what rounding left after the first.
  void orthogonalise(std::size_t i) {
    const std::size_t n = basis_.size();
    Vector& normal = basis_[i].normal = basis_[i].whole;
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t j = 0; j < i; ++j) {
        add_multiple(normal, normal, -basis_[j].count_in(normal, n), basis_[j].normal, n);
      }
    }
    basis_[i].normal_square = dot(normal, normal, n);
  }

  Modulus modulus_;
  std::vector<double> scales_;  // From each band's units to the box's.
  std::vector<std::vector<Integer>> exact_;
  Basis basis_;
};

}  // namespace gridwit::lcg::detail
