// What the network sees of a position: six sets of cells, each cell of each set one input. For each
// side they are its discs, its threats, and the cells where a disc of its own would make a threat.
#pragma once

#include <cstddef>
#include <gridwit/connect4/detail/rays.hpp>
#include <gridwit/connect4/evaluation.hpp>
#include <gridwit/detail/inline_array.hpp>

namespace gridwit::connect4::detail {

inline constexpr std::size_t plane_count = 6;

template <Geometry G>
using Planes = InlineArray<typename G::Board, plane_count>;

/// Finds the cells of every line that lies within `room` and lacks at most two of `discs`.
template <int Line>
struct FindNearLines {
  template <class Cells>
  GRIDWIT_INLINE constexpr Cells operator()(const Cells& discs, const Cells& room,
                                            int step) const noexcept {
    // The starts of lines that lack no disc so far, at most one, and at most two.
    Cells none = discs;
    Cells two = run_starts<Line>(room, step);
    Cells one = two;
    const Cells starts = two;
    GRIDWIT_UNROLL
    for (int offset = 1; offset < Line; ++offset) {
      const Cells next = discs >> (offset * step);
      two = one | (two & next);
      one = none | (one & next);
      none = none & next;
    }
    return run_cells<Line>(starts & two, step);
  }
};

/// A side keeps its planes whoever is to move, so that a move changes few inputs.
template <Kernel K, Geometry G>
GRIDWIT_INLINE constexpr Planes<G> planes_of(const G& geometry, const Situation<G>& node) noexcept {
  const auto empty = geometry.cells() ^ node.occupied();
  const FindNearLines<G::line> find_near_lines;
  const auto mover = static_cast<std::size_t>(node.empty) % 2;
  const auto opponent = 1 - mover;
  Planes<G> planes;
  planes[mover] = node.mover;
  planes[opponent] = node.opponent;
  planes[2 + mover] = node.mover_threats;
  planes[2 + opponent] = node.opponent_threats;
  planes[4 + mover] =
      empty & in_any_direction<K>(geometry, find_near_lines, node.mover, node.mover | empty);
  planes[4 + opponent] =
      empty & in_any_direction<K>(geometry, find_near_lines, node.opponent, node.opponent | empty);
  return planes;
}

}  // namespace gridwit::connect4::detail
