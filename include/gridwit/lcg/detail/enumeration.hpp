// Lists every z that passes a list of bands: the points of a lattice in a box.
//
// The search fixes one coefficient of the reduced basis at each level, last vector first. That
// settles the point's shadow w on the normals so far, and by Hölder's inequality no point of the
// box has a shadow with |w|^2 above the sum of the |w_i| (Ritter's test). The first vector's
// coefficient is left free, so the points come as runs.
//
// z is worked out in exact arithmetic. Only the pruning is in floating point, and the box is
// widened by a bound on its error, so a run may hold a few points too many but none is lost.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/kernel.hpp>
#include <gridwit/lcg/detail/lattice.hpp>
#include <gridwit/lcg/detail/pace.hpp>
#include <gridwit/lcg/seed_range.hpp>
#include <limits>
#include <optional>
#include <utility>

namespace gridwit::lcg::detail {

/// The residues first + i * stride, for i from 0 to `span`.
struct Run {
  std::uint64_t first = 0;
  std::uint64_t span = 0;
};

class Enumeration {
 public:
  /// Of this slice of the box that `low` gives. The lattice and the pace must outlive it.
  Enumeration(const Lattice& lattice, State low, Slice slice, Pace& pace, Kernel kernel)
      : lattice_(&lattice),
        low_(low),
        slice_(slice),
        deal_level_(lattice.level_to_deal(slice.count)),
        pace_(&pace),
        kernel_(std::min(kernel, Kernel::avx2)) {}

  /// The next run, or nothing at the end or when the pace says stop.
  [[nodiscard]] std::optional<Run> next() {
    for (;;) {
      const auto run = lattice_->dimension() == 1
                           ? only_run()
                           : gridwit::detail::with_kernel(kernel_, [&](auto on) { return go(on); });
      if (!run || slice_.count == 1 || deal_level_ != 0) {
        return run;
      }
      if (const auto part = SeedRange(0, run->span).part(slice_.index, slice_.count)) {
        return Run{lattice_->modulus().multiply(part->first(), lattice_->stride(), run->first),
                   part->span()};
      }
    }
  }

 private:
  /// A point whose coefficients above some level are fixed, and the choice being made at that one.
  struct Node {
    Vector counts;  // How many of each normal the point holds; kept up to this level only.
    Vector shadow;
    double shadow_square;
    double times;      // The coefficient being tried.
    double direction;  // From the nearest outward by this step, and then the other way.
    double turning_point;
    bool turned;
  };

  std::optional<Run> only_run() {
    if (std::exchange(started_, true)) {
      return std::nullopt;
    }
    const Modulus modulus = lattice_->modulus();
    const Band& band = lattice_->band(0);
    return Run{modulus.multiply(modulus.negate(band.offset(low_)), lattice_->stride()),
               band.limit()};
  }

  std::optional<Run> go(gridwit::detail::KernelTag<Kernel::portable> /*on*/) { return search(); }
#if GRIDWIT_X86_KERNELS
  // Wider vectors gain nothing in so few dimensions.
  GRIDWIT_TARGET_AVX2 std::optional<Run> go(Kernel /*on*/) { return search(); }
#endif

  // Tries each coefficient at each level, outward from the best. Once one fails the test, so do all
  // beyond it.
  GRIDWIT_INLINE std::optional<Run> search() {
    const std::size_t n = lattice_->dimension();
    if (!std::exchange(started_, true)) {
      start();
    }
    for (std::size_t level = level_; level < n;) {
      Node& node = nodes_[level];
      Node& child = nodes_[level - 1];
      const double times = node.times += node.direction;
      if (!cast_shadow(level, node, times, child)) {
        level += turn_round(node) ? 0U : 1U;
        continue;
      }
      if (!pace_->spend(1)) {
        break;
      }
      add_multiple(child.counts, node.counts, times, lattice_->vector_counts(level), level);
      if (level > 1) {
        begin_choice(--level);
      } else if (const auto run = cross_box(child)) {
        level_ = level;
        return run;
      }
    }
    return std::nullopt;
  }

  // Errors grow with the distance, so a far start is first brought near (Babai's rounding).
  GRIDWIT_INLINE void start() {
    constexpr double small_error = 1e-6;
    constexpr double exactly_held = 0x1p32;
    constexpr int max_rounds = 8;
    const std::size_t n = lattice_->dimension();
    level_ = n - 1;
    Node& root = nodes_[level_];
    clear(root.shadow, n);
    root.shadow_square = 0;
    for (int round = 0;; ++round) {
      clear(root.counts, n);
      auto distance = static_cast<double>(n);
      for (std::size_t i = 0; i < n; ++i) {
        const double coordinate = lattice_->coordinate(i, low_, root_z_);
        add_multiple(root.counts, root.counts, coordinate, lattice_->axis_counts(i), n);
        distance += std::abs(coordinate);
      }
      error_ = lattice_->rounding() * distance;
      const bool near = error_ < small_error && taxicab_length(root.counts, n) < exactly_held;
      if (near || round == max_rounds || !move_nearer(root.counts)) {
        break;
      }
    }
    begin_choice(level_);
  }

  /// Returns whether the start has moved.
  bool move_nearer(Vector counts) {
    const std::uint64_t before = root_z_;
    for (std::size_t level = lattice_->dimension(); level-- > 0;) {
      const double times = floor_of(0.5 - counts[level]);
      add_multiple(counts, counts, times, lattice_->vector_counts(level), level);
      root_z_ = lattice_->moved(root_z_, times, level);
    }
    return root_z_ != before;
  }

  GRIDWIT_INLINE void begin_choice(std::size_t level) {
    Node& node = nodes_[level];
    const double best = -node.counts[level];
    double nearest = floor_of(best + 0.5);
    double step = 1;
    if (level == deal_level_) {
      // Each slice takes one residue class of the coefficient, a different one each time.
      step = static_cast<double>(slice_.count);
      const auto own = static_cast<double>((slice_.index + deals_++) % slice_.count);
      nearest = own + step * floor_of((best - own) / step + 0.5);
    }
    node.direction = std::copysign(step, nearest - best);
    node.times = node.turning_point = nearest - node.direction;
    node.turned = false;
  }

  /// Returns whether the other way was still to be tried.
  GRIDWIT_INLINE static bool turn_round(Node& node) {
    node.times = node.turning_point + node.direction;
    node.direction = -node.direction;
    return !std::exchange(node.turned, true);
  }

  /// Gives `child` the shadow of a choice. Returns whether a point of the box could cast it.
  GRIDWIT_INLINE bool cast_shadow(std::size_t level, const Node& node, double times,
                                  Node& child) const {
    const std::size_t n = lattice_->dimension();
    const BasisVector& vector = lattice_->vector(level);
    const double count = node.counts[level] + times;
    const double reach = 1 + error_;
    child.shadow_square = node.shadow_square + count * count * vector.normal_square;
    if (child.shadow_square > static_cast<double>(n) * reach * reach) {
      return false;
    }
    add_multiple(child.shadow, node.shadow, count, vector.normal, n);
    return child.shadow_square <= reach * taxicab_length(child.shadow, n) + error_;
  }

  /// The run in which the line along the first vector crosses the box, if it does.
  [[nodiscard]] std::optional<Run> cross_box(const Node& leaf) const {
    const std::size_t n = lattice_->dimension();
    const Vector& along = lattice_->vector(0).whole;
    double leave = std::numeric_limits<double>::infinity();
    double enter = -leave;
    for (std::size_t i = 0; i < n && enter <= leave; ++i) {
      if (along[i] != 0) {
        const double wall = std::copysign(1 + error_, along[i]);
        enter = std::max(enter, (-wall - leaf.shadow[i]) / along[i]);
        leave = std::min(leave, (wall - leaf.shadow[i]) / along[i]);
      } else if (std::abs(leaf.shadow[i]) > 1 + error_) {
        return std::nullopt;
      }
    }
    const double first = -floor_of(leaf.counts[0] - enter);
    const double span = leave - leaf.counts[0] - first;
    if (span < 0) {
      return std::nullopt;
    }
    std::uint64_t z = lattice_->moved(root_z_, first, 0);
    for (std::size_t level = 1; level < n; ++level) {
      z = lattice_->moved(z, nodes_[level].times, level);
    }
    const Modulus modulus = lattice_->modulus();
    return Run{z, span < modulus.as_double() ? static_cast<std::uint64_t>(span) : modulus.max()};
  }

  const Lattice* lattice_;
  State low_;
  Slice slice_;
  std::size_t deal_level_;
  Pace* pace_;
  Kernel kernel_;
  bool started_ = false;
  std::uint64_t deals_ = 0;
  std::uint64_t root_z_ = 0;
  double error_ = 0;
  std::size_t level_ = 0;
  std::array<Node, max_dimension> nodes_;  // By level. Large, so left unset until used.
};

}  // namespace gridwit::lcg::detail
