// Carries out a plan, in slices that threads take in turn.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/lcg/detail/search/forward_check.hpp>
#include <gridwit/lcg/detail/search/fraction_done.hpp>
#include <gridwit/lcg/detail/search/stage.hpp>
#include <gridwit/lcg/solve_options.hpp>
#include <vector>

namespace gridwit::lcg::detail {

class Execution {
 public:
  /// The plan and the check must outlive it.
  Execution(const Plan& plan, const SolveOptions& options, ForwardCheck& check) : check_(&check) {
    choose_slices(plan, options.threads);
    threads_ = slices_ == 1 ? 1 : options.threads;
    for (const StagePlan& stage : plan.stages) {
      stages_.emplace_back(stage, options.kernel);
    }
  }

  /// Appends what it finds to `states`, and adds `weight` to `done` a slice at a time. Returns
  /// whether it came to the end.
  bool run(gridwit::detail::Budget& budget, std::vector<State>& states, FractionDone& done,
           double weight) const {
    std::atomic<std::uint64_t> next = 0;
    std::atomic<std::uint64_t> finished = 0;
    std::atomic<bool> halt = false;
    std::vector<std::vector<State>> found_by(static_cast<std::size_t>(threads_));
    const auto take_slices = [&](int thread) {
      Worker worker{Meter(budget, {.halt = &halt}), std::vector<Stage::Workspace>(stages_.size()),
                    found_by[static_cast<std::size_t>(thread)]};
      for (std::uint64_t index = 0; worker.meter.charge() && (index = next++) < slices_;) {
        if (lift(0, 0, {index, slices_}, worker)) {
          ++finished;
          done.add(weight / static_cast<double>(slices_));
        } else {
          halt = true;
        }
      }
    };
    gridwit::detail::run_in_parallel(threads_, take_slices, &budget);
    for (const std::vector<State>& found : found_by) {
      for (const State state : found) {
        states.push_back(state);
      }
    }
    return finished == slices_;
  }

 private:
  struct Worker {
    Meter meter;
    /// By stage.
    std::vector<Stage::Workspace> workspaces;
    std::vector<State>& found;
  };

  // One stage is sliced: the first that finds enough to share out, or else the dearest. Each slice
  // repeats the stages before it, so it must be large beside them.
  void choose_slices(const Plan& plan, int threads) {
    constexpr double most_slices = 4096;
    constexpr double plenty = 4 * most_slices;
    const double least_cost = threads == 1 ? 2e7 : 1e6;  // Alone, slices only measure progress.
    const std::vector<StagePlan>& stages = plan.stages;
    std::size_t dearest = 0;
    for (std::size_t i = 1; i < stages.size(); ++i) {
      dearest = stages[i].cost > stages[dearest].cost ? i : dearest;
    }
    double repeated = 0;
    for (; sliced_ != dearest && stages[sliced_].results < plenty; ++sliced_) {
      repeated += stages[sliced_].cost;
    }
    const double slices = plan.cost / (std::max)(least_cost, 16 * repeated);
    slices_ = static_cast<std::uint64_t>(std::clamp(slices, 1.0, most_slices));
  }

  /// Takes `low`, which the stages before `stage` have found, through the rest, depth first.
  bool lift(std::size_t stage, State low, Slice slice, Worker& worker) const {
    if (stage == stages_.size()) {
      return check_->offer(low, worker.found);
    }
    return stages_[stage].extend(
        low, stage == sliced_ ? slice : Slice{}, worker.meter, worker.workspaces[stage],
        [&](State state) { return lift(stage + 1, state, slice, worker); });
  }

  std::vector<Stage> stages_;
  ForwardCheck* check_;
  std::size_t sliced_ = 0;  // The stage that is cut into slices.
  std::uint64_t slices_ = 1;
  int threads_ = 1;
};

}  // namespace gridwit::lcg::detail
