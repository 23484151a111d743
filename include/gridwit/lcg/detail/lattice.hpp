// Lists every z that passes a list of bands: the points of a lattice in a box.
//
// The search fixes one coefficient of the reduced basis at each level, last vector first. That
// settles the point's shadow w on the normals so far, and by Hölder's inequality no point of the
// box has a shadow with |w|^2 above the sum of the |w_i| (Ritter's test). The first vector's
// coefficient is left free, so the points come as runs.
//
// z is carried in exact arithmetic. Only the pruning is in floating point, and the box is widened
// by a bound on its error, so a run may hold a few points too many but none is ever lost.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/band.hpp>
#include <gridwit/lcg/detail/basis.hpp>
#include <gridwit/lcg/detail/pace.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <limits>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// The residues first + i * stride for i from 0 to `span`. The stride is the lattice's.
struct Run {
  std::uint64_t first = 0;
  std::uint64_t span = 0;
};

class Lattice {
 public:
  /// Precondition: `basis` is a `Reduction`'s of these bands.
  Lattice(std::vector<Band> bands, Basis basis)
      : bands_(std::move(bands)),
        basis_(std::move(basis)),
        nodes_(expected_nodes(basis_, 0)),
        rounding_(0x1p-44 * condition_of(basis_)) {}

  [[nodiscard]] const std::vector<Band>& bands() const noexcept { return bands_; }
  [[nodiscard]] Modulus modulus() const noexcept { return bands_[0].modulus(); }
  [[nodiscard]] std::uint64_t stride() const noexcept { return basis_[0].stride; }

  /// Calls `visit` with runs that between them hold every z of the slice that passes the bands for
  /// this `low`. Stops, and returns false, if `visit` or the pace does.
  template <std::predicate<Run> Visit>
  bool for_each_run(State low, Slice slice, Pace& pace, Visit visit) const {
    if (bands_.size() > 1) {
      return Search<Visit>(*this, slice, pace, visit).from(low);
    }
    const Run run{modulus().multiply(modulus().negate(bands_[0].offset(low)), stride()),
                  bands_[0].limit()};
    return visit_slice(run, slice, visit);
  }

 private:
  template <class Visit>
  class Search;

  template <class Visit>
  bool visit_slice(Run run, Slice slice, Visit& visit) const {
    if (slice.count == 1) {
      return visit(run);
    }
    const auto part = SeedRange(0, run.span).part(slice.index, slice.count);
    return !part ||
           visit(Run{modulus().multiply(part->first(), stride(), run.first), part->span()});
  }

  /// The highest level with enough nodes to deal out among `slices`, or 0 to cut up the runs.
  [[nodiscard]] std::size_t level_to_deal(std::uint64_t slices) const {
    std::size_t level = slices == 1 ? 0 : nodes_.size() - 1;
    while (level > 0 && nodes_[level] < 8 * static_cast<double>(slices)) {
      --level;
    }
    return level;
  }

  /// z after a whole number of `times` of basis vector `level`.
  [[nodiscard]] std::uint64_t moved(std::uint64_t z, double times, std::size_t level) const {
    return modulus().multiply(residue_of(times, modulus()), basis_[level].stride, z);
  }

  /// Writes where z lies from the box's centre, taking the nearer way round in each band.
  void locate(State low, std::uint64_t z, Vector& point) const {
    for (std::size_t i = 0; i < bands_.size(); ++i) {
      const Band& band = bands_[i];
      const Modulus modulus = band.modulus();
      const std::uint64_t ahead =
          modulus.subtract(modulus.multiply(band.slope(), z, band.offset(low)), band.limit() / 2);
      const std::uint64_t behind = ahead > modulus.max() / 2 ? modulus.max() + 1 : 0;
      point[i] = static_cast<double>(static_cast<std::int64_t>(ahead - behind)) * 2 / band.width();
    }
  }

  std::vector<Band> bands_;
  Basis basis_;
  std::vector<double> nodes_;
  double rounding_;  // Bounds the error in a coordinate, for each unit of distance gone.
};

template <class Visit>
class Lattice::Search {
 public:
  Search(const Lattice& lattice, Slice slice, Pace& pace, Visit& visit)
      : lattice_(lattice),
        n_(lattice.bands_.size()),
        slice_(slice),
        deal_level_(lattice.level_to_deal(slice.count)),
        pace_(pace),
        visit_(visit) {}

  bool from(State low) {
    constexpr double small_error = 1e-6;
    constexpr int max_rounds = 8;
    Node root{};
    // Errors grow with the distance, so a far start is first brought near (Babai's rounding).
    for (int round = 0;; ++round) {
      lattice_.locate(low, root.z, root.point);
      error_ = lattice_.rounding_ * (taxicab_length(root.point, n_) + static_cast<double>(n_));
      if (error_ < small_error || round == max_rounds || !move_nearer(root)) {
        return descend(n_ - 1, root);
      }
    }
  }

 private:
  struct Node {
    Vector point;
    Vector shadow;
    double shadow_square;
    std::uint64_t z;
  };

  bool move_nearer(Node& node) const {
    const std::uint64_t before = node.z;
    for (std::size_t level = n_; level-- > 0;) {
      const BasisVector& vector = lattice_.basis_[level];
      const double times = floor_of(0.5 - vector.count_in(node.point, n_));
      add_multiple(node.point, node.point, times, vector.whole, n_);
      node.z = lattice_.moved(node.z, times, level);
    }
    return node.z != before;
  }

  // Tries each coefficient of the vector at `level`, outward from the best. Once one fails the
  // test, so do all beyond it.
  bool descend(std::size_t level, const Node& node) {
    if (level == 0) {
      return cross_box(node);
    }
    const BasisVector& vector = lattice_.basis_[level];
    const double count = vector.count_in(node.point, n_);
    const double below = floor_of(-count);
    Node child;
    for (const double direction : {-1.0, 1.0}) {
      for (double more = direction < 0 ? 0 : 1;
           cast_shadow(node, count + below + more, vector, child); more += direction) {
        if (level == deal_level_ && dealt_++ % slice_.count != slice_.index) {
          continue;
        }
        add_multiple(child.point, node.point, below + more, vector.whole, n_);
        child.z = lattice_.moved(lattice_.moved(node.z, below, level), more, level);
        if (!pace_.spend(1) || !descend(level - 1, child)) {
          return false;
        }
      }
    }
    return true;
  }

  /// Lengthens the shadow by `count` normals. Returns whether a point of the box could cast it.
  bool cast_shadow(const Node& node, double count, const BasisVector& vector, Node& child) const {
    const double reach = 1 + error_;
    child.shadow_square = node.shadow_square + count * count * vector.normal_square;
    if (child.shadow_square > static_cast<double>(n_) * reach * reach) {
      return false;
    }
    add_multiple(child.shadow, node.shadow, count, vector.normal, n_);
    return child.shadow_square <= reach * taxicab_length(child.shadow, n_) + error_;
  }

  /// Visits the run in which the line along the first vector crosses the box.
  bool cross_box(const Node& node) {
    const Vector& along = lattice_.basis_[0].whole;
    double leave = std::numeric_limits<double>::infinity();
    double enter = -leave;
    for (std::size_t i = 0; i < n_; ++i) {
      if (along[i] != 0) {
        const double wall = std::copysign(1 + error_, along[i]);
        enter = std::max(enter, (-wall - node.point[i]) / along[i]);
        leave = std::min(leave, (wall - node.point[i]) / along[i]);
      } else if (std::abs(node.point[i]) > 1 + error_) {
        return true;
      }
    }
    const double first = -floor_of(-enter);
    if (first > leave) {
      return true;
    }
    const Modulus modulus = lattice_.modulus();
    const double span = leave - first;
    const Run run{lattice_.moved(node.z, first, 0),
                  span < modulus.as_double() ? static_cast<std::uint64_t>(span) : modulus.max()};
    return lattice_.visit_slice(run, deal_level_ == 0 ? slice_ : Slice{}, visit_);
  }

  const Lattice& lattice_;
  std::size_t n_;
  Slice slice_;
  std::size_t deal_level_;
  Pace& pace_;
  Visit& visit_;
  std::uint64_t dealt_ = 0;
  double error_ = 0;
};

}  // namespace gridwit::lcg::detail
