// The table of proofs, shared by all threads. Positions with the same column heights share a
// bucket, and any entry there whose facts hold answers for them. An entry holds all its facts and
// the heights in full, so a hit is exact on every size of board.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/detail/solver/proof.hpp>
#include <gridwit/core/detail/wide.hpp>
#include <gridwit/detail/zeroed_array.hpp>
#include <optional>

namespace gridwit::connect4::detail {

/// Who proved a score: the side to move in the position, or the other.
enum class Prover : std::uint8_t { mover, opponent };

/// A thread that has the table to itself skips the lock, which costs a tenth of a search.
enum class Writers { one, many };

template <Geometry G>
class ProofTable {
  using Board = typename G::Board;
  using Layout = FactLayout<G>;
  using Facts = typename Layout::Facts;

 public:
  /// The words of one bucket: a version, and then its entries. The version is odd during a write,
  /// and a reader that sees it change throws away what it read.
  using Bucket = std::uint64_t*;

  /// A position as the table sees it, and the score asked of its mover.
  struct Query {
    Board occupied;
    std::array<Facts, 2> unmet;  // for each `Prover`
    int target;
  };

  ProofTable(const G& geometry, std::size_t mebibytes)
      : geometry_(geometry),
        words_(std::clamp<std::size_t>(mebibytes, 1, max_mebibytes) * words_a_mebibyte),
        bucket_count_(std::min(words_.size(), first_words) / bucket_words()) {}

  void clear() noexcept {
    words_.clear();
    use_all();
  }

  /// The table starts out using only its front, which spares easy positions the page faults and
  /// cache misses of the rest. It spreads out, and so forgets, when one solve outgrows that.
  /// These three calls need the table to themselves.
  void count_nodes(std::uint64_t nodes) noexcept {
    if ((nodes_this_solve_ += nodes) > bucket_count_ * ways) {
      bucket_count_ = std::min(8 * bucket_count_, words_.size() / bucket_words());
    }
  }
  void end_solve() noexcept { nodes_this_solve_ = 0; }
  void use_all() noexcept { bucket_count_ = words_.size() / bucket_words(); }

  /// Also starts to load the bucket.
  [[nodiscard]] GRIDWIT_INLINE Bucket bucket_for(const Board& occupied) const noexcept {
    std::uint64_t hash = 0;
    GRIDWIT_UNROLL
    for (const std::uint64_t word : occupied.words()) {
      const Wide product = multiply_wide(hash ^ word, 0x9E3779B97F4A7C15);
      hash = (product.high ^ product.low) * 0xD6E8FEB86659FD93;
    }
    Bucket bucket = &words_[multiply_wide(hash, bucket_count_).high * bucket_words()];
    for (std::size_t line = 0; line < bucket_words(); line += words_a_line) {
      prefetch(bucket + line);
    }
    return bucket;
  }

  /// Changes whenever the bucket does.
  [[nodiscard]] GRIDWIT_INLINE static std::uint64_t version_of(Bucket bucket) noexcept {
    return load(bucket[0]);
  }

  /// If an entry answers `query`, gives its prover, and its facts in `proof`.
  std::optional<Prover> find(Bucket bucket, const Query& query, Facts& proof) const noexcept {
    const std::uint64_t version = version_of(bucket);
    const Facts heights = heights_of(query.occupied);
    const std::array needed{header(Prover::mover, query.target, 0),
                            header(Prover::opponent, 1 - query.target, 0)};
    unsigned hits = 0;
    GRIDWIT_UNROLL
    for (std::size_t way = 0; way < ways; ++way) {
      Bucket entry = entry_at(bucket, way);
      const std::uint64_t first = load(entry[0]);
      const Facts& unmet = query.unmet[first & 1U];
      std::uint64_t misfit = (first & unmet[0]) ^ heights[0];
      GRIDWIT_UNROLL
      for (std::size_t i = 1; i < Layout::word_limit; ++i) {
        if (i < entry_words()) {
          misfit |= (load(entry[i]) & unmet[i]) ^ heights[i];
        }
      }
      misfit |= static_cast<std::uint64_t>((first & header_mask) < needed[first & 1U]);
      hits |= static_cast<unsigned>(misfit == 0) << way;
    }
    if (hits == 0) {
      return std::nullopt;
    }
    Bucket entry = entry_at(bucket, static_cast<std::size_t>(std::countr_zero(hits)));
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Layout::word_limit; ++i) {
      if (i < entry_words()) {
        proof[i] = load(entry[i]) ^ heights[i];
      }
    }
    if (version % 2 != 0 || version_of(bucket) != version) {
      return std::nullopt;
    }
    return static_cast<Prover>(proof[0] & 1U);
  }

  /// Records that `prover` settles `query`, by a `proof` that took `nodes` to find. A proof may
  /// overstate what it needs; this first drops the facts that did not even hold.
  void store(Bucket bucket, const Query& query, Prover prover, Facts& proof, std::uint64_t nodes,
             Writers writers) noexcept {
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Layout::word_limit; ++i) {
      proof[i] &= ~query.unmet[static_cast<std::size_t>(prover)][i];
    }
    proof[0] &= ~header_mask;

    std::uint64_t version = version_of(bucket) & ~std::uint64_t{1};
    if (writers == Writers::many &&
        !std::atomic_ref(bucket[0]).compare_exchange_strong(version, version + 1)) {
      return;  // another thread is writing here
    }
    const auto work = std::min<std::uint64_t>((std::bit_width(nodes) + 1U) / 3, max_work);
    Bucket entry = victim(bucket, version / 2, work);
    Facts words = heights_of(query.occupied);
    words[0] |= header(prover, prover == Prover::mover ? query.target : 1 - query.target, work);
    GRIDWIT_UNROLL
    for (std::size_t i = 0; i < Layout::word_limit; ++i) {
      if (i < entry_words()) {
        save(entry[i], words[i] | proof[i]);
      }
    }
    save(bucket[0], version + 2);
  }

 private:
  static constexpr std::size_t words_a_line = 8;
  static constexpr std::size_t words_a_mebibyte = std::size_t{1} << 17U;
  static constexpr std::size_t first_words = 2 * words_a_mebibyte;
  static constexpr std::size_t max_mebibytes = SIZE_MAX / words_a_mebibyte;
  static constexpr std::size_t ways = 5;
  static constexpr std::uint64_t max_work = 7;
  static constexpr std::uint64_t header_mask = (1U << header_bits) - 1;

  // From the lowest bit: the prover, three bits of work on a log scale, and the prover's score.
  GRIDWIT_INLINE static std::uint64_t header(Prover prover, int score,
                                             std::uint64_t work) noexcept {
    return static_cast<std::uint64_t>(score + 2048) << 4U | work << 1U |
           static_cast<std::uint64_t>(prover);
  }

  // The cell on top of each stack. It is nobody's disc, so it survives the AND with unmet facts;
  // and as no disc lies above it, nothing else can pass for it.
  [[nodiscard]] GRIDWIT_INLINE Facts heights_of(const Board& occupied) const noexcept {
    return Layout::of_discs(geometry_, occupied + geometry_.bottom_row());
  }

  // Entries are replaced in turn, but one that cost more than the newcomer is passed over, at the
  // price of a step of its work, and the next goes in its place.
  [[nodiscard]] GRIDWIT_INLINE Bucket victim(Bucket bucket, std::uint64_t turn,
                                             std::uint64_t work) const noexcept {
    Bucket entry = entry_at(bucket, turn % ways);
    if (const std::uint64_t first = load(entry[0]); ((first >> 1U) & max_work) > work) {
      save(entry[0], first - 2);
      return entry_at(bucket, (turn + 1) % ways);
    }
    return entry;
  }

  [[nodiscard]] GRIDWIT_INLINE std::size_t entry_words() const noexcept {
    return Layout::word_count(geometry_);
  }
  [[nodiscard]] GRIDWIT_INLINE std::size_t bucket_words() const noexcept {
    return (ways * entry_words() / words_a_line + 1) * words_a_line;
  }
  [[nodiscard]] GRIDWIT_INLINE Bucket entry_at(Bucket bucket, std::size_t way) const noexcept {
    return bucket + 1 + way * entry_words();
  }

  GRIDWIT_INLINE static std::uint64_t load(std::uint64_t& word) noexcept {
    return std::atomic_ref(word).load(std::memory_order_acquire);
  }
  GRIDWIT_INLINE static void save(std::uint64_t& word, std::uint64_t value) noexcept {
    std::atomic_ref(word).store(value, std::memory_order_release);
  }

  [[no_unique_address]] G geometry_;
  ZeroedArray<std::uint64_t> words_;
  std::size_t bucket_count_;
  std::uint64_t nodes_this_solve_ = 0;
};

}  // namespace gridwit::connect4::detail
