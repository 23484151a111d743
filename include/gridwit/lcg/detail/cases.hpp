// Turns observations into clues. A clue needs to know how many steps lie before its state, and a
// redraw adds one, so there is a case for each way that redraws could have fallen. A redraw is rare
// and so is a strong clue itself: after one or two, few enough states are left to try them all.
#pragma once

#include <cstddef>
#include <functional>
#include <gridwit/lcg/detail/information.hpp>
#include <gridwit/lcg/problem.hpp>
#include <span>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

/// The clues of some first observations, given where the redraws fell.
class Case {
 public:
  /// Clues past this many are left to the forward check.
  static constexpr std::size_t max_clues = 2048;

  explicit Case(Modulus modulus) : reach_(Recurrence::identity(modulus)) {}

  [[nodiscard]] const std::vector<Clue>& clues() const noexcept { return clues_; }
  [[nodiscard]] const Information& information() const noexcept { return information_; }
  /// False if some clue allows nothing.
  [[nodiscard]] bool possible() const noexcept { return possible_; }
  [[nodiscard]] bool full() const noexcept { return clues_.size() >= max_clues; }
  [[nodiscard]] double log_states() const { return information_.log_states(reach_.modulus()); }

  void add(Clue clue) {
    if (clue.allowed().empty()) {
      possible_ = false;
    } else if (!clue.allowed().covers(clue.period())) {
      information_.add(clue);
      clues_.push_back(std::move(clue));
    }
  }

  void skip(const Recurrence& gap) { reach_ = reach_.then(gap); }

  /// The next state is rejected.
  void redraw(const Sampler& sampler) {
    skip(sampler.step);
    add(redraw_clue(sampler, reach_));
  }

  /// The next state is accepted, and gives the observed value.
  void accept(const Observation& observation) {
    const Sampler& sampler = observation.sampler;
    if (!observation.ranks.covers(sampler.ranks)) {
      for (Clue& clue : clues_of(sampler, reach_.then(sampler.step), observation.ranks)) {
        add(std::move(clue));
      }
    }
    skip(sampler.step.jump(sampler.steps()));
  }

 private:
  Recurrence reach_;  // From the unknown state to the one that the observations have come to.
  std::vector<Clue> clues_;
  Information information_;
  bool possible_ = true;
};

/// Lists cases that between them cover every state that fits the observations.
class Cases {
 public:
  /// Says whether to go on.
  using Visit = std::function<bool(const Case&)>;

  /// `start` is just before `observations`, which must outlive the result.
  Cases(Case start, std::span<const Observation> observations)
      : start_(std::move(start)), observations_(observations) {
    if (!observations.empty()) {
      start_.skip(observations.front().gap);
    }
  }

  /// The case without redraws, which is by far the likeliest.
  [[nodiscard]] Case usual() const { return without_redraws(usual_bound()); }

  /// The same, but with every clue that counts, even where a search has no need of them.
  [[nodiscard]] Case usual_in_full() const { return without_redraws(with_clues_to_spare); }

  /// Visits the others. Stops, and returns false, if `visit` does.
  [[nodiscard]] bool for_each_other(const Visit& visit) const {
    Case current = start_;
    return branch(current, 0, usual_bound(), visit);
  }

 private:
  // A case ends before a draw that can redraw once it has at most 2 to these powers of states.
  // The usual case goes on until it has clues to spare, which make its search faster.
  static constexpr double few = 12;
  static constexpr double with_clues_to_spare = -64;

  [[nodiscard]] double usual_bound() const {
    constexpr double quick_to_scan = 16;
    return start_.log_states() <= quick_to_scan ? quick_to_scan : with_clues_to_spare;
  }

  [[nodiscard]] Case without_redraws(double bound) const {
    Case current = start_;
    advance(current, 0, bound, [](const Case&, std::size_t) { return true; });
    return current;
  }

  /// Takes `current`, which is past the gap of observation `first`, through that and the rest.
  /// Calls `fork` wherever it passes over a redraw.
  template <class Fork>
  bool advance(Case& current, std::size_t first, double bound, const Fork& fork) const {
    for (std::size_t i = first; i < observations_.size() && !current.full(); ++i) {
      const Observation& observation = observations_[i];
      if (i != first) {
        current.skip(observation.gap);
      }
      if (observation.sampler.redraws()) {
        if (current.log_states() <= bound) {
          break;
        }
        if (!fork(current, i)) {
          return false;
        }
      }
      current.accept(observation);
    }
    return true;
  }

  bool branch(Case& current, std::size_t first, double bound, const Visit& visit) const {
    return advance(current, first, bound, [&](Case other, std::size_t index) {
      other.redraw(observations_[index].sampler);
      return branch(other, index, few, visit) && visit(other);
    });
  }

  Case start_;
  std::span<const Observation> observations_;
};

}  // namespace gridwit::lcg::detail
