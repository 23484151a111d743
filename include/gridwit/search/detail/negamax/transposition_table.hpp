// The transposition table. A record holds its whole key, so a hit is never another key's. A bucket
// has two: one for the deepest search, and one that is always replaced. A record's first word is
//
//     bits:  | 0-23  | 24-30 | 31          | 32          | 33-34      | 35-46 | 47-63       |
//            | value | depth | lower_bound | upper_bound | generation | slot  | top of key  |
//
// and the key's words follow. The top one goes into the first word if it is short enough, which
// lets the 81 bits of a 9x8 connect-four board make a record of two words.
//
// Threads share it by Hyatt and Mann's lockless hashing: the first word of a record is mixed into
// the others, so a record that two threads wrote at once matches no key.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/detail/bit_field.hpp>
#include <gridwit/detail/inline_array.hpp>
#include <gridwit/detail/zeroed_array.hpp>
#include <gridwit/search/detail/negamax/value.hpp>

namespace gridwit::detail::negamax {

/// What an earlier search found out about a position.
struct Entry {
  int value = 0;
  int depth = 0;
  int slot = 0;              ///< Of the best move.
  bool lower_bound = false;  ///< The true value is no less than `value`.
  bool upper_bound = false;  ///< It is no more. An exact value is both bounds.

  [[nodiscard]] constexpr bool found() const { return lower_bound || upper_bound; }
};

/// The least significant word first.
template <int KeyBits>
using Key = InlineArray<std::uint64_t, (KeyBits + 63) / 64>;

/// Returns a size that an option gave in MiB, in bytes, or throws.
inline std::size_t checked_table_bytes(std::size_t mib) {
  constexpr std::size_t max_mib = (std::min)(std::size_t{1} << 24U, SIZE_MAX >> 21U);
  if (mib < 1 || mib > max_mib) {
    refuse("the table must have from 1 to ", max_mib, " MiB, not ", mib);
  }
  return mib << 20U;
}

template <int KeyBits>
class TranspositionTable {
 public:
  /// Touches every page now, so that no search has to wait for one.
  explicit TranspositionTable(std::size_t bytes) : buckets_(bytes / sizeof(Bucket)) { clear(); }

  void clear() noexcept { buckets_.clear(); }

  /// Lets new entries push out the deep ones of earlier searches.
  void begin_search() { generation_ = (generation_ + 1) & GenerationField::max; }

  GRIDWIT_INLINE void prefetch(const Key<KeyBits>& key) const { detail::prefetch(&bucket_of(key)); }

  [[nodiscard]] GRIDWIT_INLINE Entry find(const Key<KeyBits>& key) const {
    const Bucket& bucket = bucket_of(key);
    for (const Record* record : {&bucket.deepest, &bucket.latest}) {
      if (const std::uint64_t head = load((*record)[0]); holds(*record, head, key)) {
        return {static_cast<int>(ValueField::get(head)) - infinity,
                static_cast<int>(DepthField::get(head)), static_cast<int>(SlotField::get(head)),
                LowerField::get(head) != 0, UpperField::get(head) != 0};
      }
    }
    return {};
  }

  GRIDWIT_INLINE void store(const Key<KeyBits>& key, const Entry& entry) {
    Bucket& bucket = bucket_of(key);
    const std::uint64_t old = load(bucket.deepest[0]);
    const bool replace = entry.depth >= static_cast<int>(DepthField::get(old)) ||
                         GenerationField::get(old) != generation_ ||
                         holds(bucket.deepest, old, key);
    Record& record = replace ? bucket.deepest : bucket.latest;
    const std::uint64_t head =
        ValueField::of(entry.value + infinity) | DepthField::of(entry.depth) |
        LowerField::of(entry.lower_bound) | UpperField::of(entry.upper_bound) |
        GenerationField::of(generation_) | SlotField::of(entry.slot) | TopField::of(top_of(key));
    record[0].store(head, std::memory_order_relaxed);
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < tail_words; ++i) {
      record[i + 1].store(key[i] ^ head * mixer, std::memory_order_relaxed);
    }
  }

 private:
  using ValueField = BitField<0, 24>;
  using DepthField = BitField<ValueField::end, 7>;
  using LowerField = BitField<DepthField::end, 1>;
  using UpperField = BitField<LowerField::end, 1>;
  using GenerationField = BitField<UpperField::end, 2>;
  using SlotField = BitField<GenerationField::end, 12>;
  using TopField = BitField<SlotField::end, 17>;

  static constexpr std::size_t tail_words = (KeyBits + SlotField::end - 1) / 64;
  static constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;

  using Word = std::atomic<std::uint64_t>;
  using Record = Word[1 + tail_words];

  // A bucket that fits a cache line never straddles two.
  static constexpr std::size_t alignment = tail_words < 2 ? 2 * sizeof(Record) : 64;
  struct alignas(alignment) Bucket {
    Record deepest;
    Record latest;
  };

  GRIDWIT_INLINE static std::uint64_t load(const Word& word) {
    return word.load(std::memory_order_relaxed);
  }

  GRIDWIT_INLINE static std::uint64_t top_of(const Key<KeyBits>& key) {
    return tail_words * 64 < KeyBits ? key[(KeyBits - 1) / 64] : 0;
  }

  GRIDWIT_INLINE static bool holds(const Record& record, std::uint64_t head,
                                   const Key<KeyBits>& key) {
    std::uint64_t difference = TopField::get(head) ^ top_of(key);
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < tail_words; ++i) {
      difference |= load(record[i + 1]) ^ head * mixer ^ key[i];
    }
    return difference == 0;
  }

  [[nodiscard]] GRIDWIT_INLINE Bucket& bucket_of(const Key<KeyBits>& key) const {
    std::uint64_t hash = 0;
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i * 64 < KeyBits; ++i) {
      hash = (hash ^ (hash >> 32U) ^ key[i]) * mixer;
    }
    return buckets_[static_cast<std::size_t>(multiply_wide(hash, buckets_.size()).high)];
  }

  ZeroedArray<Bucket> buckets_;
  std::uint64_t generation_ = 0;
};

}  // namespace gridwit::detail::negamax
