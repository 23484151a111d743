// Carries out a plan, in slices that threads take in turn.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/detail/watch.hpp>
#include <gridwit/lcg/detail/plan.hpp>
#include <gridwit/lcg/found.hpp>
#include <gridwit/lcg/solve_options.hpp>
#include <utility>
#include <vector>

namespace gridwit::lcg::detail {

class Execution {
 public:
  /// Is given each state that passes, from any thread, and says whether to go on.
  using Offer = std::function<bool(State)>;

  /// The watch and `offer` must outlive it.
  Execution(Plan plan, const SolveOptions& options, gridwit::detail::Watch& watch,
            const Offer& offer)
      : watch_(&watch), offer_(&offer) {
    choose_slices(plan, options.threads);
    threads_ = slices_ == 1 ? 1 : options.threads;
    for (StagePlan& stage : plan.stages) {
      stages_.emplace_back(std::move(stage), options.kernel);
    }
  }

  /// Returns whether it came to the end. Adds `weight` to `progress` bit by bit.
  bool run(std::atomic<double>& progress, double weight) {
    std::atomic<std::uint64_t> next = 0;
    std::atomic<std::uint64_t> finished = 0;
    const auto take_slices = [&] {
      Pace pace(*watch_, halt_);
      for (std::uint64_t index = 0; pace.report() && (index = next++) < slices_;) {
        if (!extend(0, 0, {index, slices_}, pace)) {
          halt_ = true;
          continue;
        }
        ++finished;
        progress += weight / static_cast<double>(slices_);
      }
    };
    gridwit::detail::run_in_parallel(threads_, [&](int /*thread*/) {
      try {
        take_slices();
      } catch (...) {
        halt_ = true;
        throw;
      }
    });
    return finished == slices_;
  }

 private:
  // One stage is sliced: the first that finds enough to share out, or else the dearest. Each slice
  // repeats the stages before it, so it must be large beside them.
  void choose_slices(const Plan& plan, int threads) {
    constexpr double most_slices = 4096;
    constexpr double plenty = 4 * most_slices;
    const double least_cost = threads == 1 ? 2e7 : 1e6;
    const auto& stages = plan.stages;
    const auto dearest = std::max_element(
        stages.begin(), stages.end(),
        [](const StagePlan& left, const StagePlan& right) { return left.cost < right.cost; });
    double repeated = 0;
    for (; &stages[sliced_] != &*dearest && stages[sliced_].results < plenty; ++sliced_) {
      repeated += stages[sliced_].cost;
    }
    const double slices = plan.cost / std::max(least_cost, 16 * repeated);
    slices_ = static_cast<std::uint64_t>(std::clamp(slices, 1.0, most_slices));
  }

  bool extend(std::size_t index, State low, Slice slice, Pace& pace) const {
    if (index == stages_.size()) {
      return (*offer_)(low);
    }
    return stages_[index].extend(low, index == sliced_ ? slice : Slice{}, pace, [&](State state) {
      return extend(index + 1, state, slice, pace);
    });
  }

  std::vector<Stage> stages_;
  gridwit::detail::Watch* watch_;
  const Offer* offer_;
  std::size_t sliced_ = 0;
  std::uint64_t slices_ = 1;
  int threads_ = 1;
  std::atomic<bool> halt_ = false;
};

}  // namespace gridwit::lcg::detail
