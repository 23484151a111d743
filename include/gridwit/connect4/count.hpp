// Counts the distinct positions at each ply, which checks the rules against published figures.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/position.hpp>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>
#include <new>
#include <optional>
#include <utility>
#include <vector>

namespace gridwit::connect4 {
namespace detail {

/// The position whose `key()` is `key`: the cells under the top bit of each column are occupied.
template <Geometry G>
BasicPosition<G> from_key(const G& geometry, const typename G::Board& key) noexcept {
  typename G::Board occupied;
  for (int row = 0; row < geometry.height(); ++row) {
    occupied = ((key | occupied) >> 1) & geometry.cells();
  }
  return {key & occupied, occupied, geometry};
}

/// The sorted keys of every position one move on from the sorted `keys`, or nothing if a limit
/// comes first.
template <Geometry G, class Board = typename G::Board>
std::optional<std::vector<Board>> next_ply(const G& geometry, const std::vector<Board>& keys,
                                           std::size_t memory_mib, Budget& budget) {
  // Sorting and merging a piece at a time keeps duplicates from piling up.
  const std::size_t piece = std::max<std::size_t>(keys.size() / 8, 1U << 12U);
  std::vector<Board> next;
  for (std::size_t first = 0; first < keys.size(); first += piece) {
    const auto sorted = std::ssize(next);
    const std::size_t last = (std::min)(first + piece, keys.size());
    // Growing or merging the list takes as much again.
    const std::size_t most =
        next.size() + (last - first) * static_cast<std::size_t>(geometry.width());
    if (((keys.size() + 2 * most) * sizeof(Board) >> 20U) >= memory_mib) {
      return std::nullopt;
    }
    for (std::size_t i = first; i < last; ++i) {
      const BasicPosition<G> position = from_key(geometry, keys[i]);
      for (const int bit : position.is_lost() ? Board{} : position.playable()) {
        next.push_back(position.after(column_of(geometry, bit)).key());
      }
    }
    if (!budget.spend(last - first)) {
      return std::nullopt;
    }
    std::sort(next.begin() + sorted, next.end());
    std::inplace_merge(next.begin(), next.begin() + sorted, next.end());
    next.erase(std::unique(next.begin(), next.end()), next.end());
  }
  return next;
}

}  // namespace detail

struct CountOptions {
  /// Work is counted in positions.
  Limits limits{};
  OnProgress on_progress{};
  /// It holds two plies in memory, and stops before they pass about this much.
  std::size_t memory_mib = 2048;
};

struct PositionCounts {
  /// From ply 0.
  std::vector<std::uint64_t> by_ply;
  /// False if a limit was reached before the last ply was counted.
  bool complete = true;
};

/// How many distinct positions play reaches at each ply from 0 to `plies`, finished games included.
template <Geometry G>
[[nodiscard]] PositionCounts count_positions(const G& geometry, int plies,
                                             const CountOptions& options = {}) {
  detail::Budget budget(options.limits, options.on_progress);
  std::vector<std::uint64_t> counts{1};
  std::optional keys = std::vector<typename G::Board>{BasicPosition<G>(geometry).key()};
  const auto count_plies = [&] {
    while (std::ssize(counts) <= plies &&
           (keys = detail::next_ply(geometry, *keys, options.memory_mib, budget))) {
      counts.push_back(keys->size());
    }
  };
#if GRIDWIT_EXCEPTIONS
  try {
    count_plies();
  } catch (const std::bad_alloc&) {
    keys.reset();
  }
#else
  count_plies();
#endif
  return {std::move(counts), keys.has_value()};
}

}  // namespace gridwit::connect4
