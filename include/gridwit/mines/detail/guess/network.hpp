// The value network: a perceptron with two hidden layers of rectified units, which turns a
// position's features into its chance of being won.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/guess/features.hpp>

namespace gridwit::mines::detail {

template <std::size_t Inputs, std::size_t Outputs>
struct Layer {
  static_assert(Inputs <= 256, "an input's index must fit a byte");
  using Input = std::array<float, Inputs>;
  using Output = std::array<float, Outputs>;

  Output bias;
  std::array<Output, Inputs> weights;

  Output operator()(const Input& input) const {
    // Half the inputs are zero. Listing the others first saves a mispredicted branch for each.
    std::array<unsigned char, Inputs + 1> used{};
    std::size_t count = 0;
    for (std::size_t from = 0; from < Inputs; ++from) {
      used[count] = static_cast<unsigned char>(from);
      count += input[from] != 0 ? 1U : 0U;
    }
    Output output = bias;
    for (std::size_t index = 0; index < count; ++index) {
      const float strength = input[used[index]];
      const Output& row = weights[used[index]];
      for (std::size_t to = 0; to < Outputs; ++to) {
        output[to] += strength * row[to];
      }
    }
    return output;
  }
};

template <std::size_t Count>
std::array<float, Count> rectified(std::array<float, Count> values) {
  for (float& value : values) {
    value = (std::max)(value, 0.0F);
  }
  return values;
}

inline double logistic(double score) { return 1 / (1 + std::exp(-score)); }

inline std::array<float, feature_count> input_of(const Features& features) {
  return std::bit_cast<std::array<float, feature_count>>(features);
}

struct Network {
  Layer<feature_count, 48> first;
  Layer<48, 32> second;
  Layer<32, 1> last;

  GRIDWIT_NOINLINE double win_chance(const Features& features) const {
    return logistic(last(rectified(second(rectified(first(input_of(features))))))[0]);
  }
};

/// A `Network` as one array, in the order of its members. `std::bit_cast` converts either way.
using Parameters = std::array<float, sizeof(Network) / sizeof(float)>;

}  // namespace gridwit::mines::detail
