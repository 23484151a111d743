// Connect N, with N chosen at run time: the geometry `DynamicGeometry<BitLimit, any_line>`, and
// the calls of threats.hpp for it. Those unroll a line into a few shifts; these walk along it a
// cell at a time, so one search serves every length.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/connect4/geometry.hpp>
#include <gridwit/connect4/threats.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <initializer_list>

namespace gridwit::connect4 {

/// Stands for the length of a line, as `std::dynamic_extent` does for that of a span.
inline constexpr int any_line = 0;

namespace detail {

template <int BitLimit>
inline constexpr int min_line<DynamicGeometry<BitLimit, any_line>> = 2;
template <int BitLimit>
inline constexpr int max_line<DynamicGeometry<BitLimit, any_line>> = 16;

}  // namespace detail

template <int BitLimit>
class DynamicGeometry<BitLimit, any_line> : DynamicGeometry<BitLimit> {
  using Shape = DynamicGeometry<BitLimit>;

 public:
  /// It is no constant, so generic code reads `geometry.line`, which suits every geometry.
  int line;

  using Shape::bit_limit;
  using Shape::column_limit;
  using typename Shape::Board;

  using Shape::bottom_row;
  using Shape::cells;
  using Shape::even_cells;
  using Shape::height;
  using Shape::supports;
  using Shape::width;

  /// Throws `InputError` unless `supports(size)`, and a line of 2 to 16 discs fits on the board.
  constexpr explicit DynamicGeometry(Size size, int length = 4) : Shape(size), line(length) {
    constexpr int shortest = detail::min_line<DynamicGeometry>;
    const int longest =
        (std::min)(detail::max_line<DynamicGeometry>, (std::max)(size.width, size.height));
    if (length < shortest || length > longest) {
      detail::refuse("a winning line on ", size, " has from ", shortest, " to ", longest,
                     " discs, not ", length);
    }
  }

  friend constexpr bool operator==(const DynamicGeometry& a, const DynamicGeometry& b) noexcept {
    return a.width() == b.width() && a.height() == b.height() && a.line == b.line;
  }
};

namespace detail {

template <int BitLimit>
using AnyLine = DynamicGeometry<BitLimit, any_line>;

/// The cells with some number of `discs` just before them along `step`, and the rest of a line
/// just after. In `XX.X` the gap has two before it and one after.
template <Geometry G, class Board>
GRIDWIT_INLINE constexpr Board walk_gaps(const G& geometry, const Board& discs, int step) {
  const auto length = static_cast<std::size_t>(geometry.line);
  InlineArray<Board, max_line<G>> with_after;  // [n]: the cells that have n discs just after them
  Board run = ~Board{};
  for (std::size_t after = 0; after < length; ++after) {
    with_after[after] = run;
    run = (run & discs) >> step;
  }
  Board cells{};
  run = ~Board{};
  for (std::size_t before = 0; before < length; ++before) {
    cells = cells | (run & with_after[length - 1 - before]);
    run = (run & discs) << step;
  }
  return cells;
}

}  // namespace detail

template <int BitLimit, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board line_starts(const detail::AnyLine<BitLimit>& geometry,
                                                         const Board& discs, int step) noexcept {
  Board starts = discs;
  for (int length = 1; length < geometry.line; ++length) {
    starts = starts & (starts >> step);
  }
  return starts;
}

template <int BitLimit, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board line_cells(const detail::AnyLine<BitLimit>& geometry,
                                                        const Board& discs) noexcept {
  const int stride = stride_of(geometry);
  Board cells{};
  for (const int step : {1, stride - 1, stride, stride + 1}) {
    Board along = line_starts(geometry, discs, step);
    for (int length = 1; length < geometry.line; ++length) {
      along = along | (along << step);
    }
    cells = cells | along;
  }
  return cells;
}

template <int BitLimit, class Board>
[[nodiscard]] GRIDWIT_INLINE constexpr Board threats(const detail::AnyLine<BitLimit>& geometry,
                                                     const Board& discs,
                                                     const Board& occupied) noexcept {
  Board cells = discs << 1;
  for (int below = 2; below < geometry.line; ++below) {
    cells = (cells & discs) << 1;
  }
  for (int slope = -1; slope <= 1; ++slope) {
    cells = cells | detail::walk_gaps(geometry, discs, stride_of(geometry) + slope);
  }
  return cells & (Board{geometry.cells()} ^ occupied);
}

}  // namespace gridwit::connect4
