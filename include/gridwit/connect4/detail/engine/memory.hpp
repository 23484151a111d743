// The engine's transposition table. An entry holds its whole key, so a hit is never another
// position. Threads share it without locks: the first word of an entry is mixed into the others, so
// an entry that two threads wrote at once matches no key.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/geometry.hpp>
#include <gridwit/detail/zeroed_array.hpp>
#include <limits>

namespace gridwit::connect4::detail {

/// What an earlier search found out about a position.
struct Note {
  static constexpr int max_depth = 63;

  int value = 0;
  int depth = 0;
  int column = 0;
  bool at_least = false;  ///< The true value is no less than `value`.
  bool at_most = false;

  [[nodiscard]] constexpr bool found() const noexcept { return at_least || at_most; }
};

template <Geometry G>
class Memory {
  using Board = typename G::Board;

 public:
  /// Touches every page now, so that no search has to wait for one.
  explicit Memory(std::size_t bytes) : buckets_(std::max(bytes / sizeof(Bucket), std::size_t{1})) {
    clear();
  }

  void clear() noexcept { buckets_.clear(); }

  /// Lets new notes push out the deep ones of earlier searches.
  void begin_search() noexcept { age_ = (age_ + 1) % 4; }

  GRIDWIT_INLINE void prefetch(const Board& key) const noexcept {
    gridwit::detail::prefetch(&bucket_of(key));
  }

  [[nodiscard]] GRIDWIT_INLINE Note find(const Board& key) const noexcept {
    Bucket& bucket = bucket_of(key);
    for (Entry* entry : {&bucket.deepest, &bucket.latest}) {
      if (const Packed packed = load(*entry); holds(packed, key)) {
        return unpack(packed.words()[0]);
      }
    }
    return {};
  }

  GRIDWIT_INLINE void store(const Board& key, const Note& note) noexcept {
    Bucket& bucket = bucket_of(key);
    const Packed deepest = load(bucket.deepest);
    const std::uint64_t word = deepest.words()[0];
    const bool replace = note.depth >= unpack(word).depth || (word >> 30U) % 4 != age_;
    save(replace || holds(deepest, key) ? bucket.deepest : bucket.latest,
         shifted(key) | Packed{pack(note)});
  }

 private:
  // From bit 0: value 16, depth 6, column 6, at_least, at_most, age 2, and then the key.
  static constexpr int note_bits = 32;
  static constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  using Packed = Bits<(G::bit_limit + note_bits + 63) / 64 * 64>;
  using Entry = typename Packed::Words;

  struct Bucket {
    Entry deepest;
    Entry latest;
  };

  [[nodiscard]] GRIDWIT_INLINE std::uint64_t pack(const Note& note) const noexcept {
    const int fields = (note.value & 0xFFFF) | note.depth << 16 | note.column << 22 |
                       int{note.at_least} << 28 | int{note.at_most} << 29;
    return static_cast<std::uint64_t>(fields) | age_ << 30U;
  }

  GRIDWIT_INLINE static Note unpack(std::uint64_t word) noexcept {
    const auto fields = static_cast<int>(word);
    return {static_cast<std::int16_t>(word), fields >> 16 & 63, fields >> 22 & 63,
            (fields >> 28 & 1) != 0, (fields >> 29 & 1) != 0};
  }

  GRIDWIT_INLINE static Packed shifted(const Board& key) noexcept {
    Entry words{};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Board::word_count; ++i) {
      words[i] = key.words()[i];
    }
    return Packed{words} << note_bits;
  }

  GRIDWIT_INLINE static bool holds(const Packed& packed, const Board& key) noexcept {
    return (packed & ~Packed{std::numeric_limits<std::uint32_t>::max()}) == shifted(key);
  }

  GRIDWIT_INLINE static Packed load(Entry& entry) noexcept {
    Entry words{};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Packed::word_count; ++i) {
      words[i] = std::atomic_ref(entry[i]).load(std::memory_order_relaxed) ^ words[0] * mixer;
    }
    return Packed{words};
  }

  GRIDWIT_INLINE static void save(Entry& entry, const Packed& packed) noexcept {
    const Entry& words = packed.words();
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Packed::word_count; ++i) {
      const std::uint64_t word = i == 0 ? words[0] : words[i] ^ words[0] * mixer;
      std::atomic_ref(entry[i]).store(word, std::memory_order_relaxed);
    }
  }

  [[nodiscard]] GRIDWIT_INLINE Bucket& bucket_of(const Board& key) const noexcept {
    std::uint64_t hash = 0;
    GRIDWIT_UNROLL
    for (const std::uint64_t word : key.words()) {
      hash = (hash ^ (hash >> 32U) ^ word) * mixer;
    }
    return buckets_[multiply_wide(hash, buckets_.size()).high];
  }

  ZeroedArray<Bucket> buckets_;
  std::uint64_t age_ = 0;
};

}  // namespace gridwit::connect4::detail
