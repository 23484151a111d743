// The constraints that a reseeded problem's places put on their own first states.
//
// A redraw would shift the later values of its place. Where redraws are rare, the constraints take
// there to be none, and the few states that do make one are listed to be checked one by one.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gridwit/lcg/detail/constraints/case.hpp>
#include <gridwit/lcg/detail/reseeded/seed_space.hpp>
#include <vector>

namespace gridwit::lcg::detail {

struct Evidence {
  struct Item {
    const SeedSpace::Place* place;
    Constraint constraint;
  };

  /// The states that a sampler rejects, and the map from them back to the place's first state.
  struct Redraw {
    const SeedSpace::Place* place;
    Interval states;
    Recurrence back;
  };

  /// The strongest first.
  std::vector<Item> items;
  std::vector<Redraw> redraws;
  Information information;
  bool possible = true;

  /// It takes a draw that can redraw only if at most `most_rejected` states do.
  Evidence(const ReseededProblem& problem, double most_rejected) {
    constexpr double bits_to_spare = 24;
    for (const SeedSpace::Place& place : problem.places()) {
      if (items.size() < most_items &&
          information.log_states(problem.generator().modulus()) > -bits_to_spare) {
        add(place, most_rejected);
      }
    }
    std::stable_sort(items.begin(), items.end(), [](const Item& one, const Item& other) {
      return one.constraint.density() < other.constraint.density();
    });
  }

  [[nodiscard]] double rejected_states() const {
    double states = 0;
    for (const Redraw& redraw : redraws) {
      states += redraw.states.size();
    }
    return states;
  }

 private:
  static constexpr std::size_t most_items = 256;

  void add(const SeedSpace::Place& place, double most_rejected) {
    const Modulus modulus = place.problem.generator().modulus();
    Case seen(modulus);
    for (const Observation& observation : observations_of(place.problem)) {
      if (observation.slack > 0 || seen.constraints().size() >= most_items) {
        break;
      }
      seen.skip(observation.gap);
      if (observation.sampler.redraws()) {
        const Constraints ways = seen.ways_to_redraw(observation.sampler);
        if (ways.size() > 1 || ways[0].allowed().size() > most_rejected) {
          break;
        }
        // Every generator that redraws can step back.
        redraws.push_back({&place, *ways[0].allowed().begin(), *ways[0].map().inverse()});
      }
      seen.accept(observation);
    }
    possible = possible && seen.possible();
    for (const Constraint& constraint : seen.constraints()) {
      items.push_back({&place, constraint});
      information.add(constraint);
    }
  }
};

}  // namespace gridwit::lcg::detail
