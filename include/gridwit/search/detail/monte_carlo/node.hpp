// A node of the Monte Carlo tree: a move, the results of the playouts through it, and what is
// proved of it. All of these are for the player who made the move.
#pragma once

#include <atomic>
#include <cstdint>
#include <gridwit/detail/bit_field.hpp>
#include <gridwit/search/bounds.hpp>
#include <gridwit/search/detail/monte_carlo/hooks.hpp>
#include <type_traits>

namespace gridwit::search::detail::mcts {

/// A playout's result is worth from 0 points, for a loss, to `win_points`.
inline constexpr int win_points = 1024;
inline constexpr int draw_points = win_points / 2;

/// A few playouts, and the sum of their points.
struct Results {
  int playouts = 0;
  int points = 0;

  [[nodiscard]] GRIDWIT_INLINE Results for_other_player() const {
    return {playouts, playouts * win_points - points};
  }
};

/// All the results of a node, in one word so that the two sums always agree:
///
///     | points: 37 bits | visits: 27 bits |
struct Tally {
  using Visits = BitField<0, 27>;
  static constexpr int max_visits = 1 << 26;

  std::uint64_t word = 0;

  [[nodiscard]] GRIDWIT_INLINE int visits() const { return static_cast<int>(word & Visits::max); }
  [[nodiscard]] GRIDWIT_INLINE std::int64_t points() const {
    return static_cast<std::int64_t>(word >> Visits::end);
  }

  /// From 0 to 1. One draw is counted in, so that a node without visits has a mean too.
  [[nodiscard]] double mean() const {
    return static_cast<double>(points() + draw_points) / win_points / (visits() + 1);
  }

  /// A full tally first forgets a 1,024th of both sums, and keeps its mean.
  [[nodiscard]] GRIDWIT_INLINE Tally plus(Results more) const {
    std::uint64_t sum = word;
    if (visits() >= max_visits) [[unlikely]] {
      sum -= static_cast<std::uint64_t>(points() / 1024) << Visits::end | max_visits / 1024;
    }
    return {sum + (static_cast<std::uint64_t>(more.points) << Visits::end) +
            static_cast<std::uint64_t>(more.playouts)};
  }
};

/// A value that threads share without order or locks, at the cost of a plain load or store.
template <class T>
class Relaxed {
 public:
  [[nodiscard]] GRIDWIT_INLINE T get() const { return value_.load(std::memory_order_relaxed); }
  GRIDWIT_INLINE void set(T value) { value_.store(value, std::memory_order_relaxed); }

  /// Says whether the value rose. Of two threads that raise it at once, the higher prevails.
  bool raise_to(T value) {
    for (T old = get(); old < value;) {
      if (value_.compare_exchange_weak(old, value, std::memory_order_relaxed)) {
        return true;
      }
    }
    return false;
  }

 private:
  std::atomic<T> value_;
};

/// A node's place in the pool.
using Index = std::uint32_t;

struct NoWeight {};

template <Game G>
struct Node {
  static_assert(max_score<G> >= 1 && max_score<G> <= INT16_MAX, "max_score is from 1 to 32,767.");
  static constexpr Bounds unknown{-max_score<G>, max_score<G>};

  Relaxed<std::uint64_t> results;
  /// The children lie side by side from here on. Zero, the root's place, marks a leaf.
  std::atomic<Index> first_child;
  Relaxed<std::uint16_t> child_count;
  /// The least that each side is proved to score: the lower bound, and minus the upper.
  Relaxed<std::int16_t> own_floor;
  Relaxed<std::int16_t> other_floor;
  /// If either floor is a win, the most moves that its proof takes from here.
  Relaxed<std::uint16_t> plies;
  MoveOf<G> move;
  /// What the move's prior makes of its exploration term, from 0 to 1.
  [[no_unique_address]] std::conditional_t<hooks::prior<G>, float, NoWeight> weight;

  [[nodiscard]] GRIDWIT_INLINE Tally tally() const { return {results.get()}; }
  [[nodiscard]] GRIDWIT_INLINE Index first() const {
    return first_child.load(std::memory_order_acquire);
  }
  [[nodiscard]] GRIDWIT_INLINE Bounds bounds() const {
    return {own_floor.get(), -other_floor.get()};
  }

  GRIDWIT_INLINE void set_bounds(Bounds bounds) {
    own_floor.set(static_cast<std::int16_t>(bounds.lower));
    other_floor.set(static_cast<std::int16_t>(-bounds.upper));
  }

  /// Adds `bounds` to what is known, and says whether that was news.
  bool tighten(Bounds bounds) {
    const bool rose = own_floor.raise_to(static_cast<std::int16_t>(bounds.lower));
    return other_floor.raise_to(static_cast<std::int16_t>(-bounds.upper)) || rose;
  }

  /// Makes this a leaf of which nothing is known.
  GRIDWIT_INLINE void reset() {
    results.set(0);
    first_child.store(0, std::memory_order_relaxed);
    child_count.set(0);
    set_bounds(unknown);
    plies.set(0);
  }

  GRIDWIT_INLINE void copy(const Node& other) {
    results.set(other.results.get());
    first_child.store(other.first(), std::memory_order_relaxed);
    child_count.set(other.child_count.get());
    set_bounds(other.bounds());
    plies.set(other.plies.get());
    move = other.move;
    weight = other.weight;
  }
};

}  // namespace gridwit::search::detail::mcts
