// Tests a run of states against clues, 1,024 states at a time.
//
// Within a block, a clue's view is the view of the block's first state plus a fixed list of
// offsets. So which states pass depends only on where the first view lies in the clue's period. The
// period is cut into cells, and a table holds for each cell a bit for each state that could pass.
// A block then costs one lookup and one AND for each clue. Doubt counts as a pass.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/kernel.hpp>
#include <gridwit/detail/wide.hpp>
#include <gridwit/lcg/detail/clue.hpp>
#include <span>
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

/// A bit for each state of a block.
struct alignas(64) Block {
  static constexpr std::size_t size = 1024;
  static constexpr std::size_t word_count = size / 64;

  std::array<std::uint64_t, word_count> words{};

  void set(std::size_t index) noexcept { words[index / 64] |= std::uint64_t{1} << (index % 64); }

  GRIDWIT_INLINE void toggle(const Block& other) noexcept {
    Block result;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words[i] = words[i] ^ other.words[i];
    }
    *this = result;
  }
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
        from_cell_[cell].toggle(from_cell_[cell + 1]);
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
    const auto& passing = passing_[in_period_.cell_of(view)].words;
    if (from_cell_.empty()) {
      GRIDWIT_UNROLL
      for (std::size_t i = 0; i < Block::word_count; ++i) {
        left.words[i] &= passing[i];
      }
    } else {
      // An offset that carries the view past the window's end shifts its remainder.
      const auto& passing_wrapped = passing_[in_period_.cell_of(view, window_turn_)].words;
      const std::size_t room = cells - in_window_.cell_of(view);
      const auto& must_wrap = from_cell_[room].words;
      const auto& may_wrap = from_cell_[std::max<std::size_t>(room, 2) - 2].words;
      GRIDWIT_UNROLL
      for (std::size_t i = 0; i < Block::word_count; ++i) {
        left.words[i] &= (passing[i] & ~must_wrap[i]) | (passing_wrapped[i] & may_wrap[i]);
      }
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
        passing_[0].toggle(by_cell[cell]);
      }
      if (open[cell] != open[(cell + cells - 1) % cells]) {
        edges.push_back(cell);
      }
    }
    for (std::size_t row = 1; row < cells; ++row) {
      passing_[row] = passing_[row - 1];
      for (const std::size_t edge : edges) {
        passing_[row].toggle(by_cell[(edge + cells - row) % cells]);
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

class Sieve {
 public:
  static constexpr std::size_t max_meshes = 64;

  /// For runs whose states are `stride` apart. Precondition: at most `max_meshes` clues.
  Sieve(std::span<const Clue> clues, std::uint64_t stride, Kernel kernel) : kernel_(kernel) {
    for (const Clue& clue : clues) {
      meshes_.emplace_back(clue, stride);
    }
  }

  /// Sets `left` to the indices below `count` of the states from `first` on that may pass.
  void sift(State first, std::uint32_t count, std::vector<std::uint32_t>& left) const {
    left.clear();
    gridwit::detail::with_kernel(kernel_, [&](auto tag) { sift(tag, first, count, left); });
    while (!left.empty() && left.back() >= count) {
      left.pop_back();
    }
  }

 private:
  template <Kernel K>
  using On = gridwit::detail::KernelTag<K>;
  using Indices = std::vector<std::uint32_t>;

  void sift(On<Kernel::portable>, State first, std::uint32_t count, Indices& left) const {
    sift_blocks(first, count, left);
  }
#if GRIDWIT_X86_KERNELS
  GRIDWIT_TARGET_AVX2
  void sift(On<Kernel::avx2>, State first, std::uint32_t count, Indices& left) const {
    sift_blocks(first, count, left);
  }
  GRIDWIT_TARGET_AVX512
  void sift(On<Kernel::avx512>, State first, std::uint32_t count, Indices& left) const {
    sift_blocks(first, count, left);
  }
#endif

  GRIDWIT_INLINE void sift_blocks(State first, std::uint32_t count, Indices& left) const {
    std::array<std::uint64_t, max_meshes> views;
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
      views[i] = meshes_[i].view_of(first);
    }
    for (std::uint32_t start = 0; start < count; start += Block::size) {
      Block block;
      block.words.fill(~std::uint64_t{0});
      std::uint64_t* view = views.data();
      for (const Mesh& mesh : meshes_) {
        mesh.filter(*view++, block);
      }
      std::uint64_t any = 0;
      GRIDWIT_UNROLL
      for (const std::uint64_t word : block.words) {
        any |= word;
      }
      if (any != 0) {
        list_bits(block, start, left);
      }
    }
  }

  GRIDWIT_NOINLINE static void list_bits(Block block, std::uint32_t start, Indices& left) {
    for (std::uint64_t word : block.words) {
      for (; word != 0; word &= word - 1) {
        left.push_back(start + static_cast<std::uint32_t>(std::countr_zero(word)));
      }
      start += 64;
    }
  }

  std::vector<Mesh> meshes_;
  Kernel kernel_;
};

}  // namespace gridwit::lcg::detail
