// The exact half of the window method: finds the fields that fit within one run of placements that
// miss every safe cell.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/seeded/detail/cycles.hpp>
#include <gridwit/mines/seeded/detail/evidence.hpp>
#include <gridwit/mines/seeded/detail/matches.hpp>
#include <gridwit/mines/seeded/detail/placer.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

class RunChecker {
 public:
  /// Both must outlive the checker. Precondition: `placer.mines() > 0`.
  RunChecker(const Placer& placer, const Evidence& evidence)
      : placer_(&placer),
        evidence_(&evidence),
        last_named_in_(static_cast<std::size_t>(placer.size().area())),
        times_named_(last_named_in_.size()) {
    for (std::uint32_t cell = 0; cell < last_named_in_.size(); ++cell) {
      last_named_in_[cell] = evidence.safe().contains(cell) ? never : 0;
    }
    for (std::size_t steps = 0; steps <= Placer::block_size; ++steps) {
      jumps_.push_back(placer.step().jump(steps));
    }
  }

  /// Settles the windows of `stretch` up to and including the one that starts on a safe cell, or
  /// many of them if that is far off. Returns the rest. Precondition: the stretch is not empty.
  Stretch check(Stretch stretch, Matches& matches) {
    const std::size_t max_windows = std::min(stretch.length, max_windows_at_once);
    const Run run = read_run(stretch.first, max_windows + placer_->max_placements());
    const std::size_t windows = std::min(run.cells.size() + 1, max_windows);
    if (evidence_->may_be_met_within([this](auto cell) { return last_named_in_[cell] == run_; })) {
      slide(run.cells, {stretch.first, windows}, matches);
    }
    if (windows > run.cells.size()) {
      return {run.past_end, stretch.length - windows};
    }
    matches.check_limits();
    return {placer_->step().jump(windows)(stretch.first), stretch.length - windows};
  }

 private:
  static constexpr std::uint64_t max_windows_at_once = 1U << 16U;
  /// A safe cell's entry in `last_named_in_`.
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  struct Run {
    std::span<const std::uint32_t> cells;
    /// The state after the placement on a safe cell that ended the run, if one did.
    lcg::State past_end = 0;
  };

  /// The cells named from `state` on, up to the first safe one, or at least `max_length` of them.
  Run read_run(lcg::State state, std::size_t max_length) {
    const std::uint64_t run = ++run_;
    std::uint64_t* const last_named_in = last_named_in_.data();
    std::size_t length = 0;
    for (; length < max_length; length += Placer::block_size) {
      cells_.resize(std::max(cells_.size(), length + Placer::block_size));
      const auto block = std::span(cells_).subspan(length).first<Placer::block_size>();
      const lcg::State block_start = state;
      placer_->place_block(state, block);
      GRIDWIT_UNROLL
      for (std::size_t i = 0; i < Placer::block_size; ++i) {
        if (last_named_in[block[i]] == never) {
          return {std::span(cells_).first(length + i), jumps_[i + 1](block_start)};
        }
        last_named_in[block[i]] = run;
      }
    }
    return {std::span(cells_).first(length)};
  }

  /// Each field is the last one less its first placement, plus any that it takes to refill it.
  void slide(std::span<const std::uint32_t> cells, Stretch windows, Matches& matches) {
    const auto has_mine = [this](std::uint32_t cell) { return times_named_[cell] != 0; };
    int missing = placer_->mines();
    std::size_t start = 0;
    std::size_t end = 0;
    for (lcg::State state = windows.first; start < windows.length; ++start) {
      const std::size_t limit = std::min(cells.size(), start + placer_->max_placements());
      while (missing > 0 && end < limit) {
        missing -= static_cast<int>(times_named_[cells[end++]]++ == 0);
      }
      if (missing > 0 && end == cells.size()) {
        break;
      }
      if (missing == 0 && evidence_->is_met_by(has_mine)) {
        matches.add_state(state);
      }
      missing += static_cast<int>(--times_named_[cells[start]] == 0);
      state = jumps_[1](state);
    }
    for (const std::uint32_t cell : cells.subspan(start, end - start)) {
      times_named_[cell] = 0;
    }
  }

  const Placer* placer_;
  const Evidence* evidence_;
  /// By each number of placements up to a block.
  std::vector<lcg::Recurrence> jumps_;
  std::vector<std::uint32_t> cells_;
  /// Runs are numbered, so that the cells of one need no clearing for the next.
  std::uint64_t run_ = 0;
  std::vector<std::uint64_t> last_named_in_;
  std::vector<std::uint32_t> times_named_;
};

}  // namespace gridwit::mines::detail
