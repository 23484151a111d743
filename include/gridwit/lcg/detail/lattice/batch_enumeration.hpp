// The search of enumeration.hpp for lattices that have very many nodes and few points.
//
// Depth first, each test of a child decides what is done next, and the processor guesses wrong
// about once a node. Here a level takes up to 64 nodes at a time. Each has two trials, the nearest
// child on either side, in a queue. A trial that passes adds a child and queues the next one out,
// and both are done by moving a pointer by 0 or 1, with no branch:
//
//     nodes of level k --> queue of trials --pass--> batch for level k - 1 --when full--> (recurse)
//                               ^------- next sibling --'
//
// It works in single precision, which is why it takes only lattices that are far from lopsided.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/lcg/detail/lattice/enumeration.hpp>
#include <vector>

namespace gridwit::lcg::detail {

/// Whether single precision errs by much less than `BatchEnumeration`'s margin, and z may just
/// wrap.
[[nodiscard]] inline bool suits_batches(const Basis& basis, Modulus modulus) {
  constexpr std::size_t least_dimension = 10;
  return basis.size() >= least_dimension && modulus.is_power_of_two() &&
         std::ranges::all_of(basis, [](const BasisVector& vector) {
           return vector.squared_norm > 1.0 / 16 && vector.squared_norm < 256;
         });
}

/// For one thread. It keeps its memory from one box to the next.
class BatchEnumeration {
 public:
  /// The lattice must outlive it. Precondition: its basis `suits_batches`.
  BatchEnumeration(const Lattice& lattice, Kernel kernel)
      : lattice_(&lattice), dispatch_(kernel), levels_(lattice.dimension() + 1) {
    for (std::size_t k = 0; k < lattice.dimension(); ++k) {
      Level& level = levels_[k];
      const BasisVector& vector = lattice.vector(k);
      level.squared_norm = static_cast<float>(vector.squared_norm);
      for (std::size_t i = 0; i < lattice.dimension(); ++i) {
        level.orthogonal[i] = static_cast<float>(vector.orthogonal[i]);
        level.mus[i] = static_cast<float>(lattice.vector_mus(k)[i]);
        level.l1_norm += std::abs(level.orthogonal[i]);
      }
    }
  }

  /// Every z in one slice of the box, and some that are just outside; or a part of them if the
  /// meter says stop. The list lasts until the next call.
  [[nodiscard]] const std::vector<std::uint64_t>& run(State low, Slice slice, Meter& meter) {
    slice_ = slice;
    split_level_ = lattice_->level_to_split(slice.count);
    meter_ = &meter;
    points_.clear();
    dispatch_([this, low]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      // The root is placed in doubles, by vector code that stops at AVX2.
      place_root<(K > Kernel::avx2 ? Kernel::avx2 : K)>(low);
      search<K>();
    });
    return points_;
  }

 private:
  static constexpr std::size_t batch = 64;
  /// The box is widened by this factor.
  static constexpr float margin = 1 + 0x1p-9F;

  using Floats = std::array<float, max_dimension>;
  static_assert(sizeof(Floats) % simd::max_bytes == 0);

  /// A point whose coefficients above some level are fixed.
  struct alignas(simd::max_bytes) Node {
    Floats projection, mus;
    float squared_norm, l1_norm;  // Of the projection.
    std::uint64_t z;
  };

  /// `times` of the level's vector, added to one of its nodes. `step` leads further out.
  struct Trial {
    std::uint32_t node;
    float times, step;
  };

  /// A trial that passed.
  struct Child {
    std::uint32_t node;
    float times, squared_norm, l1_norm;
  };

  struct alignas(simd::max_bytes) Level {
    Floats orthogonal{}, mus{};
    float squared_norm = 0, l1_norm = 0;
    /// The nodes that this level's vector is to be added to.
    std::array<Node, batch> nodes;
    /// A ring. Each trial that is taken adds at most one.
    std::array<Trial, 4 * batch> trials;
    std::size_t taken = 0, queued = 0;
  };

  /// The root is the point that Babai's nearest-plane algorithm finds.
  template <Kernel K>
  GRIDWIT_INLINE void place_root(State low) {
    const std::size_t n = lattice_->dimension();
    Vector mus{};
    for (std::size_t axis = 0; axis < n; ++axis) {
      add_multiple<K>(mus, mus, lattice_->coordinate(axis, low, 0), lattice_->axis_mus(axis), n);
    }
    Node& root = levels_[n - 1].nodes[0] = {};
    for (std::size_t k = n; k-- > 0;) {
      const double times = floor_of(0.5 - mus[k]);
      root.mus[k] = static_cast<float>(mus[k] + times);
      add_multiple<K>(mus, mus, times, lattice_->vector_mus(k), k);
      root.z +=
          static_cast<std::uint64_t>(static_cast<std::int64_t>(times)) * lattice_->vector(k).stride;
    }
  }

  template <Kernel K>
  GRIDWIT_INLINE void search() {
    const std::size_t n = lattice_->dimension();
    queue_trials(n - 1, 1);
    for (std::size_t k = n - 1; k < n;) {
      std::array<Child, batch> children;
      const std::size_t count = take_trials<K>(k, children);
      if (!meter_->spend(count)) {
        return;
      }
      if (k == 0) {
        list_points<K>(children.data(), count);
      } else if (count > 0) {
        queue_trials(k - 1, make_nodes<K>(k, children.data(), count));
        --k;
      }
      while (k < n && levels_[k].taken == levels_[k].queued) {
        ++k;
      }
    }
  }

  /// Queues a trial, unless even the triangle inequality shows that it fails.
  GRIDWIT_INLINE static void offer(Level& level, std::size_t& queued, Trial trial, std::size_t k,
                                   bool wanted) {
    const Node& node = level.nodes[trial.node];
    const float mu = std::abs(node.mus[k] + trial.times);
    level.trials[queued % level.trials.size()] = trial;
    queued += static_cast<std::size_t>(wanted) &
              static_cast<std::size_t>(node.squared_norm + mu * mu * level.squared_norm <=
                                       margin * (node.l1_norm + mu * level.l1_norm));
  }

  GRIDWIT_INLINE void queue_trials(std::size_t k, std::size_t nodes) {
    constexpr float above_every_mu = 0x1p16F;
    Level& level = levels_[k];
    std::size_t queued = 0;
    for (std::uint32_t node = 0; node < nodes; ++node) {
      const auto below =
          static_cast<float>(static_cast<int>(double{above_every_mu} - level.nodes[node].mus[k])) -
          above_every_mu;
      offer(level, queued, {node, below, -1}, k, true);
      offer(level, queued, {node, below + 1, 1}, k, true);
    }
    level.taken = 0;
    level.queued = queued;
  }

  /// Puts trials to Ritter's test until a batch has passed or none is left, and counts the
  /// children.
  template <Kernel K>
  GRIDWIT_INLINE std::size_t take_trials(std::size_t k, std::array<Child, batch>& children) {
    using Reals = simd::Lanes<float, K>;
    const std::size_t n = lattice_->dimension();
    Level& level = levels_[k];
    std::size_t count = 0, taken = level.taken, queued = level.queued;
    while (taken != queued && count < batch) {
      // So many can be taken whatever comes of them, so the inner loop need not wait to hear.
      for (const std::size_t end = (std::min)(queued, taken + batch - count); taken != end;
           ++taken) {
        const Trial trial = level.trials[taken % level.trials.size()];
        const Node& node = level.nodes[trial.node];
        const float mu = node.mus[k] + trial.times;
        const Reals factor = mu;
        Reals sum{};
        for (std::size_t i = 0; i < n; i += Reals::size) {
          sum = sum + magnitude(Reals::load(&node.projection[i]) +
                                factor * Reals::load(&level.orthogonal[i]));
        }
        const Child child{trial.node, trial.times, node.squared_norm + mu * mu * level.squared_norm,
                          sum.sum()};
        const bool passed = child.squared_norm <= margin * child.l1_norm;
        children[count] = child;
        count += static_cast<std::size_t>(passed);
        offer(level, queued, {trial.node, trial.times + trial.step, trial.step}, k, passed);
      }
    }
    level.taken = taken;
    level.queued = queued;
    return count;
  }

  template <std::size_t Bytes>
  GRIDWIT_INLINE static simd::Vector<float, Bytes> magnitude(
      const simd::Vector<float, Bytes>& reals) {
    return (reals.template as<std::uint32_t>() & 0x7FFF'FFFFU).template as<float>();
  }

  [[nodiscard]] GRIDWIT_INLINE std::uint64_t z_of(std::size_t k, const Child& child) const {
    return levels_[k].nodes[child.node].z +
           static_cast<std::uint64_t>(static_cast<std::int64_t>(child.times)) *
               lattice_->vector(k).stride;
  }

  /// Slices share out the nodes of one level by a hash of z, which is the same in all of them.
  [[nodiscard]] GRIDWIT_INLINE bool is_ours(std::size_t k, std::uint64_t z) const {
    return k != split_level_ || slice_.count == 1 ||
           gridwit::detail::scramble(z) % slice_.count == slice_.index;
  }

  /// Fills the level below, and returns how many nodes that has.
  template <Kernel K>
  GRIDWIT_INLINE std::size_t make_nodes(std::size_t k, const Child* children, std::size_t count) {
    using Reals = simd::Lanes<float, K>;
    const std::size_t n = lattice_->dimension();
    const Level& level = levels_[k];
    Node* const first = levels_[k - 1].nodes.data();
    Node* made = first;
    for (const Child* child = children; child != children + count; ++child) {
      const Node& node = level.nodes[child->node];
      const Reals mu = node.mus[k] + child->times, times = child->times;
      for (std::size_t i = 0; i < n; i += Reals::size) {
        (Reals::load(&node.projection[i]) + mu * Reals::load(&level.orthogonal[i]))
            .store(&made->projection[i]);
      }
      for (std::size_t i = 0; i < k; i += Reals::size) {
        (Reals::load(&node.mus[i]) + times * Reals::load(&level.mus[i])).store(&made->mus[i]);
      }
      made->squared_norm = child->squared_norm;
      made->l1_norm = child->l1_norm;
      made->z = z_of(k, *child);
      made += is_ours(k, made->z) ? 1 : 0;
    }
    return static_cast<std::size_t>(made - first);
  }

  template <Kernel K>
  GRIDWIT_INLINE void list_points(const Child* children, std::size_t count) {
    const Level& level = levels_[0];
    for (const Child* child = children; child != children + count; ++child) {
      const Node& node = level.nodes[child->node];
      const float mu = node.mus[0] + child->times;
      std::size_t axis = 0;
      while (axis < lattice_->dimension() &&
             std::abs(node.projection[axis] + mu * level.orthogonal[axis]) <= margin) {
        ++axis;
      }
      if (axis == lattice_->dimension() && is_ours(0, z_of(0, *child))) {
        points_.push_back(lattice_->modulus().reduce(z_of(0, *child)));
      }
    }
  }

  const Lattice* lattice_;
  simd::Dispatcher<> dispatch_;
  std::vector<Level> levels_;
  Slice slice_;
  std::size_t split_level_ = 0;
  Meter* meter_ = nullptr;
  std::vector<std::uint64_t> points_;
};

}  // namespace gridwit::lcg::detail
