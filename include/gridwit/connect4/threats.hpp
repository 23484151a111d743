// Lines and threats as shifts and masks. `Board` is the geometry's board, or a vector of boards
// with the same operators, so the solver's vector pass runs this very code.
//
// A shift by 1 steps along a column. A shift by the stride steps along a row, and by one less or
// one more along a diagonal.
#pragma once

#include <gridwit/connect4/geometry.hpp>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::connect4 {
namespace detail {

/// The cells from which `Length` of `discs` run along `step`, by doubling.
template <int Length, class Board>
GRIDWIT_INLINE constexpr Board run_starts(const Board& discs, int step) {
  if constexpr (Length == 1) {
    return discs;
  } else {
    const Board half = run_starts<(Length + 1) / 2>(discs, step);
    return half & (half >> (Length / 2 * step));
  }
}

/// Every cell of the runs that begin at `starts`.
template <int Length, class Board>
GRIDWIT_INLINE constexpr Board run_cells(const Board& starts, int step) {
  if constexpr (Length == 1) {
    return starts;
  } else {
    const Board half = run_cells<(Length + 1) / 2>(starts, step);
    return half | (half << (Length / 2 * step));
  }
}

/// The cells that have `Before` discs just before them along `step` and the rest of a line just
/// after, or fewer before and more after.
template <int Line, int Before = Line - 1, class Board>
GRIDWIT_INLINE constexpr Board gaps(const Board& discs, int step) {
  constexpr int after = Line - 1 - Before;
  if constexpr (Before == 0) {
    return run_starts<after>(discs, step) >> step;
  } else {
    Board cells = run_starts<Before>(discs, step) << (Before * step);
    if constexpr (after > 0) {
      cells = cells & (run_starts<after>(discs, step) >> step);
    }
    return cells | gaps<Line, Before - 1>(discs, step);
  }
}

}  // namespace detail

/// The first cell of every winning line in `discs` that runs along the shift `step`.
template <Geometry G, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board line_starts(const G& /*geometry*/, const Board& discs,
                                                         int step) noexcept {
  return detail::run_starts<G::line>(discs, step);
}

/// The lowest cell of every winning line in `discs`, or its leftmost if it is not upright.
template <Geometry G, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board line_starts(const G& geometry,
                                                         const Board& discs) noexcept {
  Board starts = line_starts(geometry, discs, 1);
  GRIDWIT_UNROLL
  for (int slope = -1; slope <= 1; ++slope) {
    starts = starts | line_starts(geometry, discs, stride_of(geometry) + slope);
  }
  return starts;
}

/// Every cell of every winning line in `discs`.
template <Geometry G, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board line_cells(const G& geometry,
                                                        const Board& discs) noexcept {
  Board cells = detail::run_cells<G::line>(line_starts(geometry, discs, 1), 1);
  GRIDWIT_UNROLL
  for (int slope = -1; slope <= 1; ++slope) {
    const int step = stride_of(geometry) + slope;
    cells = cells | detail::run_cells<G::line>(line_starts(geometry, discs, step), step);
  }
  return cells;
}

/// The empty cells where `discs` would complete a line, playable now or not.
template <Geometry G, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board threats(const G& geometry, const Board& discs,
                                                     const Board& occupied) noexcept {
  // No disc floats, so an upright line can only be completed from above.
  Board cells = detail::run_starts<G::line - 1>(discs, 1) << (G::line - 1);
  GRIDWIT_UNROLL
  for (int slope = -1; slope <= 1; ++slope) {
    cells = cells | detail::gaps<G::line>(discs, stride_of(geometry) + slope);
  }
  return cells & (Board{geometry.cells()} ^ occupied);
}

/// The cells where a disc can land now.
template <Geometry G, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board playable(const G& geometry,
                                                      const Board& occupied) noexcept {
  return (occupied + Board{geometry.bottom_row()}) & Board{geometry.cells()};
}

/// The playable cells that do not let the owner of `their_threats` win at once: a playable threat
/// must be blocked, and the cell under a threat must be left alone.
template <Geometry G>
[[nodiscard]] GRIDWIT_INLINE constexpr typename G::Board safe_moves(
    const G& geometry, const typename G::Board& occupied,
    const typename G::Board& their_threats) noexcept {
  const auto open = playable(geometry, occupied);
  const auto urgent = open & their_threats;
  if (urgent.several()) {
    return {};
  }
  return (urgent.any() ? urgent : open) & ~(their_threats >> 1);
}

/// `board` seen in a mirror, spare bits included.
template <Geometry G, class Board>
[[nodiscard]] constexpr Board mirrored(const G& geometry, const Board& board) noexcept {
  using Scalar = typename G::Board;
  const int stride = stride_of(geometry);
  const Scalar first = Scalar::single(stride) - Scalar{1};
  const int middle = geometry.width() / 2;
  Board image = board & Board{geometry.width() % 2 == 0 ? Scalar{} : first << (middle * stride)};
  for (int left = 0; left < middle; ++left) {
    const Board column{first << (left * stride)};
    const int distance = (geometry.width() - 1 - 2 * left) * stride;
    image = image | ((board & column) << distance) | ((board >> distance) & column);
  }
  return image;
}

}  // namespace gridwit::connect4
