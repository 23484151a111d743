// The window method. The fields of successive states are overlapping windows on one sequence of
// placements, and a window holds at least one placement for each mine. So a probe starts at the far
// end of that much of a window and walks back. A placement on a safe cell rules out every window
// that holds it, and the probe jumps on to the end of the first one that does not. If the probe
// gets back to the start of its window, a `RunChecker` takes over.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/seeded/detail/cycles.hpp>
#include <gridwit/mines/seeded/detail/evidence.hpp>
#include <gridwit/mines/seeded/detail/lanes32.hpp>
#include <gridwit/mines/seeded/detail/matches.hpp>
#include <gridwit/mines/seeded/detail/placer.hpp>
#include <gridwit/mines/seeded/detail/run_checker.hpp>
#include <span>
#include <utility>

namespace gridwit::mines::detail {

class WindowScan {
 public:
  /// Both must outlive the scan. Preconditions: the generator can step back, and there are mines.
  WindowScan(const Placer& placer, const Evidence& evidence)
      : placer_(&placer),
        safe_(&evidence.safe()),
        checker_(placer, evidence),
        mines_(static_cast<std::uint32_t>(placer.mines())),
        back_(placer_->step().inverse().value()),
        ahead_(placer_->step().jump(mines_)),
        to_far_end_(back_.then(ahead_)),
        first_draw_(placer.generator().recurrence),
        undo_first_draw_(first_draw_.inverse().value()) {}

  /// Adds the states of `stretch` whose fields fit, until `matches` is closed.
  /// Precondition: the stretch is shorter than 2^31.
  void scan(Stretch stretch, Matches& matches) {
    if (placer_->lanes()) {
      scan_in_lanes(stretch, matches);
    } else {
      scan_with_one_probe(stretch, matches);
    }
  }

 private:
  /// A probe's steps depend on each other, so it takes several registers of them to fill a core.
  static constexpr std::size_t probe_count = 64;
  using ProbeWords = std::array<std::uint32_t, probe_count>;

  struct alignas(64) Probes {
    /// As `LanePlacer` holds it, for the placement to test next.
    ProbeWords state;
    /// The place of that placement in the window. It wraps below zero when all have passed.
    ProbeWords offset;
    /// The window's place in the stretch.
    ProbeWords window;
  };

  /// Moves every probe, until one has passed its whole window or `max_steps` are taken.
  struct MoveProbes {
    static constexpr int max_steps = 256;

    Probes* probes;
    LanePlacer placer;
    LaneStep<std::uint32_t> back;
    LaneStep<std::uint32_t> ahead;
    std::uint32_t mines;
    std::span<const std::uint32_t> safe;

    template <class L>
    GRIDWIT_INLINE void run() const {
      const MoveProbes self = *this;  // No store can change a copy, so it stays in registers.
      L offsets;
      for (int step = 0; step < max_steps && !offsets.any_top_bit(); ++step) {
        for (std::size_t first = 0; first < probe_count; first += L::width) {
          offsets = offsets | self.move<L>(first);
        }
      }
    }

    template <class L>
    GRIDWIT_INLINE L move(std::size_t first) const {
      const L state = L::load(&probes->state[first]);
      const L cell = placer.cell(state);
      const L word = safe.size() == max_lanes ? (cell >> 5).look_up_small(safe.data())
                                              : (cell >> 5).look_up(safe.data());
      const L hit = L(0) - ((word >> (cell & 31)) & 1);

      const LaneStep<L> next{hit.select(ahead.multiplier, back.multiplier),
                             hit.select(ahead.ratio, back.ratio),
                             hit.select(ahead.increment, back.increment)};
      placer.step(state, next).store(&probes->state[first]);

      const L offset = L::load(&probes->offset[first]);
      (L::load(&probes->window[first]) + (hit & (offset + 1))).store(&probes->window[first]);
      const L next_offset = hit.select(mines, offset) - 1;
      next_offset.store(&probes->offset[first]);
      return next_offset;
    }
  };

  /// Each probe takes an equal share of the stretch. One that is through runs on, unheeded.
  void scan_in_lanes(Stretch stretch, Matches& matches) {
    const std::uint64_t share = (stretch.length + probe_count - 1) / probe_count;
    const lcg::Recurrence next_share = placer_->step().jump(share);
    Probes probes;
    ProbeWords ends;
    for (std::size_t i = 0; i < probe_count; ++i, stretch.first = next_share(stretch.first)) {
      start_window(probes, i, stretch.first);
      probes.window[i] = static_cast<std::uint32_t>(i * share);
      ends[i] = static_cast<std::uint32_t>(std::min((i + 1) * share, stretch.length));
    }

    const MoveProbes move{&probes, *placer_->lanes(), lane_step(back_), lane_step(ahead_),
                          mines_,  safe_->words()};
    for (bool through = false; !through && !matches.closed();) {
      with_lanes(placer_->kernel(), move);
      through = true;
      for (std::size_t i = 0; i < probe_count; ++i) {
        probes.window[i] = std::min(probes.window[i], ends[i]);
        if (probes.offset[i] >= mines_ && !matches.closed()) {
          check_run(probes, i, ends[i], matches);
        }
        through &= probes.window[i] == ends[i];
      }
    }
  }

  void start_window(Probes& probes, std::size_t i, lcg::State state) const noexcept {
    probes.state[i] = static_cast<std::uint32_t>(first_draw_(to_far_end_(state)));
    probes.offset[i] = mines_ - 1;
  }

  void check_run(Probes& probes, std::size_t i, std::uint32_t end, Matches& matches) {
    // The probe has stepped one placement past the start of its window.
    Stretch rest{placer_->step()(undo_first_draw_(probes.state[i])), 0};
    if (probes.window[i] < end) {
      rest = checker_.check({rest.first, end - probes.window[i]}, matches);
    }
    probes.window[i] = static_cast<std::uint32_t>(end - rest.length);
    start_window(probes, i, rest.first);
  }

  void scan_with_one_probe(Stretch rest, Matches& matches) {
    lcg::State probe = to_far_end_(rest.first);
    std::uint64_t untested = mines_;
    while (rest.length > 0 && !matches.closed()) {
      if (lcg::State copy = probe; safe_->contains(placer_->place(copy))) {
        rest.length -= std::min(rest.length, std::exchange(untested, mines_));
        probe = ahead_(probe);
      } else if (--untested > 0) {
        probe = back_(probe);
      } else {
        rest = checker_.check({probe, rest.length}, matches);
        probe = to_far_end_(rest.first);
        untested = mines_;
      }
    }
  }

  const Placer* placer_;
  const CellBits* safe_;
  RunChecker checker_;
  std::uint32_t mines_;
  lcg::Recurrence back_;        ///< by one placement
  lcg::Recurrence ahead_;       ///< by a placement for each mine
  lcg::Recurrence to_far_end_;  ///< from a window's first placement to the probe's first
  lcg::Recurrence first_draw_;
  lcg::Recurrence undo_first_draw_;
};

}  // namespace gridwit::mines::detail
