// Collects what one part of a field search finds, and tells its scan when to give up.
#pragma once

#include <cstddef>
#include <gridwit/detail/budget.hpp>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/lcg/solution.hpp>
#include <vector>

namespace gridwit::mines::detail {

class SolutionCollector {
 public:
  /// `generator` and `budget` must outlive the collector.
  SolutionCollector(const lcg::Generator& generator, lcg::SeedRange seeds, std::size_t max_size,
                    gridwit::detail::Budget& budget) noexcept
      : generator_(&generator), seeds_(seeds), max_size_(max_size), budget_(&budget) {}

  /// Takes a state whose field fits, if one of the seeds leaves it.
  void add_state(lcg::State state) {
    if (finished_) {
      return;
    }
    if (const auto seed = generator_->seed_of(state, seeds_)) {
      solutions_.push_back({state, seed});
      finished_ = solutions_.size() > max_size_;
    }
  }

  /// Takes a seed whose field fits, unless another seed is the one listed for its state.
  void add_seed(lcg::Seed seed) {
    const lcg::State state = generator_->state_of(seed);
    if (generator_->seed_of(state, seeds_) == seed) {
      add_state(state);
    }
  }

  /// A part is short enough to need no look at the limits, unless a poor generator makes it far
  /// slower than was planned. A scan calls this when it meets that.
  void check_limits() { finished_ = finished_ || !budget_->spend(0); }

  /// Whether it has taken more than `max_size`, or a limit was met.
  [[nodiscard]] bool finished() const noexcept { return finished_; }
  [[nodiscard]] const std::vector<lcg::Solution>& solutions() const noexcept { return solutions_; }

 private:
  const lcg::Generator* generator_;
  lcg::SeedRange seeds_;
  std::size_t max_size_;
  gridwit::detail::Budget* budget_;
  bool finished_ = false;
  std::vector<lcg::Solution> solutions_;
};

}  // namespace gridwit::mines::detail
