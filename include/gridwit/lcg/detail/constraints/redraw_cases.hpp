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
#pragma once

#include <cstddef>
#include <functional>
#include <gridwit/lcg/detail/constraints/case.hpp>
#include <span>
#include <utility>

namespace gridwit::lcg::detail {

/// Lists cases that between them cover every state that fits the observations.
class RedrawCases {
 public:
  /// Says whether to go on.
  using Visit = std::function<bool(const Case&)>;

  /// `start` is just before `observations`, which must outlive the result.
  RedrawCases(Case start, std::span<const Observation> observations)
      : start_(std::move(start)), observations_(observations) {
    if (!observations.empty()) {
      start_.skip(observations.front().gap);
    }
  }

  /// The case without redraws, which is by far the likeliest.
  [[nodiscard]] Case usual() const { return without_redraws(usual_bound()); }

  /// The same, but with every constraint that counts, even where a search has no need of them.
  [[nodiscard]] Case usual_in_full() const { return without_redraws(with_bits_to_spare); }

  /// Visits the others. Stops, and returns false, if `visit` does.
  [[nodiscard]] bool for_each_other(const Visit& visit) const {
    Case current = start_;
    return extend(current, 0, usual_bound(), &visit);
  }

 private:
  // Bounds on `Case::log_states`, at which a case ends before the next draw that can redraw.
  // The usual case goes on until it has bits to spare, which make its search faster.
  static constexpr double quick_to_scan = 16;
  static constexpr double few_states = 12;
  static constexpr double with_bits_to_spare = -64;

  [[nodiscard]] double usual_bound() const {
    return start_.log_states() <= quick_to_scan ? quick_to_scan : with_bits_to_spare;
  }

  [[nodiscard]] Case without_redraws(double bound) const {
    Case current = start_;
    extend(current, 0, bound, nullptr);
    return current;
  }

  /// Takes `current`, which is past the gap of observation `first`, through that one and the rest
  /// without a redraw. Gives `visit`, unless it is null, every case that branches off on the way.
  /// Returns whether to go on.
  bool extend(Case& current, std::size_t first, double bound, const Visit* visit) const {
    for (std::size_t i = first; i < observations_.size() && !current.full(); ++i) {
      const Observation& observation = observations_[i];
      if (i != first) {
        current.skip(observation.gap);
      }
      if (observation.sampler.redraws() && current.log_states() <= bound) {
        break;
      }
      if (observation.sampler.redraws() && visit != nullptr) {
        Case branch = current;
        branch.redraw(observation.sampler);
        if (!extend(branch, i, few_states, visit) || !(*visit)(branch)) {
          return false;
        }
      }
      current.accept(observation);
    }
    return true;
  }

  Case start_;
  std::span<const Observation> observations_;
};

}  // namespace gridwit::lcg::detail
