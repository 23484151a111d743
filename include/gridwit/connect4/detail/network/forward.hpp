// One pass through the network, for each instruction set. All give the same number.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/connect4/detail/network/layers.hpp>
#include <gridwit/core/kernel.hpp>

#if GRIDWIT_X86_KERNELS
#include <immintrin.h>
#endif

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
  std::array<std::uint64_t, word_count> on_;
  std::array<std::uint64_t, word_count> changed_;
  std::uint64_t pending_ = 0;  // A bit for each word with changes left.
};

/// What the network remembers of the last position that it saw.
template <Geometry G>
struct Accumulator {
  Sums sums;
  Planes<G> planes{};
};

inline constexpr int output_scale = first_scale * second_scale * second_scale;

/// Moves `last` to `node`, and returns the output, on which `output_scale` stands for 1.0.
template <Geometry G>
int forward(KernelTag<Kernel::portable> /*kernel*/, const G& geometry, const Layers& layers,
            Accumulator<G>& last, const Situation<G>& node) noexcept {
  auto sums = last.sums.lanes;
  for (Changes<G> changes(last.planes, planes_of<Kernel::portable>(geometry, node));
       changes.any();) {
    const auto [input, sign] = changes.take();
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = static_cast<std::int16_t>(sums[i] + sign * layers.rows[input].lanes[i]);
    }
  }
  last.sums.lanes = sums;

  const Head& head = layers.heads[static_cast<std::size_t>(node.empty % 2)];
  HalfRow totals;
  HalfRow differences;
  for (std::size_t i = 0; i < first_units; ++i) {
    const int unit = std::min(std::max(int{sums[i]}, 0), int{first_scale});
    const int twin = std::min(std::max(int{sums[first_units + i]}, 0), int{first_scale});
    totals[i] = static_cast<std::int16_t>(unit + twin);
    differences[i] = static_cast<std::int16_t>(unit - twin + first_scale);
  }
  int output = 0;
  for (std::size_t k = 0; k < second_units; ++k) {
    int even = head.biases[0][k];
    int odd = head.biases[1][k];
    for (std::size_t i = 0; i < first_units; ++i) {
      even += totals[i] * head.by_unit[k][0][i];
      odd += differences[i] * head.by_unit[k][1][i];
    }
    output += head.output[k] * (std::max(even + odd, 0) + std::max(even - odd, 0));
  }
  return output;
}

#if GRIDWIT_X86_KERNELS

template <class Lane>
GRIDWIT_TARGET_AVX2 GRIDWIT_INLINE __m256i load_256(const Lane& first) noexcept {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(&first));
}

/// The 32 sums from `first` on, clipped and packed into bytes.
GRIDWIT_TARGET_AVX2 GRIDWIT_INLINE __m256i clip(const std::int16_t* first) noexcept {
  const __m256i bytes = _mm256_packs_epi16(load_256(first[0]), load_256(first[16]));
  return _mm256_permute4x64_epi64(_mm256_max_epi8(bytes, _mm256_setzero_si256()), 0b11'01'10'00);
}

/// The second layer's inputs, as groups of four bytes.
struct alignas(64) Groups {
  std::array<std::int32_t, 2 * first_units / 4> lanes;

  GRIDWIT_TARGET_AVX2 GRIDWIT_INLINE explicit Groups(const Sums& sums) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < first_units; i += 32) {
      const __m256i units = clip(&sums.lanes[i]);
      const __m256i twins = clip(&sums.lanes[first_units + i]);
      const __m256i raised = _mm256_add_epi8(units, _mm256_set1_epi8(first_scale));
      _mm256_store_si256(reinterpret_cast<__m256i*>(&lanes[i / 4]), _mm256_add_epi8(units, twins));
      _mm256_store_si256(reinterpret_cast<__m256i*>(&lanes[(first_units + i) / 4]),
                         _mm256_sub_epi8(raised, twins));
    }
  }
};

/// `sums` holds the second layer's even and odd parts, each in two halves.
GRIDWIT_TARGET_AVX2 GRIDWIT_INLINE int output_of(const Head& head,
                                                 const __m256i (&sums)[2][2]) noexcept {
  const __m256i zero = _mm256_setzero_si256();
  __m256i terms = zero;
  GRIDWIT_UNROLL
  for (std::size_t half = 0; half < 2; ++half) {
    const __m256i units = _mm256_max_epi32(_mm256_add_epi32(sums[0][half], sums[1][half]), zero);
    const __m256i twins = _mm256_max_epi32(_mm256_sub_epi32(sums[0][half], sums[1][half]), zero);
    terms = _mm256_add_epi32(
        terms, _mm256_mullo_epi32(_mm256_add_epi32(units, twins), load_256(head.output[8 * half])));
  }
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(terms), _mm256_extracti128_si256(terms, 1));
  sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
  return _mm_cvtsi128_si32(sum) + _mm_extract_epi32(sum, 1);
}

/// Brings the first layer's sums up to date, holding them in vectors of `Bytes` meanwhile.
template <std::size_t Bytes, Geometry G>
GRIDWIT_INLINE void update(Accumulator<G>& last, const Layers& layers,
                           const Planes<G>& planes) noexcept {
  using Lanes [[gnu::vector_size(Bytes), gnu::may_alias]] = std::int16_t;
  constexpr std::size_t count = sizeof(Sums) / Bytes;
  Lanes* const stored = reinterpret_cast<Lanes*>(&last.sums);  // NOLINT(modernize-use-auto)
  Lanes sums[count];
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < count; ++i) {
    sums[i] = stored[i];
  }
  for (Changes<G> changes(last.planes, planes); changes.any();) {
    const auto [input, sign] = changes.take();
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      sums[i] += reinterpret_cast<const Lanes*>(&layers.rows[input])[i] * sign;
    }
  }
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < count; ++i) {
    stored[i] = sums[i];
  }
}

// Every CPU that runs `Kernel::avx512` also has these byte products.
#define GRIDWIT_TARGET_VNNI \
  __attribute__((target("avx2,bmi,bmi2,fma,popcnt,avx512f,avx512bw,avx512vl,avx512vnni")))

template <Geometry G>
GRIDWIT_TARGET_AVX2 int forward(KernelTag<Kernel::avx2> /*kernel*/, const G& geometry,
                                const Layers& layers, Accumulator<G>& last,
                                const Situation<G>& node) noexcept {
  update<32>(last, layers, planes_of<Kernel::avx2>(geometry, node));
  const Groups groups(last.sums);
  const Head& head = layers.heads[static_cast<std::size_t>(node.empty % 2)];
  __m256i sums[2][2];  // even and odd, each in two halves
  GRIDWIT_UNROLL
  for (std::size_t i = 0; i < 4; ++i) {
    sums[i / 2][i % 2] = load_256(head.biases[i / 2][i % 2 * 8]);
  }
  for (std::size_t step = 0; step < first_units / 4; ++step) {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
      const std::size_t group = i / 2 * first_units / 4 + step;
      const __m256i pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(groups.lanes[group]),
                                                 load_256(head.weights[group][i % 2 * 32]));
      __m256i& sum = sums[i / 2][i % 2];
      sum = _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
  }
  return output_of(head, sums);
}

template <Geometry G>
GRIDWIT_TARGET_VNNI int forward(KernelTag<Kernel::avx512> /*kernel*/, const G& geometry,
                                const Layers& layers, Accumulator<G>& last,
                                const Situation<G>& node) noexcept {
  update<64>(last, layers, planes_of<Kernel::avx512>(geometry, node));
  const Groups groups(last.sums);
  const Head& head = layers.heads[static_cast<std::size_t>(node.empty % 2)];
  // Two chains for each sum, so that no product waits for the one before.
  __m512i chains[] = {
      _mm512_load_si512(&head.biases[0]), {}, _mm512_load_si512(&head.biases[1]), {}};
  for (std::size_t step = 0; step < first_units / 8; ++step) {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
      const std::size_t group = i * first_units / 8 + step;
      chains[i] = _mm512_dpbusd_epi32(chains[i], _mm512_set1_epi32(groups.lanes[group]),
                                      _mm512_load_si512(&head.weights[group]));
    }
  }
  const __m512i whole[] = {_mm512_add_epi32(chains[0], chains[1]),
                           _mm512_add_epi32(chains[2], chains[3])};
  __m256i sums[2][2];
  std::memcpy(&sums, &whole, sizeof sums);
  return output_of(head, sums);
}

#endif

}  // namespace gridwit::connect4::detail
