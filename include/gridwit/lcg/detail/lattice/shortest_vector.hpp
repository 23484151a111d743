// The shortest vector of a block of a basis, as seen at right angles to the vectors before it: the
// step of block reduction (BKZ; Schnorr and Euchner, 1994). basis.hpp has the notation.
#pragma once

#include <cmath>
#include <cstddef>
#include <gridwit/lcg/detail/lattice/basis.hpp>
#include <vector>

namespace gridwit::lcg::detail {

class ShortestVector {
 public:
  /// Its coefficients, from that of b_first on. Empty unless it is shorter than b*_first.
  std::vector<double> coefficients;

  /// Searches the block from `first` to before `end`.
  ShortestVector(const Basis& basis, std::size_t first, std::size_t end)
      : size_(end - first), mus_(size_), bound_(0.99 * basis[first].squared_norm) {
    for (std::size_t i = 0; i < size_; ++i) {
      norms_[i] = basis[first + i].squared_norm;
      for (std::size_t j = 0; j < i; ++j) {
        mus_[i][j] = basis[first + j].mu(basis[first + i].coordinates, basis.size());
      }
    }
    search(size_ - 1, Vector{}, 0);
  }

 private:
  /// `offsets` are the Gram-Schmidt coefficients of the vector so far, and `used` its squared
  /// length.
  void search(std::size_t level, const Vector& offsets, double used) {
    // A short vector's length is spread evenly over the levels, so one that spends too much of it
    // early is given up (Gama, Nguyen and Regev's linear pruning). Missing one costs only time.
    const double share =
        (std::min)(1.0, 0.2 + static_cast<double>(size_ - level) / static_cast<double>(size_));
    const double reach = std::sqrt((std::max)(share * bound_ - used, 0.0) / norms_[level]);
    // A vector's negative is as short, so the first coefficient that is not zero is positive.
    const int lowest =
        used == 0 ? (level == 0 ? 1 : 0) : static_cast<int>(std::ceil(-offsets[level] - reach));
    Vector below;
    for (int times = lowest; times <= reach - offsets[level]; ++times) {
      const double mu = offsets[level] + times, length = used + mu * mu * norms_[level];
      chosen_[level] = times;
      if (level > 0 && length < share * bound_) {
        add_multiple(below, offsets, times, mus_[level], level);
        search(level - 1, below, length);
      } else if (level == 0 && length < bound_) {
        bound_ = length;
        coefficients.assign(chosen_.begin(), chosen_.begin() + static_cast<std::ptrdiff_t>(size_));
      }
    }
  }

  std::size_t size_;
  std::vector<Vector> mus_;
  Vector norms_{}, chosen_{};
  double bound_;
};

}  // namespace gridwit::lcg::detail
