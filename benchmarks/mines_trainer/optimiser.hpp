// Fits the value network to examples: cross-entropy, minimised by Adam.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>
#include <span>
#include <vector>

#include "self_play.hpp"

namespace mines_trainer {

/// The network's runs of parameters, in the order in which they are declared.
template <class AnyNetwork>
auto parameters_of(AnyNetwork& network) {
  using Run = decltype(std::span(network.last.bias.data(), 1));
  return std::array<Run, 6>{network.first.bias,     network.first.weights, network.second.bias,
                            network.second.weights, network.last.bias,     network.last.weights};
}

inline Network random_network(Random& random) {
  Network network{};
  for (const std::span<float> run : parameters_of(network)) {
    for (float& parameter : run) {
      parameter = static_cast<float>(0.3 * (random.unit() - 0.5));
    }
  }
  return network;
}

class Optimiser {
 public:
  /// Draws batches at random, as many as make `passes` passes, at a rate that falls from `rate` to
  /// zero. Returns the mean squared error over the last of them.
  double fit(Network& network, const std::vector<Example>& examples, double passes, double rate,
             Random& random) {
    const auto steps =
        static_cast<std::size_t>(passes * static_cast<double>(examples.size())) / batch;
    double error = 0;
    for (std::size_t step = 0; step < steps; ++step) {
      Network slopes{};
      std::array<const Example*, batch> chosen{};
      for (const Example*& example : chosen) {
        example = &examples[random.below(examples.size())];
        for (std::size_t index = 0; index < example->features.size(); index += 16) {
          gridwit::detail::prefetch(&example->features[index]);
        }
      }
      for (const Example* example : chosen) {
        const double miss = add_slopes(network, *example, slopes);
        error += (miss * miss - error) / 200'000;
      }
      const double done = static_cast<double>(step) / static_cast<double>(steps);
      descend(network, slopes, static_cast<float>(rate * std::min(50 * done, 1 - done)));
    }
    return error;
  }

 private:
  static constexpr std::size_t batch = 256;
  static constexpr float weight_decay = 0.01F;

  template <class Layer>
  static void add_slopes(const typename Layer::Input& input, const typename Layer::Output& blame,
                         Layer& slopes) {
    for (std::size_t to = 0; to < blame.size(); ++to) {
      slopes.bias[to] += blame[to];
    }
    for (std::size_t from = 0; from < input.size(); ++from) {
      const float strength = input[from];
      for (std::size_t to = 0; to < blame.size(); ++to) {
        slopes.weights[from * blame.size() + to] += strength * blame[to];
      }
    }
  }

  template <class Layer>
  static auto blame_inputs(const Layer& layer, const typename Layer::Input& input,
                           const typename Layer::Output& blame) {
    typename Layer::Input result{};
    for (std::size_t from = 0; from < input.size(); ++from) {
      float sum = 0;
      for (std::size_t to = 0; to < blame.size(); ++to) {
        sum += layer.weights[from * blame.size() + to] * blame[to];
      }
      result[from] = input[from] > 0 ? sum : 0;
    }
    return result;
  }

  /// Returns the network's error on the example.
  static double add_slopes(const Network& network, const Example& example, Network& slopes) {
    using mines::detail::rectified;
    const auto first = rectified(network.first(example.features));
    const auto second = rectified(network.second(first));
    const double miss = mines::detail::logistic(network.last(second)[0]) - example.label;
    const std::array last_blame{static_cast<float>(miss)};
    const auto second_blame = blame_inputs(network.last, second, last_blame);
    add_slopes(second, last_blame, slopes.last);
    add_slopes(first, second_blame, slopes.second);
    add_slopes(example.features, blame_inputs(network.second, first, second_blame), slopes.first);
    return miss;
  }

  void descend(Network& network, const Network& slopes, float rate) {
    for (std::size_t run = 0; run < parameters_of(network).size(); ++run) {
      const std::span<float> values = parameters_of(network)[run];
      const std::span<const float> slope = parameters_of(slopes)[run];
      const std::span<float> mean = parameters_of(mean_)[run];
      const std::span<float> square = parameters_of(mean_square_)[run];
      for (std::size_t index = 0; index < values.size(); ++index) {
        mean[index] += 0.1F * (slope[index] - mean[index]);
        square[index] += 0.002F * (slope[index] * slope[index] - square[index]);
        values[index] -= rate * (mean[index] / (std::sqrt(square[index]) + 1e-4F) +
                                 weight_decay * values[index]);
      }
    }
  }

  Network mean_{};
  Network mean_square_{};
};

}  // namespace mines_trainer
