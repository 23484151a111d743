// Reads what one cell shows straight from a field's bits, for many fields at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwit/mines/seeded/detail/cell_bits.hpp>
#include <gridwit/mines/seeded/detail/lanes32.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines::detail {

/// Where a cell and its neighbours lie among a field's words: in three strips of up to three bits,
/// each of which may be cut in two by the end of a word.
class Neighbourhood {
 public:
  Neighbourhood(Size size, Cell centre) noexcept {
    const std::uint32_t index = number_of(size, centre);
    centre_ = {index / 32, index % 32, 1};
    const int left = std::max(centre.column - 1, 0);
    const auto length = static_cast<std::uint32_t>(std::min(centre.column + 2, size.width) - left);
    for (int row = std::max(centre.row - 1, 0); row < std::min(centre.row + 2, size.height);
         ++row) {
      const std::uint32_t first = number_of(size, {row, left});
      const std::uint32_t mask = (1U << length) - 1;
      const std::uint32_t room = 32 - first % 32;
      strips_[count_++] = {first / 32, first % 32, mask};
      if (room < length) {
        strips_[count_++] = {first / 32 + 1, 0, mask >> room};
      }
    }
  }

  /// The tile that the cell shows in each of the fields that start at `words + starts`.
  template <class L>
  [[nodiscard]] GRIDWIT_INLINE L tiles(const std::uint32_t* words, const L& starts) const noexcept {
    L around;
    L mine;
    for (std::size_t i = 0; i < count_; ++i) {
      const Strip& strip = strips_[i];
      const L word = starts.look_up(words + strip.word);
      const L bits = (word >> strip.shift) & strip.mask;
      around = around + bits - (bits >> 1) - (bits >> 2);  // the population of three bits
      if (strip.word == centre_.word) {
        mine = (word >> centre_.shift) & 1;
      }
    }
    return (L(0) - mine).select(static_cast<std::uint32_t>(Tile::mine), around);
  }

  /// Whether the cell or a neighbour is in `cells`.
  [[nodiscard]] bool touches(const CellBits& cells) const noexcept {
    return std::any_of(strips_.data(), strips_.data() + count_, [&cells](const Strip& strip) {
      return ((cells.words()[strip.word] >> strip.shift) & strip.mask) != 0;
    });
  }

 private:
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
