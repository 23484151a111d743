// Kingma and Ba's Adam, with decoupled weight decay: the optimiser of both trainers.
//
// Each parameter moves against the running mean of its gradient, divided by the root of the running
// mean of that gradient's square. There is no bias correction: a trainer either starts the squares
// high or warms its rate up.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>
#include <limits>
#include <span>
#include <vector>

namespace training {

struct AdamOptions {
  /// How quickly the two running means forget: the paper's 1 - beta1 and 1 - beta2.
  float mean_rate = 0.1F;
  float square_rate = 0.001F;
  /// Added to each square, so that nothing is divided by zero: the square of the paper's epsilon.
  float square_floor = 1e-8F;
  float first_square = 0;
  /// The share of itself that a parameter loses in a step, for a learning rate of one.
  float weight_decay = 0;
  /// No parameter goes further from zero.
  float limit = std::numeric_limits<float>::infinity();
};

struct Adam {
  AdamOptions options;
  /// All that it carries from one step to the next.
  std::vector<float> mean_gradients;
  std::vector<float> mean_squares;

  Adam(std::size_t parameters, const AdamOptions& chosen)
      : options(chosen),
        mean_gradients(parameters),
        mean_squares(parameters, chosen.first_square) {}

  /// Moves each parameter by up to about `rate`. It is inline, to take its caller's kernel.
  GRIDWIT_INLINE void step(std::span<float> parameters, std::span<const float> gradients,
                           float rate) {
    assert(parameters.size() == mean_squares.size() && gradients.size() == parameters.size());
    // This keeps the means of unused parameters from sinking into slow subnormal numbers.
    constexpr float gradient_floor = 1e-12F;
    const AdamOptions with = options;
    const float kept = 1 - rate * with.weight_decay;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      float& mean = mean_gradients[i];
      float& square = mean_squares[i];
      mean += with.mean_rate * (gradients[i] + gradient_floor - mean);
      square += with.square_rate * (gradients[i] * gradients[i] + with.square_floor - square);
      parameters[i] = std::clamp(kept * parameters[i] - rate * mean / std::sqrt(square),
                                 -with.limit, with.limit);
    }
  }
};

}  // namespace training
