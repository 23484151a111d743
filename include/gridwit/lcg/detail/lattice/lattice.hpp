// A list of inequalities with a reduced basis of their lattice, and the tables that enumeration
// needs. basis.hpp has the notation.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/lattice/basis.hpp>
#include <gridwit/lcg/detail/lattice/inequality.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class Lattice {
 public:
  /// `basis` is what a `Reduction` made of these inequalities.
  Lattice(std::vector<Inequality> inequalities, Basis basis)
      : inequalities_(std::move(inequalities)),
        basis_(std::move(basis)),
        axis_mus_(basis_.size()),
        vector_mus_(basis_.size()),
        nodes_(expected_nodes(basis_, 0)),
        relative_error_(rounding_unit * condition_number(basis_)) {
    assert(inequalities_.size() == basis_.size());
    for (std::size_t level = 0; level < dimension(); ++level) {
      const BasisVector& vector = basis_[level];
      for (std::size_t i = 0; i < dimension(); ++i) {
        axis_mus_[i][level] = vector.orthogonal[i] / vector.squared_norm;
        vector_mus_[i][level] = i < level ? 0 : vector.mu(basis_[i].coordinates, dimension());
      }
    }
  }

  [[nodiscard]] std::size_t dimension() const noexcept { return basis_.size(); }
  [[nodiscard]] const Inequality& inequality(std::size_t axis) const noexcept {
    return inequalities_[axis];
  }
  [[nodiscard]] const BasisVector& vector(std::size_t level) const noexcept {
    return basis_[level];
  }
  /// The modulus of z.
  [[nodiscard]] Modulus modulus() const noexcept { return inequalities_[0].modulus(); }
  /// What z gains at each step of a progression, which goes along b_0.
  [[nodiscard]] std::uint64_t stride() const noexcept { return basis_[0].stride; }

  /// The Gram-Schmidt coefficients of a unit step along an axis, and those of a basis vector.
  [[nodiscard]] const Vector& axis_mus(std::size_t axis) const noexcept { return axis_mus_[axis]; }
  [[nodiscard]] const Vector& vector_mus(std::size_t level) const noexcept {
    return vector_mus_[level];
  }

  /// Bounds the rounding error in a coordinate, for each unit of distance gone.
  [[nodiscard]] double relative_error() const noexcept { return relative_error_; }

  /// The highest level with enough nodes to share among `slices`, or 0 to cut up the progressions.
  [[nodiscard]] std::size_t level_to_split(std::uint64_t slices) const noexcept {
    constexpr double nodes_a_slice = 8;
    std::size_t level = slices == 1 ? 0 : dimension() - 1;
    while (level > 0 && nodes_[level] < nodes_a_slice * static_cast<double>(slices)) {
      --level;
    }
    return level;
  }

  /// z after a whole number of `times` of basis vector `level`.
  [[nodiscard]] std::uint64_t moved(std::uint64_t z, double times, std::size_t level) const {
    return basis_[level].added_to(z, times, modulus());
  }

  /// Where z lies from the box's centre along `axis`, taking the nearer way round.
  [[nodiscard]] double coordinate(std::size_t axis, State low, std::uint64_t z) const {
    const Inequality& each = inequalities_[axis];
    const Modulus modulus = each.modulus();
    const std::uint64_t ahead =
        modulus.subtract(modulus.multiply(each.slope(), z, each.offset(low)), each.limit() / 2);
    const std::uint64_t lap = ahead > largest(modulus) / 2 ? largest(modulus) + 1 : 0;
    return static_cast<double>(static_cast<std::int64_t>(ahead - lap)) * 2 / each.width();
  }

 private:
  // A double's 2^-53, times 512 for the errors that add up over as many as 48 levels.
  static constexpr double rounding_unit = 0x1p-44;

  std::vector<Inequality> inequalities_;
  Basis basis_;
  std::vector<Vector> axis_mus_;
  std::vector<Vector> vector_mus_;
  std::vector<double> nodes_;  // Expected, by level.
  double relative_error_;
};

}  // namespace gridwit::lcg::detail
