// The exact half of the window method: finds the fields that fit within one run, which is a
// sequence of placements that all miss the safe cells.
//
// A window grows until it names as many different cells as there are mines. The next one drops its
// first placement and grows again, so each placement enters once and leaves once. With three mines:
//
//   cell named   7  2  7  5  9  (safe)
//   window 0    [7  2  7  5]             lays {2, 5, 7}
//   window 1       [2  7  5]             lays the same field
//   window 2          [7  5  9]          lays {5, 7, 9}
//   window 3             [5  9  ...      reaches the safe cell, as do windows 4 and 5
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/seeded/detail/placement/placer.hpp>
#include <gridwit/mines/seeded/detail/search/segment.hpp>
#include <gridwit/mines/seeded/detail/search/solution_collector.hpp>
#include <gridwit/mines/seeded/detail/search/view_constraints.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

class SlidingWindow {
 public:
  /// Both must outlive the window.
  SlidingWindow(const Placer& placer, const ViewConstraints& constraints)
      : placer_(&placer),
        constraints_(&constraints),
        stamps_(static_cast<std::size_t>(placer.size().area())),
        times_named_(stamps_.size()) {
    assert(placer.mines() > 0);
    for (std::uint32_t cell = 0; cell < stamps_.size(); ++cell) {
      stamps_[cell] = constraints.safe().contains(cell) ? safe_stamp : 0;
    }
    for (std::size_t steps = 0; steps <= Placer::block_size; ++steps) {
      jumps_.push_back(placer.step().jump(steps));
    }
  }

  /// Checks the windows of `segment` up to and including the one that starts on a safe cell, or
  /// many of them if that is far off. Returns the rest of the segment.
  Segment check_run(Segment segment, SolutionCollector& found) {
    assert(segment.length > 0);
    const auto max_windows =
        static_cast<std::size_t>((std::min)(segment.length, max_windows_at_once));
    const Run run = read_run(segment.first, max_windows + placer_->max_placements());
    const std::size_t windows = (std::min)(run.cells.size() + 1, max_windows);
    if (constraints_->satisfiable_within([this](auto cell) { return stamps_[cell] == stamp_; })) {
      slide(run.cells, {segment.first, windows}, found);
    }
    if (windows > run.cells.size()) {
      return {run.past_end, segment.length - windows};
    }
    found.check_limits();
    return {placer_->step().jump(windows)(segment.first), segment.length - windows};
  }

 private:
  /// A poor generator's run may never end.
  static constexpr std::uint64_t max_windows_at_once = 1U << 16U;
  static constexpr std::uint64_t safe_stamp = ~std::uint64_t{0};

  struct Run {
    std::span<const std::uint32_t> cells;
    /// The state after the placement on a safe cell that ended the run, if one did.
    lcg::State past_end = 0;
  };

  /// Stamps and returns the cells named from `state` on, up to the first safe one, or at least
  /// `max_length` of them.
  Run read_run(lcg::State state, std::size_t max_length) {
    const std::uint64_t stamp = ++stamp_;
    std::uint64_t* const stamps = stamps_.data();
    std::size_t length = 0;
    for (; length < max_length; length += Placer::block_size) {
      cells_.resize((std::max)(cells_.size(), length + Placer::block_size));
      const auto block = std::span(cells_).subspan(length).first<Placer::block_size>();
      const lcg::State block_start = state;
      placer_->place_block(state, block);
      GRIDWIT_UNROLL
      for (std::size_t i = 0; i < Placer::block_size; ++i) {
        if (stamps[block[i]] == safe_stamp) {
          return {std::span(cells_).first(length + i), jumps_[i + 1](block_start)};
        }
        stamps[block[i]] = stamp;
      }
    }
    return {std::span(cells_).first(length)};
  }

  /// The window is `cells[start]` to `cells[end - 1]`, and lacks `missing` mines.
  void slide(std::span<const std::uint32_t> cells, Segment windows, SolutionCollector& found) {
    const auto has_mine = [this](std::uint32_t cell) { return times_named_[cell] != 0; };
    int missing = placer_->mines();
    std::size_t start = 0;
    std::size_t end = 0;
    for (lcg::State state = windows.first; start < windows.length; ++start) {
      const std::size_t limit = (std::min)(cells.size(), start + placer_->max_placements());
      while (missing > 0 && end < limit) {
        missing -= static_cast<int>(times_named_[cells[end++]]++ == 0);
      }
      if (missing > 0 && end == cells.size()) {
        break;
      }
      if (missing == 0 && constraints_->satisfied_by(has_mine)) {
        found.add_state(state);
      }
      missing += static_cast<int>(--times_named_[cells[start]] == 0);
      state = jumps_[1](state);
    }
    for (const std::uint32_t cell : cells.subspan(start, end - start)) {
      times_named_[cell] = 0;
    }
  }

  const Placer* placer_;
  const ViewConstraints* constraints_;
  /// `jumps_[n]` moves a state on by n placements, up to a block.
  std::vector<lcg::Recurrence> jumps_;
  /// The cells that the current run names, in order.
  std::vector<std::uint32_t> cells_;
  /// Each run has a new stamp, so the cells of the last one need no clearing.
  std::uint64_t stamp_ = 0;
  /// For each cell, the stamp of the last run that named it, or `safe_stamp`.
  std::vector<std::uint64_t> stamps_;
  /// For each cell, the placements in the window that name it. All zero between runs.
  std::vector<std::uint32_t> times_named_;
};

}  // namespace gridwit::mines::detail
