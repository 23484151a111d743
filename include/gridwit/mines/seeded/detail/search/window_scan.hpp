// The window method. A generator's cycle gives one long sequence of placements, and the field of
// each state is a window on it that starts at that state. With m mines, a window holds at least m
// placements, and one on a safe cell rules out every window that holds it.
//
// So a cursor tests those m from right to left, and skips ahead at the first on a safe cell, as the
// bad-character rule of Boyer and Moore's string search does. With four mines, and S for safe:
//
//   placement    0  1  2  3  4  5  6
//   window 0    [?  ?  S  .]            3 passes and 2 is safe, which rules out windows 0, 1 and 2
//   window 3             [?  ?  ?  ?]   the cursor goes on at 2 + m, the right end of window 3
//
// A cursor thus moves by just two jumps: back by 1, or ahead by m. If it passes all m placements,
// a `SlidingWindow` checks the whole fields there.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/words.hpp>
#include <gridwit/mines/seeded/detail/placement/placer.hpp>
#include <gridwit/mines/seeded/detail/search/segment.hpp>
#include <gridwit/mines/seeded/detail/search/sliding_window.hpp>
#include <gridwit/mines/seeded/detail/search/solution_collector.hpp>
#include <gridwit/mines/seeded/detail/search/view_constraints.hpp>
#include <span>

namespace gridwit::mines::detail {

class WindowScan {
 public:
  /// Both must outlive the scan. Preconditions: the generator can step back, and there are mines.
  WindowScan(const Placer& placer, const ViewConstraints& constraints)
      : placer_(&placer),
        safe_(&constraints.safe()),
        sliding_(placer, constraints),
        mines_(static_cast<std::uint32_t>(placer.mines())),
        back_(placer_->step().inverse().value()),
        ahead_(placer_->step().jump(mines_)),
        to_right_end_(back_.then(ahead_)),
        first_draw_(placer.generator().recurrence),
        undo_first_draw_(first_draw_.inverse().value()) {}

  /// Adds the states of `segment` whose fields fit, until `found` is finished.
  void scan(Segment segment, SolutionCollector& found) {
    assert(segment.length < std::uint64_t{1} << 31U);
    if (placer_->vectorised()) {
      scan_in_lanes(segment, found);
    } else {
      scan_with_one_cursor(segment, found);
    }
  }

 private:
  /// A cursor's steps depend on each other, so it takes several registers of them to fill a core.
  static constexpr std::size_t cursor_count = 64;
  using CursorWords = std::array<std::uint32_t, cursor_count>;

  /// A lane for each cursor.
  struct alignas(64) Cursors {
    /// As `VectorPlacer` holds it, for the placement to test next.
    CursorWords state;
    /// The place of that placement in the window, from m - 1 down. At -1, all have passed.
    CursorWords offset;
    /// The window's place in the segment.
    CursorWords window;
  };

  /// Moves every cursor, until one has passed its whole window or `max_steps` are taken.
  struct MoveCursors {
    static constexpr int max_steps = 256;

    Cursors* cursors;
    VectorPlacer placer;
    AffineStep<std::uint32_t> back;
    AffineStep<std::uint32_t> ahead;
    std::uint32_t mines;
    std::span<const std::uint32_t> safe;

    template <Kernel K>
    GRIDWIT_INLINE void operator()(simd::On<K> /*kernel*/) const {
      using L = simd::Lanes<std::uint32_t, K>;
      L offsets{};  // Their union, whose top bit is set once one is -1.
      for (int step = 0; step < max_steps && !simd::any_top_bit(offsets); ++step) {
        for (std::size_t first = 0; first < cursor_count; first += L::size) {
          offsets = offsets | move<L>(first);
        }
      }
    }

    /// One step of `scan_with_one_cursor` for the cursors from `first` on. Returns their offsets.
    template <simd::WordVector L>
    GRIDWIT_INLINE L move(std::size_t first) const {
      const L state = L::load(&cursors->state[first]);
      const L cell = placer.cell(state);
      // Up to 512 cells, the safe ones fit in registers.
      const L word = safe.size() == 16 ? simd::permute(safe.data(), cell >> 5)
                                       : simd::gather(safe.data(), cell >> 5);
      const L hit = L{} - ((word >> (cell & 31)) & 1);  // All ones where the cell is safe.

      const AffineStep<L> next{
          simd::bit_select(hit, ahead.multiplier, back.multiplier),
          simd::bit_select(hit, ahead.scaled_multiplier, back.scaled_multiplier),
          simd::bit_select(hit, ahead.increment, back.increment)};
      placer.step(state, next).store(&cursors->state[first]);

      const L offset = L::load(&cursors->offset[first]);
      (L::load(&cursors->window[first]) + (hit & (offset + 1))).store(&cursors->window[first]);
      const L next_offset = simd::bit_select(hit, mines, offset) - 1;
      next_offset.store(&cursors->offset[first]);
      return next_offset;
    }
  };

  /// Each cursor takes an equal share of the segment. One that has finished runs on with the
  /// others, and what it meets is ignored.
  void scan_in_lanes(Segment segment, SolutionCollector& found) {
    const std::uint64_t share = (segment.length + cursor_count - 1) / cursor_count;
    const lcg::Recurrence next_share = placer_->step().jump(share);
    Cursors cursors;
    CursorWords ends;
    for (std::size_t i = 0; i < cursor_count; ++i, segment.first = next_share(segment.first)) {
      start_window(cursors, i, segment.first);
      cursors.window[i] = static_cast<std::uint32_t>(i * share);
      ends[i] = static_cast<std::uint32_t>((std::min)((i + 1) * share, segment.length));
    }

    const MoveCursors move{
        &cursors, *placer_->vectorised(), affine_step(back_), affine_step(ahead_),
        mines_,   safe_->words()};
    for (bool all_done = false; !all_done && !found.finished();) {
      placer_->dispatcher()(move);
      all_done = true;
      for (std::size_t i = 0; i < cursor_count; ++i) {
        cursors.window[i] = (std::min)(cursors.window[i], ends[i]);
        const bool passed_its_window = cursors.offset[i] >= mines_;
        if (passed_its_window && !found.finished()) {
          check_run(cursors, i, ends[i], found);
        }
        all_done &= cursors.window[i] == ends[i];
      }
    }
  }

  void start_window(Cursors& cursors, std::size_t i, lcg::State state) const noexcept {
    cursors.state[i] = static_cast<std::uint32_t>(first_draw_(to_right_end_(state)));
    cursors.offset[i] = mines_ - 1;
  }

  void check_run(Cursors& cursors, std::size_t i, std::uint32_t end, SolutionCollector& found) {
    // The cursor has stepped one placement past the start of its window.
    Segment rest{placer_->step()(undo_first_draw_(cursors.state[i])), 0};
    if (cursors.window[i] < end) {
      rest = sliding_.check_run({rest.first, end - cursors.window[i]}, found);
    }
    cursors.window[i] = static_cast<std::uint32_t>(end - rest.length);
    start_window(cursors, i, rest.first);
  }

  void scan_with_one_cursor(Segment rest, SolutionCollector& found) {
    lcg::State cursor = to_right_end_(rest.first);
    std::uint64_t untested = mines_;
    while (rest.length > 0 && !found.finished()) {
      if (lcg::State copy = cursor; safe_->contains(placer_->place(copy))) {
        // The windows that start on this placement or on an untested one all hold it.
        rest.length -= (std::min)(rest.length, untested);
        untested = mines_;
        cursor = ahead_(cursor);
      } else if (--untested > 0) {
        cursor = back_(cursor);
      } else {
        rest = sliding_.check_run({cursor, rest.length}, found);
        cursor = to_right_end_(rest.first);
        untested = mines_;
      }
    }
  }

  const Placer* placer_;
  const CellBitset* safe_;
  SlidingWindow sliding_;
  std::uint32_t mines_;
  lcg::Recurrence back_;          ///< by one placement
  lcg::Recurrence ahead_;         ///< by a placement for each mine
  lcg::Recurrence to_right_end_;  ///< from a window's first placement to its m-th
  lcg::Recurrence first_draw_;
  lcg::Recurrence undo_first_draw_;
};

}  // namespace gridwit::mines::detail
