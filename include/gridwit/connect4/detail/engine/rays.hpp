// A board copied into four vector lanes, one for each direction that a line can take. A shift by n
// moves each lane n cells along its own direction, so code written for one direction, and given a
// step of 1, does all four at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/threats.hpp>
#include <gridwit/core/kernel.hpp>

namespace gridwit::connect4::detail {

#if GRIDWIT_X86_KERNELS

template <Geometry G>
class Rays {
  using Board = typename G::Board;
  using Lanes = std::uint64_t __attribute__((vector_size(32)));
  static constexpr std::size_t word_count = Board::word_count;

 public:
  /// Precondition: `fit(geometry)`.
  GRIDWIT_INLINE Rays(const G& geometry, const Board& board) noexcept {
    const auto stride = static_cast<std::uint64_t>(stride_of(geometry));
    steps_ = Lanes{1, stride - 1, stride, stride + 1};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      words_[i] = Lanes{} + board.words()[i];
    }
  }

  /// Whether a line is shorter than a word, as the shifts need.
  [[nodiscard]] static constexpr bool fit(const G& geometry) noexcept {
    return (G::line - 1) * (stride_of(geometry) + 1) < 64;
  }

  /// The cells that are set in any direction.
  [[nodiscard]] GRIDWIT_INLINE Board merged() const noexcept {
    using Half = std::uint64_t __attribute__((vector_size(16)));
    typename Board::Words words{};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      const Half half = Half{words_[i][0], words_[i][1]} | Half{words_[i][2], words_[i][3]};
      words[i] = half[0] | half[1];
    }
    return Board{words};
  }

  GRIDWIT_INLINE Rays operator&(const Rays& other) const noexcept {
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] &= other.words_[i];
    }
    return result;
  }

  GRIDWIT_INLINE Rays operator|(const Rays& other) const noexcept {
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] |= other.words_[i];
    }
    return result;
  }

  /// Precondition, here and below: `0 < cells < G::line`.
  GRIDWIT_INLINE Rays operator>>(int cells) const noexcept {
    const Lanes bits = steps_ * static_cast<std::uint64_t>(cells);
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] >>= bits;
      if (i + 1 < word_count) {
        result.words_[i] |= words_[i + 1] << (64 - bits);
      }
    }
    return result;
  }

  GRIDWIT_INLINE Rays operator<<(int cells) const noexcept {
    const Lanes bits = steps_ * static_cast<std::uint64_t>(cells);
    Rays result = *this;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < word_count; ++i) {
      result.words_[i] <<= bits;
      if (i > 0) {
        result.words_[i] |= words_[i - 1] >> (64 - bits);
      }
    }
    return result;
  }

 private:
  Lanes steps_;
  Lanes words_[word_count];
};

#endif

/// The union of `find(boards..., step)` over the four directions, which may use `&`, `|`, and
/// shifts by less than a line's length times `step`.
template <Kernel K, Geometry G, class Find, class... Boards>
[[nodiscard]] GRIDWIT_INLINE constexpr typename G::Board in_any_direction(
    const G& geometry, Find find, const Boards&... boards) noexcept {
#if GRIDWIT_X86_KERNELS
  if constexpr (K != Kernel::portable) {
    if (Rays<G>::fit(geometry)) {
      return find(Rays<G>(geometry, boards)..., 1).merged();
    }
  }
#endif
  typename G::Board cells = find(boards..., 1);
  GRIDWIT_UNROLL
  for (const int step : sideways_steps(geometry)) {
    cells |= find(boards..., step);
  }
  return cells;
}

}  // namespace gridwit::connect4::detail
