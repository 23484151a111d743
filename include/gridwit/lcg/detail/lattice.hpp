// A list of bands with a reduced basis of their lattice, in the form that searching it needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/band.hpp>
#include <gridwit/lcg/detail/basis.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class Lattice {
 public:
  /// Precondition: `basis` is a `Reduction`'s of these bands.
  Lattice(std::vector<Band> bands, Basis basis)
      : bands_(std::move(bands)),
        basis_(std::move(basis)),
        axis_counts_(basis_.size()),
        vector_counts_(basis_.size()),
        nodes_(expected_nodes(basis_, 0)),
        rounding_(0x1p-44 * condition_of(basis_)) {
    for (std::size_t level = 0; level < dimension(); ++level) {
      const BasisVector& vector = basis_[level];
      for (std::size_t i = 0; i < dimension(); ++i) {
        axis_counts_[i][level] = vector.normal[i] / vector.normal_square;
        vector_counts_[i][level] = i < level ? 0 : vector.count_in(basis_[i].whole, dimension());
      }
    }
  }

  [[nodiscard]] std::size_t dimension() const noexcept { return basis_.size(); }
  [[nodiscard]] const Band& band(std::size_t i) const noexcept { return bands_[i]; }
  [[nodiscard]] const BasisVector& vector(std::size_t level) const noexcept {
    return basis_[level];
  }
  /// The modulus of z.
  [[nodiscard]] Modulus modulus() const noexcept { return bands_[0].modulus(); }
  /// What z gains at each step of a run.
  [[nodiscard]] std::uint64_t stride() const noexcept { return basis_[0].stride; }

  /// How many of each normal a unit along an axis holds, and how many a basis vector does.
  [[nodiscard]] const Vector& axis_counts(std::size_t i) const noexcept { return axis_counts_[i]; }
  [[nodiscard]] const Vector& vector_counts(std::size_t level) const noexcept {
    return vector_counts_[level];
  }

  /// Bounds the rounding error in a coordinate, for each unit of distance gone.
  [[nodiscard]] double rounding() const noexcept { return rounding_; }

  /// The highest level with enough nodes to deal out among `slices`, or 0 to cut up the runs.
  [[nodiscard]] std::size_t level_to_deal(std::uint64_t slices) const noexcept {
    std::size_t level = slices == 1 ? 0 : dimension() - 1;
    while (level > 0 && nodes_[level] < 8 * static_cast<double>(slices)) {
      --level;
    }
    return level;
  }

  /// z after a whole number of `times` of basis vector `level`.
  [[nodiscard]] std::uint64_t moved(std::uint64_t z, double times, std::size_t level) const {
    return modulus().multiply(residue_of(times, modulus()), basis_[level].stride, z);
  }

  /// Where z lies from the box's centre along axis `i`, taking the nearer way round.
  [[nodiscard]] double coordinate(std::size_t i, State low, std::uint64_t z) const {
    const Band& band = bands_[i];
    const Modulus modulus = band.modulus();
    const std::uint64_t ahead =
        modulus.subtract(modulus.multiply(band.slope(), z, band.offset(low)), band.limit() / 2);
    const std::uint64_t lap = ahead > modulus.max() / 2 ? modulus.max() + 1 : 0;
    return static_cast<double>(static_cast<std::int64_t>(ahead - lap)) * 2 / band.width();
  }

 private:
  std::vector<Band> bands_;
  Basis basis_;
  std::vector<Vector> axis_counts_;
  std::vector<Vector> vector_counts_;
  std::vector<double> nodes_;
  double rounding_;
};

}  // namespace gridwit::lcg::detail
