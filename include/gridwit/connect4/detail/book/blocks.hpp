// A sorted list of keys and scores, packed into lines of text that are searched as they stand. A
// book in a header thus needs no unpacking when its program starts.
//
// A block is 92 digits of base 64, and holds as many entries as fit:
//
//     | the first key, 11 digits | its score | gap to the next key | its score | ... | zeros |
//
// The digits are in ASCII order, so blocks sort as their first keys do. Gaps and scores are
// exponential-Golomb codes: a number plus 2^order in binary, after a zero for each bit by which
// that is longer than order + 1 bits. At order 2, 0 is 100, 3 is 111, and 4 is 01000.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/book/key.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace gridwit::connect4::detail {

struct BookEntry {
  BookKey key = 0;
  int score = 0;

  friend constexpr bool operator==(const BookEntry&, const BookEntry&) = default;
};

inline constexpr std::string_view block_alphabet =
    "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

/// An aggregate, so that a string literal makes one.
struct Block {
  static constexpr std::size_t length = 92;
  static constexpr int digit_bits = 6;
  static constexpr int bits = digit_bits * static_cast<int>(length);
  static constexpr int key_bits = 11 * digit_bits;
  static constexpr int gap_order = 0;
  static constexpr int score_order = 2;

  char digits[length + 1];

  [[nodiscard]] constexpr std::string_view text() const noexcept { return {digits, length}; }
};

/// Reads a block's entries in turn. Precondition: its digits are of the alphabet.
class BlockReader {
 public:
  explicit BlockReader(const Block& block) noexcept : block_(&block) {
    for (std::size_t i = 0; i < Block::key_bits / Block::digit_bits; ++i) {
      key_ = key_ << Block::digit_bits | digit(i);
    }
  }

  /// The key last read, or the first.
  [[nodiscard]] BookKey key() const noexcept { return key_; }

  [[nodiscard]] std::optional<BookEntry> next() noexcept {
    if (place_ != Block::key_bits) {
      key_ += number(Block::gap_order).value_or(0) + 1;
    }
    const auto folded = number(Block::score_order);
    if (!folded) {
      return std::nullopt;
    }
    const auto size = static_cast<int>((std::min)((*folded + 1) / 2, std::uint64_t{INT16_MAX}));
    return BookEntry{key_, *folded % 2 == 1 ? size : -size};
  }

 private:
  static constexpr auto values = [] {
    std::array<std::uint8_t, 256> table{};
    for (std::uint8_t value = 0; const char letter : block_alphabet) {
      table[static_cast<unsigned char>(letter)] = value++;
    }
    return table;
  }();

  [[nodiscard]] unsigned digit(std::size_t index) const noexcept {
    return values[static_cast<unsigned char>(block_->digits[index])];
  }

  unsigned bit() noexcept {
    const int place = place_++;
    const int shift = Block::digit_bits - 1 - place % Block::digit_bits;
    return digit(static_cast<std::size_t>(place / Block::digit_bits)) >> shift & 1U;
  }

  // Nothing once the block runs out, and ever after.
  std::optional<std::uint64_t> number(int order) noexcept {
    int rest = order;
    do {
      if (rest >= 64 || place_ + rest >= Block::bits) {
        place_ = Block::bits;
        return std::nullopt;
      }
      ++rest;
    } while (bit() == 0);
    std::uint64_t value = 1;
    while (--rest > 0) {
      value = 2 * value + bit();
    }
    return value - (std::uint64_t{1} << order);
  }

  const Block* block_;
  BookKey key_ = 0;
  int place_ = Block::key_bits;
};

/// Fills one block.
class BlockWriter {
 public:
  explicit BlockWriter(const BookEntry& first) noexcept : key_(first.key) {
    put(first.key, Block::key_bits);
    put_number(fold(first.score), Block::score_order);
  }

  /// Says whether `entry` fitted. Precondition: its key is above the last.
  bool add(const BookEntry& entry) noexcept {
    const std::uint64_t gap = entry.key - key_ - 1;
    if (place_ + length_of(gap, Block::gap_order) +
            length_of(fold(entry.score), Block::score_order) >
        Block::bits) {
      return false;
    }
    put_number(gap, Block::gap_order);
    put_number(fold(entry.score), Block::score_order);
    key_ = entry.key;
    return true;
  }

  [[nodiscard]] Block block() const noexcept {
    Block block{};
    std::ranges::transform(values_, block.digits, [](auto value) { return block_alphabet[value]; });
    return block;
  }

 private:
  // 0, 1, -1, 2, -2 become 0, 1, 2, 3, 4.
  static std::uint64_t fold(int score) noexcept {
    return static_cast<std::uint64_t>(score > 0 ? 2 * score - 1 : -2 * score);
  }

  static int length_of(std::uint64_t number, int order) noexcept {
    return 2 * static_cast<int>(std::bit_width(number + (std::uint64_t{1} << order))) - 1 - order;
  }

  void put_number(std::uint64_t number, int order) noexcept {
    put(number + (std::uint64_t{1} << order), length_of(number, order));
  }

  void put(std::uint64_t value, int length) noexcept {
    for (int bit = length - 1; bit >= 0; --bit, ++place_) {
      const bool one = bit < 64 && (value >> bit & 1U) != 0;
      const int shift = Block::digit_bits - 1 - place_ % Block::digit_bits;
      values_[static_cast<std::size_t>(place_ / Block::digit_bits)] |= (one ? 1U : 0U) << shift;
    }
  }

  std::array<unsigned, Block::length> values_{};
  BookKey key_;
  int place_ = 0;
};

/// Precondition: the keys ascend.
[[nodiscard]] inline std::vector<Block> pack(std::span<const BookEntry> entries) {
  std::vector<Block> blocks;
  for (std::size_t next = 0; next < entries.size();) {
    BlockWriter writer(entries[next++]);
    while (next < entries.size() && writer.add(entries[next])) {
      ++next;
    }
    blocks.push_back(writer.block());
  }
  return blocks;
}

[[nodiscard]] inline std::vector<BookEntry> unpack(std::span<const Block> blocks) {
  std::vector<BookEntry> entries;
  for (const Block& block : blocks) {
    for (BlockReader reader(block); const auto entry = reader.next();) {
      entries.push_back(*entry);
    }
  }
  return entries;
}

[[nodiscard]] inline std::optional<int> find_score(std::span<const Block> blocks,
                                                   BookKey key) noexcept {
  const auto after = std::partition_point(blocks.begin(), blocks.end(), [key](const Block& block) {
    return BlockReader(block).key() <= key;
  });
  if (after != blocks.begin()) {
    for (BlockReader reader(after[-1]); const auto entry = reader.next();) {
      if (entry->key >= key) {
        return entry->key == key ? std::optional(entry->score) : std::nullopt;
      }
    }
  }
  return std::nullopt;
}

}  // namespace gridwit::connect4::detail
