// The two lists of a join. Where many low parts each leave a box of the same lattice to search, the
// boxes differ only in where they lie. So each low part gets the lattice point nearest to its box,
// and one list of offsets, from a box widened by the worst of those misses, serves them all:
//
//     state = low + known * (nearest(low) + offset)
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/lattice/enumeration.hpp>
#include <gridwit/lcg/detail/lattice/reduction.hpp>
#include <span>
#include <vector>

namespace gridwit::lcg::detail {

/// Precondition: the first inequality has the modulus of z.
[[nodiscard]] inline Lattice lattice_of(std::span<const Inequality> inequalities) {
  Reduction reduction(inequalities[0]);
  for (const Inequality& inequality : inequalities.subspan(1)) {
    reduction.add(inequality);
  }
  return {{inequalities.begin(), inequalities.end()}, reduction.basis()};
}

/// The z of a lattice point near the centre of the box, by Babai's nearest-plane algorithm.
[[nodiscard]] inline std::uint64_t nearest_point(const Lattice& lattice, State low) {
  const std::size_t n = lattice.dimension();
  Vector mus;
  clear(mus, n);
  for (std::size_t axis = 0; axis < n; ++axis) {
    add_multiple(mus, mus, lattice.coordinate(axis, low, 0), lattice.axis_mus(axis), n);
  }
  std::uint64_t z = 0;
  for (std::size_t level = n; level-- > 0;) {
    const double times = floor_of(0.5 - mus[level]);
    add_multiple(mus, mus, times, lattice.vector_mus(level), level);
    z = lattice.moved(z, times, level);
  }
  return z;
}

struct JoinLists {
  struct Anchor {
    State low;
    std::uint64_t z;
  };

  /// It gives up past so many offsets, which take 128 MB while they are split into slabs.
  static constexpr std::size_t max_offsets = std::size_t{1} << 24U;

  std::vector<Anchor> anchors;
  std::vector<std::uint32_t> offsets;
  /// Whether every z that passes the inequalities is an anchor's plus an offset.
  bool complete = false;

  /// Precondition: every inequality has the modulus of z, which is at most 2^32.
  JoinLists(std::span<const State> lows, std::span<const Inequality> inequalities, Meter& meter) {
    const Lattice lattice = lattice_of(inequalities);
    const Modulus modulus = lattice.modulus();
    std::vector<std::uint64_t> misses(inequalities.size());
    for (const State low : lows) {
      const std::uint64_t z = anchors.emplace_back(Anchor{low, nearest_point(lattice, low)}).z;
      for (std::size_t axis = 0; axis < misses.size(); ++axis) {
        const Inequality& each = inequalities[axis];
        const std::uint64_t off =
            modulus.subtract(modulus.multiply(each.slope(), z, each.offset(low)), each.limit() / 2);
        misses[axis] = (std::max)(misses[axis], (std::min)(off, modulus.negate(off)));
      }
    }
    std::vector<Inequality> widened;
    for (std::size_t axis = 0; axis < misses.size(); ++axis) {
      const std::uint64_t reach = inequalities[axis].limit() / 2 + 1 + misses[axis];
      if (reach > largest(modulus) / 2) {
        return;
      }
      widened.push_back(Inequality::within(reach, inequalities[axis].slope(), modulus));
    }
    list_offsets(lattice_of(widened), meter);
  }

 private:
  void list_offsets(const Lattice& lattice, Meter& meter) {
    Enumeration enumeration(lattice, 0, {}, meter, Enumeration::Dispatcher(Kernel::portable));
    while (const auto progression = enumeration.next()) {
      if (progression->span >= max_offsets - offsets.size()) {
        return;
      }
      for (std::uint64_t i = 0; i <= progression->span; ++i) {
        offsets.push_back(static_cast<std::uint32_t>(
            lattice.modulus().multiply(i, lattice.stride(), progression->first)));
      }
    }
    complete = !meter.stopped();
  }
};

}  // namespace gridwit::lcg::detail
