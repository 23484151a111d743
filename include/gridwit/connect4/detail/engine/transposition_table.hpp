// The engine's transposition table. A slot holds its whole key, so a hit is never another position.
// A bucket has two: one for the deepest search, and one that is always replaced.
//
//     bits:  | 0-15  | 16-21 | 22-27  | 28          | 29          | 30-31      | 32 on |
//            | value | depth | column | lower_bound | upper_bound | generation | key   |
//
// Threads share it by Hyatt and Mann's lockless hashing: the first word of a slot is mixed into the
// others, so a slot that two threads wrote at once matches no key.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/geometry.hpp>
#include <gridwit/detail/bit_field.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <gridwit/detail/zeroed_array.hpp>

namespace gridwit::connect4::detail {

/// What an earlier search found out about a position.
struct Entry {
  static constexpr int max_depth = 63;

  int value = 0;
  int depth = 0;
  int column = 0;
  bool lower_bound = false;  ///< The true value is no less than `value`.
  bool upper_bound = false;  ///< It is no more. An exact value is both bounds.

  [[nodiscard]] constexpr bool found() const noexcept { return lower_bound || upper_bound; }
};

template <Geometry G>
class TranspositionTable {
  using Board = typename G::Board;

 public:
  /// Touches every page now, so that no search has to wait for one.
  explicit TranspositionTable(std::size_t bytes)
      : buckets_((std::max)(bytes / sizeof(Bucket), std::size_t{1})) {
    clear();
  }

  void clear() noexcept { buckets_.clear(); }

  /// Lets new entries push out the deep ones of earlier searches.
  void begin_search() noexcept { generation_ = (generation_ + 1) & GenerationField::max; }

  GRIDWIT_INLINE void prefetch(const Board& key) const noexcept {
    gridwit::detail::prefetch(&bucket_of(key));
  }

  [[nodiscard]] GRIDWIT_INLINE Entry find(const Board& key) const noexcept {
    const Bucket& bucket = bucket_of(key);
    for (const Slot* slot : {&bucket.deepest, &bucket.latest}) {
      if (const Packed packed = load(*slot); holds(packed, key)) {
        return unpack(packed.words()[0]);
      }
    }
    return {};
  }

  GRIDWIT_INLINE void store(const Board& key, const Entry& entry) noexcept {
    Bucket& bucket = bucket_of(key);
    const Packed deepest = load(bucket.deepest);
    const std::uint64_t word = deepest.words()[0];
    const bool replace =
        entry.depth >= unpack(word).depth || GenerationField::get(word) != generation_;
    save(replace || holds(deepest, key) ? bucket.deepest : bucket.latest,
         shifted(key) | Packed{pack(entry)});
  }

 private:
  using ValueField = BitField<0, 16>;
  using DepthField = BitField<ValueField::end, 6>;
  using ColumnField = BitField<DepthField::end, 6>;
  using LowerField = BitField<ColumnField::end, 1>;
  using UpperField = BitField<LowerField::end, 1>;
  using GenerationField = BitField<UpperField::end, 2>;
  static constexpr int entry_bits = GenerationField::end;
  static_assert(Entry::max_depth == DepthField::max && max_width <= ColumnField::max);

  static constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
  using Packed = Bits<(G::bit_limit + entry_bits + 63) / 64 * 64>;
  using Words = InlineArray<std::uint64_t, Packed::word_count>;
  using Slot = std::atomic<std::uint64_t>[Packed::word_count];

  struct Bucket {
    Slot deepest;
    Slot latest;
  };

  [[nodiscard]] GRIDWIT_INLINE std::uint64_t pack(const Entry& entry) const noexcept {
    return ValueField::of(static_cast<std::uint16_t>(entry.value)) | DepthField::of(entry.depth) |
           ColumnField::of(entry.column) | LowerField::of(entry.lower_bound) |
           UpperField::of(entry.upper_bound) | GenerationField::of(generation_);
  }

  GRIDWIT_INLINE static Entry unpack(std::uint64_t word) noexcept {
    return {static_cast<std::int16_t>(ValueField::get(word)),
            static_cast<int>(DepthField::get(word)), static_cast<int>(ColumnField::get(word)),
            LowerField::get(word) != 0, UpperField::get(word) != 0};
  }

  GRIDWIT_INLINE static Packed shifted(const Board& key) noexcept {
    Words words{};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Board::word_count; ++i) {
      words[i] = key.words()[i];
    }
    return Packed{words} << entry_bits;
  }

  GRIDWIT_INLINE static bool holds(const Packed& packed, const Board& key) noexcept {
    return ((packed ^ shifted(key)) & ~Packed{BitField<0, entry_bits>::max}).none();
  }

  GRIDWIT_INLINE static Packed load(const Slot& slot) noexcept {
    Words words{};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Packed::word_count; ++i) {
      words[i] = slot[i].load(std::memory_order_relaxed) ^ words[0] * mixer;
    }
    return Packed{words};
  }

  GRIDWIT_INLINE static void save(Slot& slot, const Packed& packed) noexcept {
    const auto& words = packed.words();
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Packed::word_count; ++i) {
      const std::uint64_t word = i == 0 ? words[0] : words[i] ^ words[0] * mixer;
      slot[i].store(word, std::memory_order_relaxed);
    }
  }

  [[nodiscard]] GRIDWIT_INLINE Bucket& bucket_of(const Board& key) const noexcept {
    std::uint64_t hash = 0;
    GRIDWIT_UNROLL
    for (const std::uint64_t word : key.words()) {
      hash = (hash ^ (hash >> 32U) ^ word) * mixer;
    }
    return buckets_[static_cast<std::size_t>(multiply_wide(hash, buckets_.size()).high)];
  }

  ZeroedArray<Bucket> buckets_;
  std::uint64_t generation_ = 0;
};

}  // namespace gridwit::connect4::detail
