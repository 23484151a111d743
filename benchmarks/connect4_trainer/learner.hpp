// Fits the weights' levels to samples, a batch at a time.
#pragma once

#include <cmath>
#include <gridwit/detail/simd/dispatch.hpp>
#include <span>
#include <string>
#include <vector>

#include "../adam.hpp"
#include "model.hpp"

namespace trainer {

/// All that learning carries from one step to the next.
struct Parameters {
  std::vector<float> levels;
  training::Adam adam;

  Parameters(Size size, std::size_t units, Random random)
      : levels(net::level_count(size, units)),
        adam(levels.size(), {.square_rate = 0.005F,
                             .square_floor = 1e-4F,
                             .first_square = 1,
                             .limit = net::max_level}) {
    const std::size_t first = net::first_level_count(size, units);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const bool bias = i < first && i >= first - units;
      levels[i] = bias ? 20 : static_cast<float>(random.unit() * 12 - 6);
    }
  }

  /// The text that `Network` reads.
  [[nodiscard]] std::string letters() const {
    std::string text;
    for (const float level : levels) {
      text += static_cast<char>(net::level_zero + std::lround(level));
    }
    return text;
  }
};

inline constexpr std::size_t batch_size = 512;

template <std::size_t Units>
class Learner {
 public:
  Learner(const Shape& shape, Parameters& parameters)
      : model_(shape), parameters_(parameters), gradients_(parameters.levels.size()) {}

  /// One step on a batch drawn from `samples`, of about `rate` levels. Returns the batch's mean
  /// squared error from before the step.
  double step(std::span<const Sample> samples, Random& random, float rate) {
    for (Sample& sample : batch_) {
      sample = samples[random.below(samples.size())];
    }
    return dispatch_([this, rate]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      model_.load(parameters_.levels);
      double error = 0;
      for (const Sample& sample : batch_) {
        error += model_.template learn<K>(sample);
      }
      model_.take_gradients(gradients_);
      parameters_.adam.step(parameters_.levels, gradients_, rate);
      return error / batch_size;
    });
  }

 private:
  simd::Dispatcher<> dispatch_{best_kernel()};
  Model<Units> model_;
  Parameters& parameters_;
  std::vector<float> gradients_;
  std::vector<Sample> batch_{batch_size};
};

}  // namespace trainer
