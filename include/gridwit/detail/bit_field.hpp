// A named field of a packed word. Each field starts where the one before it ends:
//
//     using Depth = BitField<0, 6>;
//     using Column = BitField<Depth::end, 4>;
//     const std::uint64_t word = Depth::of(9) | Column::of(3);  // Column::get(word) is 3
#pragma once

#include <cassert>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::detail {

/// `Width` bits, from bit `First` up.
template <int First, int Width>
struct BitField {
  static constexpr int end = First + Width;
  static constexpr std::uint64_t max = (std::uint64_t{1} << Width) - 1;

  [[nodiscard]] static constexpr std::uint64_t get(std::uint64_t word) {
    return word >> First & max;
  }
  /// A word with only this field set.
  template <class Value>
  [[nodiscard]] static constexpr std::uint64_t of(Value value) {
    const auto bits = static_cast<std::uint64_t>(value);
    assert(bits <= max);
    return bits << First;
  }
};

}  // namespace gridwit::detail
