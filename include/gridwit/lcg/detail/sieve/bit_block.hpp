// A bit for each of 1,024 states: in memory for the sieve's tables, and in registers for its loop.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/vector.hpp>
#include <gridwit/lcg/detail/arithmetic/sorting.hpp>

namespace gridwit::lcg::detail {

namespace simd = gridwit::detail::simd;

/// State j is bit j % 64 of word j / 64.
struct alignas(simd::max_bytes) BitBlock {
  static constexpr std::size_t size = 1024;
  static constexpr std::size_t word_count = size / 64;

  std::array<std::uint64_t, word_count> words;

  void set(std::size_t index) noexcept { words[index / 64] |= std::uint64_t{1} << (index % 64); }

  void operator^=(const BitBlock& other) noexcept {
    using Words = simd::Lanes<std::uint64_t, Kernel::portable>;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; i += Words::size) {
      (Words::load(&words[i]) ^ Words::load(&other.words[i])).store(&words[i]);
    }
  }
};

/// The states of one block that no table has ruled out yet. At first that is all of them.
template <Kernel K>
class Survivors {
 public:
  GRIDWIT_INLINE Survivors() noexcept {
    GRIDWIT_UNROLL
    for (Words& part : parts_) {
      part = ~Words{};
    }
  }

  GRIDWIT_INLINE void keep(const BitBlock& kept) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < part_count; ++i) {
      parts_[i] = parts_[i] & part_of(kept, i);
    }
  }

  /// Keeps the states that are in `first` but not in `unless`, or in both `second` and `provided`.
  GRIDWIT_INLINE void keep_either(const BitBlock& first, const BitBlock& unless,
                                  const BitBlock& second, const BitBlock& provided) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < part_count; ++i) {
      parts_[i] = parts_[i] & ((part_of(first, i) & ~part_of(unless, i)) |
                               (part_of(second, i) & part_of(provided, i)));
    }
  }

  /// Appends `start` plus the index of each, ascending.
  GRIDWIT_INLINE void list(std::size_t start, Indices& indices) const {
    BitBlock block;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < part_count; ++i) {
      parts_[i].store(&block.words[i * Words::size]);
    }
    // Few words have a survivor. Marking those first spares an unpredictable branch on each.
    unsigned occupied = 0;
    for (std::size_t i = 0; i < BitBlock::word_count; ++i) {
      occupied |= static_cast<unsigned>(block.words[i] != 0) << i;
    }
    for (; occupied != 0; occupied &= occupied - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(occupied));
      for (std::uint64_t bits = block.words[i]; bits != 0; bits &= bits - 1) {
        indices.push_back(start + 64 * i + static_cast<std::size_t>(std::countr_zero(bits)));
      }
    }
  }

 private:
  using Words = simd::Lanes<std::uint64_t, K>;
  static constexpr std::size_t part_count = BitBlock::word_count / Words::size;

  GRIDWIT_INLINE static Words part_of(const BitBlock& block, std::size_t i) noexcept {
    return Words::load(block.words.data() + i * Words::size);
  }

  Words parts_[part_count];
};

}  // namespace gridwit::lcg::detail
