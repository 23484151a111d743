// The pool of nodes. Siblings are handed out side by side, and always after their parent, so the
// part that is still wanted after a move can slide to the front in one pass.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/zeroed_array.hpp>
#include <gridwit/search/detail/monte_carlo/selection.hpp>

namespace gridwit::search::detail::mcts {

inline constexpr Index root = 0;

template <Game G>
class Tree {
 public:
  explicit Tree(std::size_t mib)
      : capacity_(capacity_of(mib)),
        nodes_(capacity_ + prefetch_bytes / sizeof(Node<G>)),
        urgencies_(capacity_),
        pending_(capacity_ / 64 + 1) {}

  [[nodiscard]] GRIDWIT_INLINE Node<G>& operator[](Index node) const { return nodes_[node]; }
  /// These lie apart from the nodes, so that selection reads sixteen to a cache line.
  [[nodiscard]] GRIDWIT_INLINE Relaxed<Urgency>& urgency(Index node) const {
    return urgencies_[node];
  }

  /// Starts to load the first few, so that the wait for the chosen one overlaps the choosing.
  GRIDWIT_INLINE void prefetch_siblings(Index first) const {
    const auto* bytes = reinterpret_cast<const char*>(&nodes_[first]);
    GRIDWIT_UNROLL
    for (std::size_t offset = 0; offset < prefetch_bytes; offset += 64) {
      prefetch(bytes + offset);
    }
  }

  [[nodiscard]] GRIDWIT_INLINE Index size() const { return size_[0].load(relaxed); }
  [[nodiscard]] GRIDWIT_INLINE Index capacity() const { return capacity_; }

  /// Leaves the root alone, as a leaf.
  void clear() {
    nodes_[root].reset();
    size_[0] = 1;
  }

  /// The first of `count` unused nodes, or zero if there are not that many.
  [[nodiscard]] GRIDWIT_INLINE Index allocate(Index count) {
    for (Index first = size(); count <= capacity_ - first;) {
      if (size_[0].compare_exchange_weak(first, first + count, relaxed)) {
        return first;
      }
    }
    return 0;
  }

  /// Makes `node` the root, and frees all that is not below it. Takes O(1) for each node kept and
  /// each 64 that were in use. With small letters for the nodes to keep, which descend from `c`:
  ///
  ///     before:  R | A B c | D E | f g | H I | j k
  ///     after:   c | f g | j k
  void keep_only(Index node) {
    const Index words = size() / 64 + 1;
    Index end = 0;
    slide(node, end++);
    for (Index word = 0; word < words; ++word) {
      while (pending_[word] != 0) {
        const Index first = word * 64 + static_cast<Index>(std::countr_zero(pending_[word]));
        pending_[word] &= pending_[word] - 1;
        Node<G>& parent = nodes_[urgencies_[first].get()];
        urgencies_[first].set(parent.first());
        parent.first_child.store(end, relaxed);
        for (Index slot = 0; slot < parent.child_count.get(); ++slot) {
          slide(first + slot, end++);
        }
      }
    }
    size_[0] = end;
  }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;
  static constexpr std::size_t prefetch_bytes = 256;

  static Index capacity_of(std::size_t mib) {
    constexpr std::size_t max_mib = SIZE_MAX > UINT32_MAX ? 32768 : 1024;
    constexpr std::size_t node_bytes = sizeof(Node<G>) + sizeof(Urgency);
    constexpr std::size_t min_mib = ((max_moves<G> + std::size_t{1}) * node_bytes >> 20U) + 1;
    if (mib < min_mib || mib > max_mib) {
      refuse("the pool must have from ", min_mib, " to ", max_mib, " MiB, not ", mib);
    }
    return static_cast<Index>((mib << 20U) / node_bytes);
  }

  // Moves a node, and marks its children as pending. When their turn comes they must find their
  // parent, so the first one's urgency holds its new place until then. The urgency waits in the
  // parent's link, which has no other use meanwhile.
  GRIDWIT_INLINE void slide(Index from, Index to) {
    nodes_[to].copy(nodes_[from]);
    urgencies_[to].set(urgencies_[from].get());
    if (const Index first = nodes_[to].first(); first != 0) {
      pending_[first / 64] |= std::uint64_t{1} << first % 64;
      nodes_[to].first_child.store(urgencies_[first].get(), relaxed);
      urgencies_[first].set(to);
    }
  }

  Index capacity_;
  ZeroedArray<Node<G>> nodes_;
  ZeroedArray<Relaxed<Urgency>> urgencies_;
  /// A bit for each node, set for the first of any siblings that `keep_only` has yet to move.
  ZeroedArray<std::uint64_t> pending_;
  /// Every thread writes this, so it has a cache line to itself.
  ZeroedArray<std::atomic<Index>> size_{1};
};

}  // namespace gridwit::search::detail::mcts
