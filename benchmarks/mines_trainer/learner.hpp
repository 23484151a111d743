// Fits the value network to examples, by back-propagating their cross-entropy.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>
#include <vector>

#include "../adam.hpp"
#include "self_play.hpp"

namespace mines_trainer {

using mines::detail::Parameters;

inline Network random_network(Random& random) {
  Parameters parameters{};
  for (float& parameter : parameters) {
    parameter = static_cast<float>(0.3 * (random.unit() - 0.5));
  }
  return std::bit_cast<Network>(parameters);
}

/// Adds the gradient of one layer's parameters. `deltas` is that of its outputs.
template <class Layer>
void add_layer_gradient(const typename Layer::Input& input, const typename Layer::Output deltas,
                        Layer& gradient) {
  for (std::size_t to = 0; to < deltas.size(); ++to) {
    gradient.bias[to] += deltas[to];
  }
  for (std::size_t from = 0; from < input.size(); ++from) {
    const float strength = input[from];
    for (std::size_t to = 0; to < deltas.size(); ++to) {
      gradient.weights[from][to] += strength * deltas[to];
    }
  }
}

/// The deltas of the layer before, whose rectified outputs are `input`.
template <class Layer>
typename Layer::Input deltas_before(const Layer& layer, const typename Layer::Input& input,
                                    const typename Layer::Output& deltas) {
  typename Layer::Input result{};
  for (std::size_t from = 0; from < input.size(); ++from) {
    float sum = 0;
    for (std::size_t to = 0; to < deltas.size(); ++to) {
      sum += layer.weights[from][to] * deltas[to];
    }
    result[from] = input[from] > 0 ? sum : 0;
  }
  return result;
}

/// Adds the gradient of the example's cross-entropy, and returns the network's error on it.
inline double add_gradient(const Network& network, const Example& example, Network& gradient) {
  using mines::detail::rectified;
  const auto input = input_of(example.features);
  const auto first = rectified(network.first(input));
  const auto second = rectified(network.second(first));
  const double error = mines::detail::logistic(network.last(second)[0]) - example.label;
  const std::array last_deltas{static_cast<float>(error)};
  const auto second_deltas = deltas_before(network.last, second, last_deltas);
  add_layer_gradient(second, last_deltas, gradient.last);
  add_layer_gradient(first, second_deltas, gradient.second);
  add_layer_gradient(input, deltas_before(network.second, first, second_deltas), gradient.first);
  return error;
}

class Learner {
 public:
  /// Draws batches at random, as many as make `passes` passes, at a rate that warms up to `rate`
  /// and then falls to zero. Returns the mean squared error over the last of them.
  double fit(Network& network, const std::vector<Example>& examples, double passes, double rate,
             Random& random) {
    const auto steps =
        static_cast<std::size_t>(passes * static_cast<double>(examples.size())) / batch_size;
    double mean_square = 0;
    double seen = 0;
    for (std::size_t step = 0; step < steps; ++step) {
      Network gradient{};
      for (const Example* example : draw_batch(examples, random)) {
        const double error = add_gradient(network, *example, gradient);
        seen = std::min(seen + 1, examples_in_mean);
        mean_square += (error * error - mean_square) / seen;
      }
      const double done = static_cast<double>(step) / static_cast<double>(steps);
      auto parameters = std::bit_cast<Parameters>(network);
      adam_.step(parameters, std::bit_cast<Parameters>(gradient),
                 static_cast<float>(rate * std::min(50 * done, 1 - done)));
      network = std::bit_cast<Network>(parameters);
    }
    return mean_square;
  }

 private:
  static constexpr std::size_t batch_size = 256;
  static constexpr double examples_in_mean = 200'000;

  using Batch = std::array<const Example*, batch_size>;

  static Batch draw_batch(const std::vector<Example>& examples, Random& random) {
    constexpr std::size_t cache_line = 64;
    Batch batch{};
    for (const Example*& example : batch) {
      example = &examples[random.below(examples.size())];
      for (std::size_t offset = 0; offset < sizeof(Example); offset += cache_line) {
        gridwit::detail::prefetch(reinterpret_cast<const char*>(example) + offset);
      }
    }
    return batch;
  }

  training::Adam adam_{Parameters().size(), {.square_rate = 0.002F, .weight_decay = 0.01F}};
};

}  // namespace mines_trainer
