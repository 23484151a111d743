// Tests 1,024 states of a run against one clue, with one lookup.
//
// Within a block, a clue's view is the view of the block's first state plus a fixed list of
// offsets. So which states pass depends only on where the first view lies in the clue's period. The
// period is cut into cells, and a table holds for each cell a bit for each state that could pass.
// Doubt counts as a pass.
#pragma once

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/lcg/detail/block.hpp>
#include <gridwit/lcg/detail/clue.hpp>
#include <vector>

namespace gridwit::lcg::detail {

/// Finds the cell of a number's remainder without dividing.
class Dial {
 public:
  static constexpr std::size_t cells = 128;
  static constexpr std::uint64_t lag = 2;

  // The reciprocal is 2^128 / period, rounded down.
  explicit Dial(Modulus period) {
    if (period.is_power_of_two()) {
      reciprocal_.high = period.max() == 0 ? 0 : std::uint64_t{1} << (64 - period.bits());
      return;
    }
    const auto first = gridwit::detail::divide_wide({1, 0}, period.max() + 1);
    reciprocal_ = {first.quotient,
                   gridwit::detail::divide_wide({first.remainder, 0}, period.max() + 1).quotient};
  }

  /// The remainder over the period, in units of 2^-64. It may be up to `lag` too small.
  [[nodiscard]] GRIDWIT_INLINE std::uint64_t turn_of(std::uint64_t number) const noexcept {
    return number * reciprocal_.high + gridwit::detail::multiply_wide(number, reciprocal_.low).high;
  }

  /// A number at the very start of a cell may get the cell before.
  [[nodiscard]] GRIDWIT_INLINE std::size_t cell_of(std::uint64_t number,
                                                   std::uint64_t turn_back = 0) const noexcept {
    return (turn_of(number) - turn_back) >> (64 - std::countr_zero(cells));
  }

 private:
  gridwit::detail::Wide reciprocal_;
};

/// The tables of one clue.
class Mesh {
 public:
  Mesh(const Clue& clue, std::uint64_t stride)
      : view_(clue.view()), in_period_(clue.period()), in_window_(clue.window()) {
    const Modulus window = clue.window();
    const std::uint64_t step = window.multiply(view_.multiplier(), stride);
    std::vector<Block> by_cell(cells);
    from_cell_.resize(clue.is_periodic() ? cells + 1 : 0);
    for (std::size_t i = 0; i < Block::size; ++i, block_step_ = window.add(block_step_, step)) {
      by_cell[in_period_.cell_of(block_step_)].set(i);
      if (clue.is_periodic()) {
        from_cell_[in_window_.cell_of(block_step_)].set(i);
      }
    }
    if (clue.is_periodic()) {
      window_turn_ = in_period_.turn_of(clue.period().multiply(1, window.max(), 1)) + Dial::lag;
      for (std::size_t cell = cells; cell-- > 0;) {
        from_cell_[cell] ^= from_cell_[cell + 1];
      }
    }
    fill_passing(open_cells(clue), by_cell);
  }

  /// The part of all states that this clue's mesh would let through.
  [[nodiscard]] static double share_of(const Clue& clue) {
    // A short period has too few remainders to fill the cells, so their count is no guide.
    const double open = static_cast<double>(open_cells(clue).count()) / cells;
    return std::max(open, clue.share()) + (clue.is_periodic() ? 1.0 / cells : 0);
  }

  [[nodiscard]] std::uint64_t view_of(State first) const noexcept { return view_(first); }

  /// Clears the bits of the states that fail, and moves `view` on to the next block.
  GRIDWIT_INLINE void filter(std::uint64_t& view, Block& left) const noexcept {
    const Block& passing = passing_[in_period_.cell_of(view)];
    if (from_cell_.empty()) {
      left.keep(passing);
    } else {
      // An offset that carries the view past the window's end shifts its remainder.
      const Block& passing_wrapped = passing_[in_period_.cell_of(view, window_turn_)];
      const std::size_t room = cells - in_window_.cell_of(view);
      const Block& must_wrap = from_cell_[room];
      const Block& may_wrap = from_cell_[std::max<std::size_t>(room, 2) - 2];
      left.keep_either(passing, must_wrap, passing_wrapped, may_wrap);
    }
    view = view_.modulus().add(view, block_step_);
  }

 private:
  static constexpr std::size_t cells = Dial::cells;
  using Cells = std::bitset<cells>;

  // Two cell numbers that add up to t belong to numbers whose sum lies in cell t, t + 1 or, by a
  // hair, t + 2. So t is open if any of those holds something that is allowed.
  [[nodiscard]] static Cells open_cells(const Clue& clue) {
    const Dial dial(clue.period());
    Cells open;
    for (const Interval piece : clue.allowed()) {
      const std::size_t last = dial.cell_of(piece.high) + cells + 1;
      for (std::size_t cell = dial.cell_of(piece.low) + cells - 2; cell <= last; ++cell) {
        open.set(cell % cells);
      }
    }
    return open;
  }

  // From one row to the next, only the offsets at the edges of the open cells change.
  void fill_passing(const Cells& open, const std::vector<Block>& by_cell) {
    passing_.resize(cells);
    std::vector<std::size_t> edges;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      if (open[cell]) {
        passing_[0] ^= by_cell[cell];
      }
      if (open[cell] != open[(cell + cells - 1) % cells]) {
        edges.push_back(cell);
      }
    }
    for (std::size_t row = 1; row < cells; ++row) {
      passing_[row] = passing_[row - 1];
      for (const std::size_t edge : edges) {
        passing_[row] ^= by_cell[(edge + cells - row) % cells];
      }
    }
  }

  Recurrence view_;
  Dial in_period_;
  Dial in_window_;
  std::uint64_t window_turn_ = 0;
  std::uint64_t block_step_ = 0;
  std::vector<Block> passing_;    // By the cell of the first view in the period.
  std::vector<Block> from_cell_;  // The offsets from each cell of the window on; periodic only.
};

}  // namespace gridwit::lcg::detail
