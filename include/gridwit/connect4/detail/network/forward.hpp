// One pass through the network. It is all integers, so every kernel gives the same number.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/connect4/detail/network/layers.hpp>
#include <gridwit/detail/simd/dot_product.hpp>

namespace gridwit::connect4::detail {

/// The inputs that went on or off since the last position. They come out of one flat loop, whose
/// end is the only branch that is hard to predict.
template <Geometry G>
class Changes {
  static constexpr std::size_t plane_words = G::Board::word_count;
  static constexpr std::size_t word_count = plane_count * plane_words;
  static_assert(word_count <= 64, "The board is too large for a network.");

 public:
  struct Change {
    std::size_t input;
    std::int16_t sign;
  };

  /// Brings `seen` up to date.
  GRIDWIT_INLINE Changes(Planes<G>& seen, const Planes<G>& now) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      on_[i] = now[i / plane_words].words()[i % plane_words];
      changed_[i] = on_[i] ^ seen[i / plane_words].words()[i % plane_words];
      pending_ |= std::uint64_t{changed_[i] != 0} << i;
    }
    seen = now;
  }

  [[nodiscard]] GRIDWIT_INLINE bool any() const noexcept { return pending_ != 0; }

  GRIDWIT_INLINE Change take() noexcept {
    const auto word = static_cast<std::size_t>(std::countr_zero(pending_));
    const auto bit = static_cast<std::size_t>(std::countr_zero(changed_[word]));
    changed_[word] &= changed_[word] - 1;
    pending_ &= pending_ - std::uint64_t{changed_[word] == 0};
    return {64 * word + bit, static_cast<std::int16_t>((on_[word] >> bit & 1U) * 2 - 1)};
  }

 private:
  std::uint64_t on_[word_count];
  std::uint64_t changed_[word_count];
  std::uint64_t pending_ = 0;  // A bit for each word with changes left.
};

/// What the network remembers of the last position that it saw.
template <Geometry G, std::size_t Units>
struct Accumulator {
  Sums<Units> sums;
  Planes<G> planes{};
};

inline constexpr int output_scale = first_scale * second_scale * second_scale;

/// Moves `last` to `planes`, holding its sums in registers meanwhile.
template <Kernel K, Geometry G, std::size_t Units>
GRIDWIT_INLINE void update(Accumulator<G, Units>& last, const Layers<Units>& layers,
                           const Planes<G>& planes) noexcept {
  using Shorts = simd::Lanes<std::int16_t, K>;
  constexpr std::size_t count = 2 * Units / Shorts::size;
  Shorts sums[count];
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < count; ++i) {
    sums[i] = Shorts::load(&last.sums.lanes[i * Shorts::size]);
  }
  const auto* const rows = layers.rows.data();
  for (Changes<G> changes(last.planes, planes); changes.any();) {
    const auto [input, sign] = changes.take();
    const Shorts signs = sign;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      sums[i] = sums[i] + Shorts::load(&rows[input].lanes[i * Shorts::size]) * signs;
    }
  }
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < count; ++i) {
    sums[i].store(&last.sums.lanes[i * Shorts::size]);
  }
}

/// The second layer's inputs, as unsigned bytes: by `Parity`, then group of four.
template <std::size_t Units>
struct alignas(64) Activations {
  std::int32_t groups[2][Units / 4];
};

/// Clips `sums[i]` and `sums[i + apart]` into the two bytes of lane i.
template <class Shorts>
GRIDWIT_INLINE Shorts clipped_pairs(const std::int16_t* sums, std::size_t apart) noexcept {
  const Shorts low = minimum(maximum(Shorts::load(sums), Shorts{}), first_scale);
  const Shorts high = minimum(maximum(Shorts::load(sums + apart), Shorts{}), first_scale);
  return low | high << 8;
}

template <Kernel K, std::size_t Units>
GRIDWIT_INLINE void activate(const Sums<Units>& sums, Activations<Units>& activations) noexcept {
  using Shorts = simd::Lanes<std::int16_t, K>;
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < Units / 2; i += Shorts::size) {
    // No byte carries into the next, so wider lanes add and subtract them all at once.
    const auto units =
        clipped_pairs<Shorts>(&sums.lanes[i], Units / 2).template as<std::uint32_t>();
    const auto twins =
        clipped_pairs<Shorts>(&sums.lanes[Units + i], Units / 2).template as<std::uint32_t>();
    (units + twins).template as<std::int32_t>().store(&activations.groups[totals][i / 2]);
    (units + first_scale * 0x01010101 - twins)
        .template as<std::int32_t>()
        .store(&activations.groups[differences][i / 2]);
  }
}

/// The second layer and the output, on which `output_scale` stands for 1.0.
template <Kernel K, std::size_t Units>
GRIDWIT_INLINE int propagate(const Head<Units>& head,
                             const Activations<Units>& activations) noexcept {
  using Ints = simd::Lanes<std::int32_t, K>;
  constexpr std::size_t count = second_units / Ints::size;
  // With one register for each parity, every product would wait for the one before.
  constexpr std::size_t chains = count == 1 ? 2 : 1;
  Ints sums[chains][2][count];
  GRIDWIT_UNROLL
  for (std::size_t k = 0; k < 2 * count; ++k) {
    sums[chains - 1][k / count][k % count] = Ints{};
    sums[0][k / count][k % count] = Ints::load(&head.biases[k / count][k % count * Ints::size]);
  }
  for (std::size_t first = 0; first < Units / 4; first += chains) {
    GRIDWIT_UNROLL
    for (std::size_t k = 0; k < 2 * chains; ++k) {
      const std::size_t chain = k / 2;
      const std::size_t parity = k % 2;
      const Ints inputs = activations.groups[parity][first + chain];
      GRIDWIT_UNROLL
      for (std::size_t i = 0; i < count; ++i) {
        add_dot_products(sums[chain][parity][i], inputs,
                         Ints::load(&head.weights[parity][first + chain][i * Ints::size]));
      }
    }
  }
  Ints terms{};
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < count; ++i) {
    Ints even = sums[0][totals][i];
    Ints odd = sums[0][differences][i];
    if constexpr (chains == 2) {
      even = even + sums[1][totals][i];
      odd = odd + sums[1][differences][i];
    }
    const Ints unit_and_twin = maximum(even + odd, Ints{}) + maximum(even - odd, Ints{});
    terms = terms + unit_and_twin * Ints::load(&head.output[i * Ints::size]);
  }
  return terms.sum();
}

/// Moves `last` to `node`, and returns the output.
template <Kernel K, Geometry G, std::size_t Units>
GRIDWIT_INLINE int forward(const G& geometry, const Layers<Units>& layers,
                           Accumulator<G, Units>& last, const Situation<G>& node) noexcept {
  update<K>(last, layers, planes_of<K>(geometry, node));
  Activations<Units> activations;
  activate<K>(last.sums, activations);
  return propagate<K>(layers.heads[node.empty % 2], activations);
}

}  // namespace gridwit::connect4::detail
