// Case analysis over redraws. Java and libstdc++ make bounded numbers by rejection sampling: now
// and then they reject a state and draw again. A constraint needs to know how many steps lie before
// its state, so there is a case for each way that redraws could have fallen. With A for an accepted
// state and R for a rejected one:
//
//     A A A A ...      the usual case
//     R A A A ...      A R A A ...      A A R A ...      one redraw
//     R R A A ...      R A R A ...      and so on
//
// The tree stays small because a redraw is rare, and so is a strong constraint itself. A case ends
// once so few states pass that the forward check can try them all, whatever redraws follow.
//
// A gap of unknown length branches likewise, once for each length, and the usual case has the
// least.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/lcg/detail/constraints/anchor.hpp>
#include <gridwit/lcg/detail/constraints/case.hpp>
#include <span>
#include <utility>

namespace gridwit::lcg::detail {

/// Lists cases that between them cover every state that fits the observations.
class RedrawCases {
 public:
  /// Takes a case and about what share of the work it is. Says whether to go on.
  using Visit = std::function<bool(const Case&, double)>;

  /// `start` is just before `observations`, which must outlive the result. `step` is the
  /// generator's.
  RedrawCases(Case start, std::span<const Observation> observations, const Recurrence& step)
      : start_(std::move(start)),
        observations_(observations),
        step_(step),
        gaps_end_(plan_gaps(observations, start_.log_states()).end) {}

  /// The case without redraws, with every constraint that counts. It is for estimates alone, as it
  /// takes each gap to be as short as it can be, and only discounts the value after it.
  [[nodiscard]] Case usual_in_full() const {
    Case current = start_;
    for (const Observation& observation : observations_) {
      if (current.full() ||
          (observation.sampler.redraws() && current.log_states() <= with_bits_to_spare)) {
        break;
      }
      current.skip(observation.gap);
      current.doubt(observation.slack);
      current.accept(observation);
    }
    return current;
  }

  /// Visits the cases without a redraw, which are by far the likeliest, and then the others. Stops,
  /// and returns false, if `visit` does.
  [[nodiscard]] bool for_each(const Visit& visit) const {
    const double bound = start_.log_states() <= quick_to_scan ? quick_to_scan : with_bits_to_spare;
    return extend(start_, 0, Gap::ahead, {bound, 1, Redraws::none}, visit) &&
           extend(start_, 0, Gap::ahead, {bound, 0, Redraws::wanted}, visit);
  }

 private:
  // Bounds on `Case::log_states`, at which a case ends before the next draw that can redraw.
  // The usual case goes on until it has bits to spare, which make its search faster.
  static constexpr double quick_to_scan = 16;
  static constexpr double few_states = 12;
  static constexpr double with_bits_to_spare = -64;

  enum class Gap { ahead, passed };
  /// Whether the cases to visit have no redraw, must yet have one, or have had one.
  enum class Redraws { none, wanted, had };

  struct Branch {
    double bound;
    double share;
    Redraws redraws;
  };

  /// Takes `current` through observation `first` and the rest, and visits each case that comes of
  /// it.
  bool extend(Case current, std::size_t first, Gap gap, Branch branch, const Visit& visit) const {
    for (std::size_t i = first; i < observations_.size() && !current.full();
         ++i, gap = Gap::ahead) {
      const Observation& observation = observations_[i];
      if (gap == Gap::ahead) {
        current.skip(observation.gap);
        if (observation.slack > 0 && i < gaps_end_ && current.log_states() > few_states) {
          return extend_by_each_gap(std::move(current), i, branch, visit);
        }
        if (observation.slack > 0) {
          break;
        }
      }
      if (observation.sampler.redraws() && current.log_states() <= branch.bound) {
        break;
      }
      if (observation.sampler.redraws() && branch.redraws != Redraws::none &&
          !extend_by_each_redraw(current, i, visit)) {
        return false;
      }
      current.accept(observation);
    }
    return branch.redraws == Redraws::wanted || visit(current, branch.share);
  }

  bool extend_by_each_gap(Case current, std::size_t index, Branch branch,
                          const Visit& visit) const {
    const std::uint64_t slack = observations_[index].slack;
    branch.share /= static_cast<double>(slack) + 1;
    for (std::uint64_t steps = 0; steps <= slack; ++steps, current.skip(step_)) {
      if (!extend(current, index, Gap::passed, branch, visit)) {
        return false;
      }
    }
    return true;
  }

  bool extend_by_each_redraw(const Case& current, std::size_t index, const Visit& visit) const {
    for (Constraint& way : current.ways_to_redraw(observations_[index].sampler)) {
      Case redrawn = current;
      redrawn.skip(step_);
      redrawn.add(std::move(way));
      if (!extend(std::move(redrawn), index, Gap::passed, {few_states, 0, Redraws::had}, visit)) {
        return false;
      }
    }
    return true;
  }

  Case start_;
  std::span<const Observation> observations_;
  Recurrence step_;
  /// No gap from this observation on is worth its cases.
  std::size_t gaps_end_;
};

}  // namespace gridwit::lcg::detail
