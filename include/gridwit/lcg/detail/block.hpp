// A bit for each of 1,024 states, in a form that compiles to the widest vectors at hand.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwit/core/detail/compiler.hpp>
#include <vector>

namespace gridwit::lcg::detail {

class alignas(64) Block {
 public:
  static constexpr std::size_t size = 1024;

  void set(std::size_t index) noexcept {
    const std::uint64_t bits = word(index / 64) | std::uint64_t{1} << (index % 64);
    std::memcpy(reinterpret_cast<char*>(this) + index / 64 * sizeof bits, &bits, sizeof bits);
  }

  GRIDWIT_INLINE void set_all() noexcept {
    GRIDWIT_UNROLL
    for (Part& part : parts_) {
      part = ~Part{};
    }
  }

  GRIDWIT_INLINE void operator^=(const Block& other) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < part_count; ++i) {
      parts_[i] ^= other.parts_[i];
    }
  }

  GRIDWIT_INLINE void keep(const Block& kept) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < part_count; ++i) {
      parts_[i] &= kept.parts_[i];
    }
  }

  /// Keeps the bits that are in `first` but not in `unless`, or in both `second` and `provided`.
  GRIDWIT_INLINE void keep_either(const Block& first, const Block& unless, const Block& second,
                                  const Block& provided) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < part_count; ++i) {
      parts_[i] &= (first.parts_[i] & ~unless.parts_[i]) | (second.parts_[i] & provided.parts_[i]);
    }
  }

  /// Appends `start` plus the index of each set bit.
  GRIDWIT_INLINE void list(std::uint32_t start, std::vector<std::uint32_t>& indices) const {
    const auto words = std::bit_cast<std::array<std::uint64_t, size / 64>>(*this);
    unsigned occupied = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      occupied |= static_cast<unsigned>(words[i] != 0) << i;
    }
    for (; occupied != 0; occupied &= occupied - 1) {
      const auto i = static_cast<std::uint32_t>(std::countr_zero(occupied));
      for (std::uint64_t bits = words[i]; bits != 0; bits &= bits - 1) {
        indices.push_back(start + 64 * i + static_cast<std::uint32_t>(std::countr_zero(bits)));
      }
    }
  }

 private:
#if defined(__GNUC__)
  using Part = std::uint64_t __attribute__((vector_size(32)));
#else
  using Part = std::uint64_t;
#endif
  static constexpr std::size_t part_count = size / 8 / sizeof(Part);

  [[nodiscard]] std::uint64_t word(std::size_t index) const noexcept {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(this) + index * sizeof bits, sizeof bits);
    return bits;
  }

  Part parts_[part_count]{};
};

}  // namespace gridwit::lcg::detail
