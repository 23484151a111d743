// Reads what one cell shows straight from a field's bits, for many fields at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/detail/simd/words.hpp>
#include <gridwit/mines/seeded/detail/placement/cell_bitset.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines::detail {

/// Where a cell and its neighbours lie among a field's words: in three strips of up to three bits,
/// each of which may be cut in two by the end of a word. For row 1, column 2 of a board 30 wide:
///
///   row 0   cells  1  2  3   word 0, bits 1 to 3
///   row 1   cells 31 32 33   word 0, bit 31;  word 1, bits 0 and 1
///   row 2   cells 61 62 63   word 1, bits 29 to 31
class Neighbourhood {
 public:
  Neighbourhood(Size size, Cell centre) noexcept {
    const std::uint32_t index = cell_index(size, centre);
    centre_ = {index / 32, index % 32, 1};
    const int left = (std::max)(centre.column - 1, 0);
    const auto length =
        static_cast<std::uint32_t>((std::min)(centre.column + 2, size.width) - left);
    for (int row = (std::max)(centre.row - 1, 0); row < (std::min)(centre.row + 2, size.height);
         ++row) {
      const std::uint32_t first = cell_index(size, {row, left});
      const std::uint32_t mask = (1U << length) - 1;
      const std::uint32_t bits_left = 32 - first % 32;
      strips_[count_++] = {first / 32, first % 32, mask};
      if (bits_left < length) {
        strips_[count_++] = {first / 32 + 1, 0, mask >> bits_left};
      }
    }
  }

  /// For each lane, the tile that the cell shows in the field that starts at `words + starts`. The
  /// strips include the centre, which adds nothing to a clue, since it is then no mine.
  template <simd::WordVector L>
  [[nodiscard]] GRIDWIT_INLINE L tiles(const std::uint32_t* words, const L& starts) const noexcept {
    L around{};
    L mine{};
    for (std::size_t i = 0; i < count_; ++i) {
      const Strip& strip = strips_[i];
      const L word = simd::gather(words + strip.word, starts);
      const L bits = (word >> strip.shift) & strip.mask;
      // The population count of three bits: 4a + 2b + c, less 2a + b, less a.
      around = around + bits - (bits >> 1) - (bits >> 2);
      if (strip.word == centre_.word) {
        mine = (word >> centre_.shift) & 1;
      }
    }
    return simd::bit_select(L{} - mine, static_cast<std::uint32_t>(Tile::mine), around);
  }

  /// Whether the cell or a neighbour is in `cells`.
  [[nodiscard]] bool touches(const CellBitset& cells) const noexcept {
    return std::any_of(strips_.data(), strips_.data() + count_, [&cells](const Strip& strip) {
      return ((cells.words()[strip.word] >> strip.shift) & strip.mask) != 0;
    });
  }

 private:
  /// The bits `(words[word] >> shift) & mask`.
  struct Strip {
    std::uint32_t word;
    std::uint32_t shift;
    std::uint32_t mask;
  };

  Strip centre_;
  std::array<Strip, 6> strips_;
  std::size_t count_ = 0;
};

}  // namespace gridwit::mines::detail
