// Lists every z that passes a list of inequalities: the points of a lattice in the box [-1, 1]^n.
// basis.hpp has the notation.
//
// This is Schnorr and Euchner's enumeration, with Ritter's pruning for the maximum norm. It is a
// depth-first search that fixes the coefficient of b_(n-1), then that of b_(n-2), and so on. Those
// down to b_k decide the point's projection w onto b*_k ... b*_(n-1). If the point p is in the box,
//
//     |w|^2  =  <p, w>  <=  max |p_i| * sum |w_i|  <=  sum |w_i|        (Hoelder's inequality)
//
// and a node that fails this test is pruned. So are its siblings further out, since a point under
// one of those has <p, w> >= |w|^2 for this same w. The coefficient of b_0 is left free, so each
// leaf is a line, and its points in the box are an arithmetic progression of z.
//
// z is worked out in exact arithmetic. Only the pruning is in floating point, and the box is
// widened by a bound on its error, so a progression may hold a few points too many but none is
// lost.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/detail/lattice/lattice.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <limits>
#include <optional>
#include <utility>

namespace gridwit::lcg::detail {

using gridwit::detail::Meter;

/// The residues first + i * stride, for i from 0 to `span`.
struct Progression {
  std::uint64_t first = 0;
  std::uint64_t span = 0;
};

/// Part `index` of `count` parts of a search, which between them do all of it once.
struct Slice {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

/// `std::floor`, which at plain -O2 is a call into the C library.
[[nodiscard]] GRIDWIT_INLINE double floor_of(double number) noexcept {
  if (!(std::abs(number) < 0x1p52)) {
    return number;
  }
  const auto whole = static_cast<std::int64_t>(number);
  return static_cast<double>(whole - static_cast<int>(static_cast<double>(whole) > number));
}

/// The whole numbers of one residue class, outward from the one nearest a centre: first away from
/// the centre, and then the other way. Around 2.7 that is 3, 4, 5 ... and after `turn` 2, 1, 0 ...
class Zigzag {
 public:
  GRIDWIT_INLINE void start(double centre, double nearest, double spacing) noexcept {
    step_ = std::copysign(spacing, nearest - centre);
    current_ = first_on_other_side_ = nearest - step_;
    turned_ = false;
  }

  GRIDWIT_INLINE double next() noexcept { return current_ += step_; }
  [[nodiscard]] double current() const noexcept { return current_; }

  /// Gives up this side. Returns whether the other was still to be tried.
  GRIDWIT_INLINE bool turn() noexcept {
    current_ = first_on_other_side_ + step_;
    step_ = -step_;
    return !std::exchange(turned_, true);
  }

 private:
  double current_;
  double step_;
  double first_on_other_side_;
  bool turned_;
};

class Enumeration {
 public:
  /// Wider vectors gain nothing in so few dimensions.
  using Dispatcher = simd::Dispatcher<Kernel::avx2>;

  /// Enumerates one slice of the box. `low` is the remainder that the earlier stages found, which
  /// decides where the box lies. The lattice and the meter must outlive it.
  Enumeration(const Lattice& lattice, State low, Slice slice, Meter& meter, Dispatcher dispatch)
      : lattice_(&lattice),
        low_(low),
        slice_(slice),
        split_level_(lattice.level_to_split(slice.count)),
        meter_(&meter),
        dispatch_(dispatch) {
    assert(slice.index < slice.count);
  }

  /// The next progression, or nothing at the end or when the meter says stop.
  [[nodiscard]] std::optional<Progression> next() {
    const auto search = [this]<Kernel K>(simd::On<K>)
                            GRIDWIT_INLINE_LAMBDA { return search_on<K>(); };
    for (;;) {
      const auto whole = lattice_->dimension() == 1 ? only_progression() : dispatch_(search);
      if (!whole || slice_.count == 1 || split_level_ != 0) {
        return whole;
      }
      if (const auto part = SeedRange(0, whole->span).part(slice_.index, slice_.count)) {
        return Progression{
            lattice_->modulus().multiply(part->first(), lattice_->stride(), whole->first),
            part->span()};
      }
    }
  }

 private:
  /// A point whose coefficients above some level are fixed, and the choice being made at that one.
  struct Node {
    Vector mus;  // The point's Gram-Schmidt coefficients; kept up to this level only.
    Vector projection;
    double squared_norm;  // Of the projection.
    Zigzag coefficient;
  };

  /// With one inequality the stride is the slope's inverse, so each stride adds 1 to the left side.
  std::optional<Progression> only_progression() {
    if (std::exchange(started_, true)) {
      return std::nullopt;
    }
    const Modulus modulus = lattice_->modulus();
    const Inequality& only = lattice_->inequality(0);
    return Progression{modulus.multiply(modulus.negate(only.offset(low_)), lattice_->stride()),
                       only.limit()};
  }

  /// Goes on from where it left off, as far as the next leaf whose line crosses the box.
  template <Kernel K>
  GRIDWIT_INLINE std::optional<Progression> search_on() {
    const std::size_t n = lattice_->dimension();
    if (!std::exchange(started_, true)) {
      place_root<K>();
      begin_level(level_);
    }
    for (std::size_t level = level_; level < n;) {
      Node& node = nodes_[level];
      Node& child = nodes_[level - 1];
      const double times = node.coefficient.next();
      if (!project<K>(level, node, times, child)) {
        level += node.coefficient.turn() ? 0U : 1U;  // With both sides done, back up a level.
        continue;
      }
      if (!meter_->spend(1)) {
        break;
      }
      add_multiple<K>(child.mus, node.mus, times, lattice_->vector_mus(level), level);
      if (level > 1) {
        begin_level(--level);
      } else if (const auto progression = clip_to_box(child)) {
        level_ = level;
        return progression;
      }
    }
    return std::nullopt;
  }

  /// The root may be any point of the lattice. Errors grow with its distance from the box, so one
  /// that is far off is first brought close.
  template <Kernel K>
  GRIDWIT_INLINE void place_root() {
    constexpr double small_error = 1e-6;
    constexpr double small_coefficients = 0x1p32;
    constexpr int max_rounds = 8;
    const std::size_t n = lattice_->dimension();
    level_ = n - 1;
    Node& root = nodes_[level_];
    clear(root.projection, n);
    root.squared_norm = 0;
    for (int round = 0;; ++round) {
      clear(root.mus, n);
      auto distance = static_cast<double>(n);
      for (std::size_t axis = 0; axis < n; ++axis) {
        const double coordinate = lattice_->coordinate(axis, low_, root_z_);
        add_multiple<K>(root.mus, root.mus, coordinate, lattice_->axis_mus(axis), n);
        distance += std::abs(coordinate);
      }
      error_ = lattice_->relative_error() * distance;
      const bool close = error_ < small_error && l1_norm<K>(root.mus, n) < small_coefficients;
      if (close || round == max_rounds || !move_root_closer(root.mus)) {
        return;
      }
    }
  }

  /// Babai's nearest-plane algorithm. Returns whether the root has moved.
  bool move_root_closer(Vector mus) {
    const std::uint64_t before = root_z_;
    for (std::size_t level = lattice_->dimension(); level-- > 0;) {
      const double times = floor_of(0.5 - mus[level]);
      add_multiple(mus, mus, times, lattice_->vector_mus(level), level);
      root_z_ = lattice_->moved(root_z_, times, level);
    }
    return root_z_ != before;
  }

  GRIDWIT_INLINE void begin_level(std::size_t level) {
    Node& node = nodes_[level];
    const double centre = -node.mus[level];  // This much of b_level would cancel b*_level.
    double nearest = floor_of(centre + 0.5);
    double spacing = 1;
    if (level == split_level_) {
      // Each slice takes one residue class of the coefficient. All slices come here through the
      // same nodes, and pass the classes round from one node to the next to even out their work.
      spacing = static_cast<double>(slice_.count);
      const auto own = static_cast<double>((slice_.index + nodes_split_++) % slice_.count);
      nearest = own + spacing * floor_of((centre - own) / spacing + 0.5);
    }
    node.coefficient.start(centre, nearest, spacing);
  }

  /// Gives `child` the projection that `times` of b_level leads to. Returns whether a point of the
  /// box could have it.
  template <Kernel K>
  GRIDWIT_INLINE bool project(std::size_t level, const Node& node, double times,
                              Node& child) const {
    const std::size_t n = lattice_->dimension();
    const BasisVector& vector = lattice_->vector(level);
    const double mu = node.mus[level] + times;
    const double radius = 1 + error_;
    child.squared_norm = node.squared_norm + mu * mu * vector.squared_norm;
    if (child.squared_norm > static_cast<double>(n) * radius * radius) {
      return false;  // A cheaper test: it is outside even the ball around the box.
    }
    add_multiple<K>(child.projection, node.projection, mu, vector.orthogonal, n);
    return child.squared_norm <= radius * l1_norm<K>(child.projection, n) + error_;
  }

  /// The points in the box of a leaf's line, projection + t * b_0, if it has any. Along each axis
  /// the line lies between the two walls for one interval of t, and those are intersected.
  [[nodiscard]] std::optional<Progression> clip_to_box(const Node& leaf) const {
    const std::size_t n = lattice_->dimension();
    const Vector& along = lattice_->vector(0).coordinates;
    double leave = std::numeric_limits<double>::infinity();
    double enter = -leave;
    for (std::size_t i = 0; i < n && enter <= leave; ++i) {
      if (along[i] != 0) {
        const double wall = std::copysign(1 + error_, along[i]);
        enter = (std::max)(enter, (-wall - leaf.projection[i]) / along[i]);
        leave = (std::min)(leave, (wall - leaf.projection[i]) / along[i]);
      } else if (std::abs(leaf.projection[i]) > 1 + error_) {
        return std::nullopt;
      }
    }
    // The lattice's points lie at t = mus[0] + k, for whole k.
    const double first = -floor_of(leaf.mus[0] - enter);
    const double span = leave - leaf.mus[0] - first;
    if (span < 0) {
      return std::nullopt;
    }
    std::uint64_t z = root_z_;
    for (std::size_t level = 0; level < n; ++level) {
      z = lattice_->moved(z, level == 0 ? first : nodes_[level].coefficient.current(), level);
    }
    const Modulus modulus = lattice_->modulus();
    return Progression{
        z, span < modulus.as_double() ? static_cast<std::uint64_t>(span) : largest(modulus)};
  }

  const Lattice* lattice_;
  State low_;
  Slice slice_;
  std::size_t split_level_;
  Meter* meter_;
  Dispatcher dispatch_;
  bool started_ = false;
  std::uint64_t nodes_split_ = 0;
  std::uint64_t root_z_ = 0;
  double error_ = 0;                       // Bounds the rounding error in a coordinate.
  std::size_t level_ = 0;                  // Where the search goes on.
  std::array<Node, max_dimension> nodes_;  // By level. Large, so left unset until used.
};

}  // namespace gridwit::lcg::detail
