// A board copied into four vector lanes, one for each direction that a line can take. A shift by n
// moves each lane n cells along its own direction, so code written for one direction, and given a
// step of 1, does all four at once. On a board of 7 bits a column, `rays >> 2` is:
//
//     lane:      | up   | down and right | right | up and right |
//     shift by:  | 2    | 12             | 14    | 16           |
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/threats.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <gridwit/detail/simd/vector.hpp>

namespace gridwit::connect4::detail {

template <Geometry G>
class Rays {
  using Board = typename G::Board;
  using Lanes = simd::Vector<std::uint64_t, 32>;
  static constexpr std::size_t word_count = Board::word_count;

 public:
  GRIDWIT_INLINE Rays(const G& geometry, const Board& board) noexcept {
    assert(fit(geometry));
    const int stride = stride_of(geometry);
    steps_ = Lanes::from_lanes(1, stride - 1, stride, stride + 1);
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      words_[i] = board.words()[i];
    }
  }

  /// Whether a line is shorter than a word, as the shifts need.
  [[nodiscard]] static constexpr bool fit(const G& geometry) noexcept {
    return (geometry.line - 1) * (stride_of(geometry) + 1) < 64;
  }

  /// The cells that are set in any direction.
  [[nodiscard]] GRIDWIT_INLINE Board merged() const noexcept {
    InlineArray<std::uint64_t, word_count> words;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      const auto half = words_[i].half(0) | words_[i].half(1);
      words[i] = half[0] | half[1];
    }
    return Board{words};
  }

  GRIDWIT_INLINE Rays operator&(const Rays& other) const noexcept {
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] = result.words_[i] & other.words_[i];
    }
    return result;
  }

  GRIDWIT_INLINE Rays operator|(const Rays& other) const noexcept {
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] = result.words_[i] | other.words_[i];
    }
    return result;
  }

  /// Precondition, here and below: `0 < cells < G::line`.
  GRIDWIT_INLINE Rays operator>>(int cells) const noexcept {
    const Lanes bits = steps_ * cells;
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] = result.words_[i] >> bits;
      if (i + 1 < word_count) {
        result.words_[i] = result.words_[i] | (words_[i + 1] << (64 - bits));
      }
    }
    return result;
  }

  GRIDWIT_INLINE Rays operator<<(int cells) const noexcept {
    const Lanes bits = steps_ * cells;
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] = result.words_[i] << bits;
      if (i > 0) {
        result.words_[i] = result.words_[i] | (words_[i - 1] >> (64 - bits));
      }
    }
    return result;
  }

 private:
  Lanes steps_;
  Lanes words_[word_count];
};

/// The union of `find(boards..., step)` over the four directions, which may use `&`, `|`, and
/// shifts by less than a line's length times `step`.
template <Kernel K, Geometry G, class Find, class... Boards>
[[nodiscard]] GRIDWIT_INLINE constexpr typename G::Board in_any_direction(
    const G& geometry, Find find, const Boards&... boards) noexcept {
  // 128-bit instruction sets cannot shift each lane by its own count.
  if constexpr (K != Kernel::portable) {
    if (Rays<G>::fit(geometry)) {
      return find(Rays<G>(geometry, boards)..., 1).merged();
    }
  }
  typename G::Board cells = find(boards..., 1);
  GRIDWIT_UNROLL
  for (int slope = -1; slope <= 1; ++slope) {
    cells |= find(boards..., stride_of(geometry) + slope);
  }
  return cells;
}

}  // namespace gridwit::connect4::detail
