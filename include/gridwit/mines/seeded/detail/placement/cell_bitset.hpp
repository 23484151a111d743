// A set of cells of a board whose size is known only at run time, laid out for vectors to read.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/cell.hpp>
#include <gridwit/detail/simd/vector.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

namespace simd = gridwit::detail::simd;

/// A cell's place in row-by-row order, as the unsigned word that a lane holds.
[[nodiscard]] constexpr std::uint32_t cell_index(Size size, Cell cell) noexcept {
  assert(size.contains(cell));
  return static_cast<std::uint32_t>(size.index_of(cell));
}

/// Cell i is bit i % 32 of word i / 32. Zeros pad the words to a whole number of the widest
/// vectors, so the 480 cells of a 30x16 board take 16 words.
class CellBitset {
 public:
  explicit CellBitset(Size size) : words_(words_for(size)) {}

  [[nodiscard]] static std::size_t words_for(Size size) noexcept {
    constexpr std::size_t vector_bits = 8 * simd::max_bytes;
    const std::size_t vectors =
        (static_cast<std::size_t>(size.area()) + vector_bits - 1) / vector_bits;
    return vectors * (vector_bits / 32);
  }

  [[nodiscard]] bool contains(std::uint32_t index) const noexcept {
    return (words_[word_of(index)] & bit_of(index)) != 0;
  }

  /// Says whether the cell is new.
  bool insert(std::uint32_t index) noexcept {
    const bool is_new = !contains(index);
    words_[word_of(index)] |= bit_of(index);
    return is_new;
  }

  [[nodiscard]] bool intersects(const CellBitset& other) const noexcept {
    assert(words_.size() == other.words_.size());
    return !std::ranges::equal(words_, other.words_, [](auto a, auto b) { return (a & b) == 0; });
  }

  void erase(std::uint32_t index) noexcept { words_[word_of(index)] &= ~bit_of(index); }
  void clear() noexcept { std::ranges::fill(words_, 0); }

  [[nodiscard]] std::span<const std::uint32_t> words() const noexcept { return words_; }
  [[nodiscard]] std::span<std::uint32_t> words() noexcept { return words_; }

 private:
  static std::size_t word_of(std::uint32_t index) noexcept { return index / 32; }
  static std::uint32_t bit_of(std::uint32_t index) noexcept { return 1U << (index % 32); }

  std::vector<std::uint32_t> words_;
};

}  // namespace gridwit::mines::detail
