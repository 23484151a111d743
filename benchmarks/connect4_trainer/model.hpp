// The network of `network/layers.hpp` in floating point, with its gradient.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <gridwit/detail/simd/vector.hpp>
#include <span>
#include <vector>

#include "self_play.hpp"

namespace trainer {

namespace net = connect4::detail;
namespace simd = gridwit::detail::simd;

template <std::size_t Units>
class Model {
 public:
  explicit Model(const Shape& shape)
      : shape_(shape),
        first_(net::first_level_count(size_of(shape), Units) / Units),
        first_gradients_(first_.size()) {
    const Size size = size_of(shape);
    for (int index = 0; index < size.area(); ++index) {
      const Cell cell = size.cell_at(index);
      const int mirror = size.index_of({cell.row, size.width - 1 - cell.column});
      cells_.at(static_cast<std::size_t>(bit_of(shape, cell))) = {static_cast<std::size_t>(index),
                                                                  static_cast<std::size_t>(mirror)};
    }
  }

  /// Sets the weights from their levels, which need not be whole.
  GRIDWIT_INLINE void load(std::span<const float> levels) {
    const float* next = levels.data();
    for (Wide& row : first_) {
      Wide read;
      std::memcpy(&read, next, sizeof read);
      for (std::size_t i = 0; i < wide; ++i) {
        row[i] = net::first_weight(read[i]) * (1.0F / net::first_scale);
      }
      next += wide;
    }
    for (std::size_t turn = 0; turn < 2; ++turn) {
      for (std::size_t row = 0; row < head_rows; ++row) {
        for (std::size_t unit = 0; unit < narrow; ++unit) {
          heads_[turn][row][unit] = *next++ * (1.0F / net::second_scale);
          if (row < 2 * wide) {
            transposed_[turn][row / wide][unit][row % wide] = heads_[turn][row][unit];
          }
        }
      }
    }
  }

  /// Adds the gradient of the sample's cross-entropy, and returns its squared error.
  template <Kernel K>
  GRIDWIT_INLINE double learn(const Sample& sample) {
    const auto node = Situation<Shape>::of({sample.mover, sample.occupied, shape_});
    const auto turn = static_cast<std::size_t>(node.empty % 2);
    find_inputs(node);
    const Pass pass = forward<K>(turn);
    const double error = 1 / (1 + std::exp(-pass.output)) - sample.result;
    backward<K>(turn, pass, static_cast<float>(error));
    return error * error;
  }

  /// Moves the summed gradients to `gradients`, in the order of the levels.
  void take_gradients(std::span<float> gradients) {
    const std::size_t first_count = first_.size() * wide;
    std::memcpy(gradients.data(), first_gradients_.data(), first_count * sizeof(float));
    std::memcpy(&gradients[first_count], head_gradients_.data(), sizeof head_gradients_);
    std::ranges::fill(first_gradients_, Wide{});
    head_gradients_ = {};
  }

 private:
  static constexpr std::size_t wide = Units;
  static constexpr std::size_t narrow = net::second_units;
  static constexpr std::size_t bias_row = 2 * wide;
  static constexpr std::size_t output_row = bias_row + 1;
  static constexpr std::size_t head_rows = output_row + 1;

  template <std::size_t N>
  struct alignas(simd::max_bytes) Row : std::array<float, N> {
    template <Kernel K>
    GRIDWIT_INLINE void add(const Row& other, float factor = 1) noexcept {
      using Floats = simd::Lanes<float, K>;
      static_assert(N % Floats::size == 0, "a row must fill whole registers");
      GRIDWIT_UNROLL
      for (std::size_t start = 0; start < N; start += Floats::size) {
        float* const sum = &(*this)[start];
        (Floats::load(sum) + Floats::load(&other[start]) * factor).store(sum);
      }
    }
  };
  using Wide = Row<wide>;
  using Narrow = Row<narrow>;
  using Head = std::array<Narrow, head_rows>;

  /// An input's row of weights for the units, and for their twins.
  struct Input {
    std::size_t row;
    std::size_t mirror_row;
  };

  struct Pass {
    Wide units, twins;  // before clipping
    Wide totals, differences;
    Narrow even, odd;
    float output;
  };

  GRIDWIT_INLINE void find_inputs(const Situation<Shape>& node) {
    inputs_.assign(1, {first_.size() - 1, first_.size() - 1});  // the biases
    std::size_t start = 0;
    for (const Board& plane : net::planes_of<Kernel::portable>(shape_, node)) {
      for (const int bit : plane) {
        const Input cell = cells_[static_cast<std::size_t>(bit)];
        inputs_.push_back({start + cell.row, start + cell.mirror_row});
      }
      start += static_cast<std::size_t>(size_of(shape_).area());
    }
  }

  // Without comparisons, which the compiler would not vectorise.
  GRIDWIT_INLINE static float positive(float x) noexcept { return (x + std::abs(x)) / 2; }
  GRIDWIT_INLINE static float clip(float x) noexcept { return positive(x) - positive(x - 1); }
  GRIDWIT_INLINE static float step(float x) noexcept { return 0.5F + std::copysign(0.5F, x); }

  template <Kernel K>
  [[nodiscard]] GRIDWIT_INLINE Pass forward(std::size_t turn) const noexcept {
    const Head& head = heads_[turn];
    Pass pass{};
    for (const Input input : inputs_) {
      pass.units.template add<K>(first_[input.row]);
      pass.twins.template add<K>(first_[input.mirror_row]);
    }
    for (std::size_t i = 0; i < wide; ++i) {
      pass.totals[i] = clip(pass.units[i]) + clip(pass.twins[i]);
      pass.differences[i] = clip(pass.units[i]) - clip(pass.twins[i]);
    }
    pass.even = head[bias_row];
    for (std::size_t i = 0; i < wide; ++i) {
      pass.even.template add<K>(head[i], pass.totals[i]);
      pass.odd.template add<K>(head[wide + i], pass.differences[i]);
    }
    for (std::size_t k = 0; k < narrow; ++k) {
      pass.output += head[output_row][k] *
                     (positive(pass.even[k] + pass.odd[k]) + positive(pass.even[k] - pass.odd[k]));
    }
    return pass;
  }

  template <Kernel K>
  GRIDWIT_INLINE void backward(std::size_t turn, const Pass& pass, float error) noexcept {
    Head& gradients = head_gradients_[turn];
    Narrow even;
    Narrow odd;
    for (std::size_t k = 0; k < narrow; ++k) {
      const float unit = pass.even[k] + pass.odd[k];
      const float twin = pass.even[k] - pass.odd[k];
      const float delta = error * heads_[turn][output_row][k];
      gradients[output_row][k] += error * (positive(unit) + positive(twin));
      even[k] = delta * (step(unit) + step(twin));
      odd[k] = delta * (step(unit) - step(twin));
    }
    gradients[bias_row].template add<K>(even);
    for (std::size_t i = 0; i < wide; ++i) {
      gradients[i].template add<K>(even, pass.totals[i]);
      gradients[wide + i].template add<K>(odd, pass.differences[i]);
    }
    Wide totals{};
    Wide differences{};
    for (std::size_t k = 0; k < narrow; ++k) {
      totals.template add<K>(transposed_[turn][0][k], even[k]);
      differences.template add<K>(transposed_[turn][1][k], odd[k]);
    }
    Wide units;
    Wide twins;
    for (std::size_t i = 0; i < wide; ++i) {
      units[i] = (step(pass.units[i]) - step(pass.units[i] - 1)) * (totals[i] + differences[i]);
      twins[i] = (step(pass.twins[i]) - step(pass.twins[i] - 1)) * (totals[i] - differences[i]);
    }
    for (const Input input : inputs_) {
      first_gradients_[input.row].template add<K>(units);
      first_gradients_[input.mirror_row].template add<K>(twins);
    }
  }

  Shape shape_;
  std::array<Input, Board::width> cells_{};
  std::vector<Input> inputs_;
  std::vector<Wide> first_;
  std::vector<Wide> first_gradients_;
  std::array<Head, 2> heads_{};
  std::array<Head, 2> head_gradients_{};
  std::array<std::array<std::array<Wide, narrow>, 2>, 2> transposed_{};
};

}  // namespace trainer
