// The table of proofs. Positions with the same column heights share a bucket, and any entry there
// whose facts hold answers for them. An entry holds all its facts and the heights in full, so a hit
// is exact on every size of board.
//
//     table:   | thread 0's part | thread 1's | ... | the common part |
//     bucket:  | version | entry 0 | entry 1 | ... |   in whole cache lines
//     entry:   | header, 16 bits | the facts of proof.hpp, with a bit on top of each column |
//     header:  | prover, bit 0 | work, bits 1 to 3 | score, bits 4 to 15 |
//
// Most proofs are small, and soon used or never. Each thread keeps those in a part of its own,
// which fits its cache, needs no lock, and leaves the common part to the proofs that were dear.
//
// The version makes a sequence lock: it is odd during a write, and a reader that sees it change
// throws away what it read.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/solver/proof.hpp>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/detail/bit_field.hpp>
#include <gridwit/detail/zeroed_array.hpp>
#include <optional>

namespace gridwit::connect4::detail {

/// Who proved a score: the side to move in the position, or the other.
enum class Prover : std::uint8_t { mover, opponent };

/// Stands for the owner of the table's common part.
inline constexpr std::size_t everyone = SIZE_MAX;

/// Its top bits are the best mixed.
template <class Board>
std::uint64_t hash_of(const Board& occupied) {
  std::uint64_t hash = 0;
  GRIDWIT_UNROLL
  for (const std::uint64_t word : occupied.words()) {
    const Wide product = multiply_wide(hash ^ word, 0x9E3779B97F4A7C15);
    hash = product.high ^ product.low;
  }
  return hash;
}

template <Geometry G>
class ProofTable {
  using Board = typename G::Board;
  using Layout = FactLayout<G>;
  using Proof = Facts<G>;

 public:
  using Word = std::atomic<std::uint64_t>;
  using Bucket = Word*;

  /// A position as the table sees it, and the score asked of its mover.
  struct Probe {
    Board occupied;
    Proof unmet[2];  // for each `Prover`
    int target;
  };

  ProofTable(const G& geometry, std::size_t mebibytes, int threads = 1)
      : geometry_(geometry),
        words_(std::clamp<std::size_t>(mebibytes, 1, max_mebibytes) * words_a_mebibyte),
        threads_(static_cast<std::size_t>(threads)),
        own_size_((std::min)(words_.size() / 2 / threads_, words_a_mebibyte) / bucket_words),
        in_use_(own_size_ / 4) {}

  void clear() {
    words_.clear();
    use_all();
  }

  /// Each part starts out using only its front, which spares easy positions the page faults and
  /// cache misses of the rest. They spread out, and so forget, when one search outgrows that.
  /// These two calls need the table to themselves.
  void make_room_for(std::uint64_t nodes) {
    if (nodes > 6 * in_use_ * ways) {
      in_use_ = (std::min)(8 * in_use_, common_size());
    }
  }
  void use_all() { in_use_ = common_size(); }

  /// The bucket in the part of the thread `owner`, or else in the common part. Starts to load it.
  [[nodiscard]] Bucket bucket_for(const Board& occupied, std::size_t owner) const {
    const std::size_t part = (std::min)(owner, threads_);
    const Wide index = multiply_wide(hash_of(occupied),
                                     part == threads_ ? in_use_ : (std::min)(in_use_, own_size_));
    Bucket bucket = bucket_at(part * own_size_ + static_cast<std::size_t>(index.high));
    GRIDWIT_UNROLL
    for (std::size_t line = 0; line < bucket_words; line += words_a_line) {
      prefetch(bucket + line);
    }
    return bucket;
  }

  /// If an entry answers `probe`, gives its prover, and its facts in `proof`.
  GRIDWIT_INLINE std::optional<Prover> find(Bucket bucket, const Probe& probe, Proof& proof) const {
    const std::uint64_t version = load(bucket[0]);
    Proof heights = heights_of(probe);
    GRIDWIT_UNROLL
    for (std::size_t way = 0; way < ways; ++way) {
      typename Proof::Words words;
      GRIDWIT_UNROLL
      for (std::size_t i = 0; i < entry_words; ++i) {
        words[i] = load(entry_at(bucket, way)[i]);
      }
      const std::uint64_t side = ProverField::get(words[0]);
      // If the proof holds, the heights are all that it has in common with the unmet facts. The
      // score is a header's top field, so whole headers compare as their scores do.
      if (((Proof{words} & probe.unmet[side]) ^ heights).none() &&
          (words[0] & header_mask) >= header(probe, side) && load(bucket[0]) == (version & ~1ULL)) {
        proof = Proof{words} ^ heights;
        return static_cast<Prover>(side);
      }
    }
    return std::nullopt;
  }

  /// Records that `prover` settles `probe`, by a `proof` that took `nodes` to find. A proof may
  /// overstate what it needs; this first drops the facts that did not even hold.
  GRIDWIT_INLINE void store(Bucket bucket, const Probe& probe, Prover prover, Proof& proof,
                            std::uint64_t nodes) {
    const auto side = static_cast<std::size_t>(prover);
    proof &= ~(probe.unmet[side] | Proof{header_mask});

    // The lock costs a tenth of a search, so it is taken only where others may write.
    const bool contested = threads_ > 1 && bucket >= bucket_at(threads_ * own_size_);
    std::uint64_t version = load(bucket[0]) & ~1ULL;
    if (contested && !bucket[0].compare_exchange_strong(version, version + 1)) {
      return;  // another thread is writing here
    }
    const std::uint64_t work = work_of(nodes);
    Word* entry = victim(bucket, version / 2, work);
    Proof whole = proof | heights_of(probe) | Proof{header(probe, side) | WorkField::of(work)};
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < entry_words; ++i) {
      save(entry[i], whole.words()[i]);
    }
    save(bucket[0], version + 2);
  }

 private:
  static constexpr std::size_t words_a_line = 8;
  static constexpr std::size_t words_a_mebibyte = std::size_t{1} << 17U;
  static constexpr std::size_t max_mebibytes = SIZE_MAX / words_a_mebibyte;
  static constexpr std::size_t entry_words = Layout::word_count;
  // A bucket has the cache lines for five entries, and as many more as fit in them.
  static constexpr std::size_t bucket_words = (5 * entry_words / words_a_line + 1) * words_a_line;
  static constexpr std::size_t ways = (bucket_words - 1) / entry_words;

  using ProverField = BitField<0, 1>;
  using WorkField = BitField<ProverField::end, 3>;
  using ScoreField = BitField<WorkField::end, 12>;
  static_assert(ScoreField::end == header_bits);
  static constexpr std::uint64_t header_mask = BitField<0, header_bits>::max;
  static constexpr int score_bias = 2048;

  // All but the work. The score is the one that the prover, `side`, must reach to settle `probe`.
  static std::uint64_t header(const Probe& probe, std::uint64_t side) {
    return ScoreField::of(score_bias + (side == 0 ? probe.target : 1 - probe.target)) |
           ProverField::of(side);
  }

  // About the logarithm to base 8.
  static std::uint64_t work_of(std::uint64_t nodes) {
    return (std::min)((static_cast<std::uint64_t>(std::bit_width(nodes)) + 1) / 3, WorkField::max);
  }

  // The cell on top of each stack. It is nobody's disc, so it survives the AND with unmet facts;
  // and as no disc lies above it, nothing else can pass for it.
  [[nodiscard]] GRIDWIT_INLINE Proof heights_of(const Probe& probe) const {
    return Proof{Layout::of(geometry_, probe.occupied + geometry_.bottom_row())};
  }

  // Second-chance replacement, as in the clock algorithm for pages. Entries are replaced in turn,
  // but one that took more work than the newcomer is spared, and the next goes in its place. Each
  // reprieve takes one from its work: against newcomers of work 1, an entry of 3 is spared twice.
  [[nodiscard]] Word* victim(Bucket bucket, std::uint64_t turn, std::uint64_t work) const {
    Word* next = entry_at(bucket, static_cast<std::size_t>(turn % ways));
    const std::uint64_t first = load(next[0]);
    const std::uint64_t spared = WorkField::get(first) > work ? 1 : 0;
    save(next[0], first - WorkField::of(spared));
    return entry_at(bucket, static_cast<std::size_t>((turn + spared) % ways));
  }

  [[nodiscard]] std::size_t common_size() const {
    return words_.size() / bucket_words - threads_ * own_size_;
  }
  [[nodiscard]] Bucket bucket_at(std::size_t index) const { return &words_[index * bucket_words]; }
  static Word* entry_at(Bucket bucket, std::size_t way) { return bucket + 1 + way * entry_words; }

  static std::uint64_t load(const Word& word) { return word.load(std::memory_order_acquire); }
  static void save(Word& word, std::uint64_t value) {
    word.store(value, std::memory_order_release);
  }

  G geometry_;
  ZeroedArray<Word> words_;
  std::size_t threads_;
  std::size_t own_size_;  // in buckets
  std::size_t in_use_;    // the most buckets of any part
};

}  // namespace gridwit::connect4::detail
