// Kingma and Ba's Adam, on the weights' levels.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "model.hpp"

namespace trainer {

/// All that the optimiser carries from one step to the next.
struct Parameters {
  std::vector<float> levels;
  std::vector<float> mean_slopes;
  std::vector<float> mean_squares;

  Parameters(Size size, Random random)
      : levels(net::level_count(size)), mean_slopes(levels.size()), mean_squares(levels.size(), 1) {
    const std::size_t first = net::first_level_count(size);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const bool bias = i < first && i >= first - net::first_units;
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

class Optimiser {
 public:
  static constexpr std::size_t batch_size = 512;

  Optimiser(const Shape& shape, Parameters& parameters)
      : model_(shape), parameters_(parameters), slopes_(parameters.levels.size()) {}

  /// One step on a batch drawn from `samples`, of about `rate` levels. Returns the batch's mean
  /// squared error from before the step.
  double step(std::span<const Sample> samples, Random& random, float rate) {
    for (Sample& sample : batch_) {
      sample = samples[random.below(samples.size())];
    }
    return gridwit::detail::with_kernel(best_kernel(),
                                        [&](auto kernel) { return step(kernel, rate); });
  }

 private:
  // The compiler vectorises the loops for whichever of these they are inlined into.
  double step(net::KernelTag<Kernel::portable> /*kernel*/, float rate) { return descend(rate); }
#if GRIDWIT_X86_KERNELS
  GRIDWIT_TARGET_AVX2 double step(net::KernelTag<Kernel::avx2> /*kernel*/, float rate) {
    return descend(rate);
  }
  GRIDWIT_TARGET_AVX512 double step(net::KernelTag<Kernel::avx512> /*kernel*/, float rate) {
    return descend(rate);
  }
#endif

  GRIDWIT_INLINE double descend(float rate) {
    model_.load(parameters_.levels);
    double error = 0;
    for (const Sample& sample : batch_) {
      error += model_.learn(sample);
    }
    model_.take_slopes(slopes_);
    auto& [levels, means, squares] = parameters_;
    constexpr float limit = net::max_level;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      // The small terms keep the means of unused weights from sinking into slow subnormal numbers.
      means[i] += 0.1F * (slopes_[i] + 1e-12F - means[i]);
      squares[i] += 0.005F * (slopes_[i] * slopes_[i] + 1e-4F - squares[i]);
      levels[i] = std::clamp(levels[i] - rate * means[i] / std::sqrt(squares[i]), -limit, limit);
    }
    return error / batch_size;
  }

  Model model_;
  Parameters& parameters_;
  std::vector<float> slopes_;
  std::vector<Sample> batch_{batch_size};
};

}  // namespace trainer
