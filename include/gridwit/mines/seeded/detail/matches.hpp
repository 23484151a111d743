// Collects what one part of a field search finds.
#pragma once

#include <cstddef>
#include <gridwit/lcg/generator.hpp>
#include <gridwit/lcg/solution.hpp>
#include <vector>

namespace gridwit::mines::detail {

class Matches {
 public:
  /// `generator` must outlive the collection, which is full once it holds more than `max_size`.
  Matches(const lcg::Generator& generator, lcg::SeedRange seeds, std::size_t max_size) noexcept
      : generator_(&generator), seeds_(seeds), max_size_(max_size) {}

  /// Takes a state whose field fits, if one of the seeds leaves it.
  void add_state(lcg::State state) {
    if (const auto seed = full() ? std::nullopt : generator_->seed_of(state, seeds_)) {
      solutions_.push_back({state, seed});
    }
  }

  /// Takes a seed whose field fits, unless another stands for its state.
  void add_seed(lcg::Seed seed) {
    if (const lcg::State state = generator_->state_of(seed);
        generator_->seed_of(state, seeds_) == seed) {
      add_state(state);
    }
  }

  [[nodiscard]] bool full() const noexcept { return solutions_.size() > max_size_; }
  [[nodiscard]] const std::vector<lcg::Solution>& solutions() const noexcept { return solutions_; }

 private:
  const lcg::Generator* generator_;
  lcg::SeedRange seeds_;
  std::size_t max_size_;
  std::vector<lcg::Solution> solutions_;
};

}  // namespace gridwit::mines::detail
