// Many fields of one size, a bit for each cell, and the three passes over them that a seed player
// spends its time in. A 30x16 field is one 512-bit register.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/kernel.hpp>
#include <gridwit/detail/simd/vector.hpp>
#include <gridwit/mines/grid.hpp>
#include <gridwit/mines/seeded/detail/placement/cell_bitset.hpp>
#include <gridwit/mines/seeded/detail/policy/neighbourhood.hpp>
#include <gridwit/mines/view.hpp>
#include <span>
#include <vector>

namespace gridwit::mines::detail {

/// A field of a table, named by the offset of its first word, which is what a gather takes.
using FieldId = std::uint32_t;

class FieldTable {
 public:
  FieldTable(Size size, simd::Dispatcher<> dispatcher)
      : size_(checked_size(size)), stride_(CellBitset::words_for(size)), dispatch_(dispatcher) {}

  [[nodiscard]] Size size() const noexcept { return size_; }

  void reserve(std::size_t fields) { words_.reserve(fields * stride_); }

  FieldId add(const CellBitset& mines) {
    assert(mines.words().size() == stride_);
    assert(words_.size() + stride_ <= std::size_t{1} << 31U);  // A gather's offsets are signed.
    const auto id = static_cast<FieldId>(words_.size());
    words_.insert(words_.end(), mines.words().begin(), mines.words().end());
    return id;
  }

  /// How many fields were added before this one.
  [[nodiscard]] std::size_t position_of(FieldId field) const noexcept { return field / stride_; }

  [[nodiscard]] bool has_mine(FieldId field, std::uint32_t cell) const noexcept {
    return ((words_[field + cell / 32] >> (cell % 32)) & 1U) != 0;
  }

  /// Sets `tiles[i]` to the value of the `Tile` that `fields[i]` shows at `cell`.
  /// Each lane reads one field.
  void read_tiles(std::span<const FieldId> fields, Cell cell,
                  std::span<std::uint32_t> tiles) const {
    assert(tiles.size() >= fields.size());
    const Neighbourhood around(size_, cell);
    const std::uint32_t* const words = words_.data();
    dispatch_([=, &around]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      using L = simd::Lanes<std::uint32_t, K>;
      using OneLane = simd::Vector<std::uint32_t, 4>;
      std::size_t i = 0;
      for (; i + L::size <= fields.size(); i += L::size) {
        around.tiles(words, L::load(&fields[i])).store(&tiles[i]);
      }
      for (; i < fields.size(); ++i) {
        around.tiles(words, OneLane(fields[i])).store(&tiles[i]);
      }
    });
  }

  /// Drops the fields that do not show `tile` at `cell`, and keeps the order of the rest.
  void keep(std::vector<FieldId>& fields, Cell cell, Tile tile) const {
    std::array<std::uint32_t, 256> tiles;
    std::size_t kept = 0;
    for (std::size_t done = 0; done < fields.size(); done += tiles.size()) {
      const auto batch = batch_of(fields, done, tiles.size());
      read_tiles(batch, cell, tiles);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        fields[kept] = batch[i];  // One that is dropped is overwritten: no branch to mispredict.
        kept += static_cast<std::size_t>(tiles[i] == static_cast<std::uint32_t>(tile));
      }
    }
    fields.resize(kept);
  }

  /// Finds the cells that hold a mine in some of `fields`, and those that do in some but not all.
  /// Each lane takes one word through all the fields.
  void compare(std::span<const FieldId> fields, CellBitset& mine_in_some,
               CellBitset& undecided) const {
    const std::uint32_t* const words = words_.data();
    const std::span<std::uint32_t> some = mine_in_some.words();
    const std::span<std::uint32_t> not_all = undecided.words();
    dispatch_([=]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      using L = simd::Lanes<std::uint32_t, K>;
      for (std::size_t word = 0; word < some.size(); word += L::size) {
        L in_some{};
        L in_all = ~0U;
        for (const FieldId field : fields) {
          const L mines = L::load(words + field + word);
          in_some = in_some | mines;
          in_all = in_all & mines;
        }
        in_some.store(&some[word]);
        (in_some & ~in_all).store(&not_all[word]);
      }
    });
  }

  /// For each cell by index, how many of `fields` have a mine there.
  [[nodiscard]] std::vector<std::uint32_t> count_mines(std::span<const FieldId> fields) const {
    std::vector<std::uint32_t> counts(stride_ * 32);
    for (std::size_t done = 0; done < fields.size(); done += max_byte_count) {
      add_mine_counts(batch_of(fields, done, max_byte_count), counts);
    }
    counts.resize(static_cast<std::size_t>(size_.area()));
    return counts;
  }

 private:
  static constexpr std::size_t max_byte_count = 255;
  static constexpr std::uint32_t low_bit_of_each_byte = 0x01010101;

  static std::span<const FieldId> batch_of(std::span<const FieldId> fields, std::size_t start,
                                           std::size_t max_size) noexcept {
    return fields.subspan(start, (std::min)(max_size, fields.size() - start));
  }

  /// A positional population count, with a lane for each word of a field. Each lane of `sums[b]`
  /// packs four one-byte counters, so it can take `max_byte_count` fields:
  ///
  ///   bits of the lane       31..24   23..16   15..8   7..0
  ///   count the word's bit   24 + b   16 + b   8 + b   b
  void add_mine_counts(std::span<const FieldId> fields, std::span<std::uint32_t> counts) const {
    assert(fields.size() <= max_byte_count);
    const std::uint32_t* const words = words_.data();
    dispatch_([=]<Kernel K>(simd::On<K>) GRIDWIT_INLINE_LAMBDA {
      using L = simd::Lanes<std::uint32_t, K>;
      for (std::size_t word = 0; word < counts.size() / 32; word += L::size) {
        L sums[8]{};
        for (const FieldId field : fields) {
          const L mines = L::load(words + field + word);
          GRIDWIT_UNROLL
          for (std::uint32_t bit = 0; bit < 8; ++bit) {
            sums[bit] = sums[bit] + ((mines >> bit) & low_bit_of_each_byte);
          }
        }
        GRIDWIT_UNROLL
        for (std::uint32_t bit = 0; bit < 8; ++bit) {
          std::array<std::uint32_t, L::size> packed;
          sums[bit].store(packed.data());
          add_bytes(packed, counts.subspan(word * 32 + bit));
        }
      }
    });
  }

  /// Adds each byte of `packed` to every eighth of `totals`.
  static void add_bytes(std::span<const std::uint32_t> packed, std::span<std::uint32_t> totals) {
    for (std::size_t word = 0; word < packed.size(); ++word) {
      GRIDWIT_UNROLL
      for (unsigned bit = 0; bit < 32; bit += 8) {
        totals[word * 32 + bit] += (packed[word] >> bit) & 0xFFU;
      }
    }
  }

  Size size_;
  /// The words in one field.
  std::size_t stride_;
  simd::Dispatcher<> dispatch_;
  std::vector<std::uint32_t> words_;
};

}  // namespace gridwit::mines::detail
