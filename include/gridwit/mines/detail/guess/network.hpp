// A small neural network that turns a position's features into its chance of being won.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gridwit/mines/detail/guess/features.hpp>

namespace gridwit::mines::detail {

template <std::size_t Inputs, std::size_t Outputs>
struct Layer {
  using Input = std::array<float, Inputs>;
  using Output = std::array<float, Outputs>;

  Output bias;
  /// A run of `Outputs` weights for each input.
  std::array<float, Inputs * Outputs> weights;

  [[nodiscard]] Output operator()(const Input& input) const noexcept {
    // Half the inputs are zero. Listing the others first saves a mispredicted branch for each.
    std::array<unsigned char, Inputs + 1> used{};
    std::size_t count = 0;
    for (std::size_t from = 0; from < Inputs; ++from) {
      used[count] = static_cast<unsigned char>(from);
      count += input[from] != 0 ? 1U : 0U;
    }
    Output output = bias;
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t from = used[index];
      const float strength = input[from];
      for (std::size_t to = 0; to < Outputs; ++to) {
        output[to] += strength * weights[from * Outputs + to];
      }
    }
    return output;
  }
};

template <std::size_t Count>
[[nodiscard]] std::array<float, Count> rectified(std::array<float, Count> values) noexcept {
  for (float& value : values) {
    value = std::max(value, 0.0F);
  }
  return values;
}

[[nodiscard]] inline double logistic(double score) noexcept { return 1 / (1 + std::exp(-score)); }

/// For boards unlike those that the network was trained on: a stand-in that is good only for
/// comparing replies. It is the safety of the next move, less the toll of the likely 50/50s.
[[nodiscard]] inline double rule_of_thumb(const Features& features) noexcept {
  const double stuck = 1 - features[feature::next_guess + 3] / 5;
  const double moving = 1 - features[feature::dry_chance] * features[feature::next_guess + 7] / 10;
  const double traps =
      features[feature::frontier_traps] / 2 + features[feature::interior_traps] / 3;
  return (features[feature::stuck] > 0 ? stuck : moving) * std::exp(-0.6 * traps) / 2;
}

struct Network {
  Layer<feature::count, 48> first;
  Layer<48, 32> second;
  Layer<32, 1> last;

  [[nodiscard]] double win_chance(const Features& features) const noexcept {
    return logistic(last(rectified(second(rectified(first(features)))))[0]);
  }
};

}  // namespace gridwit::mines::detail
