// A second table, for a solver that builds a book. The solver's own table keeps a few proofs for
// each set of column heights. That suits one search, but a hundred thousand openings lead to the
// same middle games over and over, and evict them in between. This one keeps bounds on the scores
// of whole positions, mirror images together, and only those that were dear to prove.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridwit/connect4/book.hpp>
#include <gridwit/connect4/solver.hpp>
#include <gridwit/detail/zeroed_array.hpp>
#include <memory>
#include <optional>

namespace gridwit::connect4::detail {

template <Geometry G>
class Archive {
  using Board = typename G::Board;

 public:
  /// Throws `InputError` if the memory cannot be had.
  Archive(const G& geometry, std::size_t mebibytes)
      : geometry_(geometry),
        buckets_(std::clamp<std::size_t>(mebibytes, 1, SIZE_MAX >> 20U) *
                 ((std::size_t{1} << 20U) / sizeof(Bucket))) {}

  /// Who wins `goal`, if that is on record.
  [[nodiscard]] std::optional<Prover> find(const Goal<Board>& goal) const {
    const Bounds known = bounds_of(key_of(goal.mover, goal.occupied));
    if (known.lower >= goal.target) {
      return Prover::mover;
    }
    return known.upper < goal.target ? std::optional(Prover::opponent) : std::nullopt;
  }

  /// Whether a move is on record as reaching the target.
  [[nodiscard]] bool has_winning_move(const Goal<Board>& goal) const {
    std::array<Board, G::column_limit> keys;
    std::size_t count = 0;
    for (const int bit : playable(geometry_, goal.occupied)) {
      keys[count] = key_of(goal.mover ^ goal.occupied, goal.occupied | Board::single(bit));
      prefetch(&bucket_for(keys[count++]));
    }
    return std::any_of(keys.data(), keys.data() + count,
                       [&](const Board& key) { return -bounds_of(key).upper >= goal.target; });
  }

  /// A new position takes the place of the cheapest in its bucket.
  void store(const Goal<Board>& goal, Prover prover, std::uint64_t nodes) {
    const Board key = key_of(goal.mover, goal.occupied);
    Bucket& bucket = bucket_for(key);
    if (bucket.busy.exchange(true, std::memory_order_acquire)) {
      return;
    }
    std::size_t way = bucket.way_of(key);
    if (way == ways) {
      way = static_cast<std::size_t>(std::ranges::min_element(bucket.results, {}, &Result::work) -
                                     bucket.results.begin());
      bucket.keys[way] = key;
      bucket.results[way] = {};
    }
    Result& result = bucket.results[way];
    if (prover == Prover::mover) {
      result.lower = static_cast<std::int16_t>(goal.target);
    } else {
      result.upper = static_cast<std::int16_t>(goal.target - 1);
    }
    result.work = (std::max)(result.work, static_cast<std::uint8_t>(std::bit_width(nodes)));
    bucket.busy.store(false, std::memory_order_release);
  }

 private:
  static constexpr std::size_t ways = 4;

  struct Result {
    std::int16_t lower = -INT16_MAX;
    std::int16_t upper = INT16_MAX;
    std::uint8_t work = 0;  // the logarithm of the nodes that it took
  };

  // A thread that finds it busy goes on without it. No key is zero, so a new bucket is empty.
  struct alignas(64) Bucket {
    std::array<Board, ways> keys;
    std::array<Result, ways> results;
    std::atomic<bool> busy;

    [[nodiscard]] std::size_t way_of(const Board& key) const {
      return static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    }
  };

  [[nodiscard]] Board key_of(const Board& mover, const Board& occupied) const {
    const Board key = mover | (occupied + geometry_.bottom_row());
    const Board image = mirrored(geometry_, key);
    return key.words() < image.words() ? key : image;
  }

  [[nodiscard]] Bucket& bucket_for(const Board& key) const {
    return buckets_[static_cast<std::size_t>(multiply_wide(hash_of(key), buckets_.size()).high)];
  }

  [[nodiscard]] Bounds bounds_of(const Board& key) const {
    Result result;
    if (Bucket& bucket = bucket_for(key); !bucket.busy.exchange(true, std::memory_order_acquire)) {
      const std::size_t way = bucket.way_of(key);
      result = way < ways ? bucket.results[way] : result;
      bucket.busy.store(false, std::memory_order_release);
    }
    return {result.lower, result.upper};
  }

  G geometry_;
  ZeroedArray<Bucket> buckets_;
};

/// The solvers' friend, which puts an archive between a search and its children.
struct Archives {
  /// A size of zero takes the archive away.
  template <Geometry G>
  static void attach(BasicSolver<G>& solver, std::size_t mebibytes) {
    solver.shared_.archive = nullptr;
    if (mebibytes != 0) {
      const auto archive = std::make_shared<Archive<G>>(solver.shared_.geometry, mebibytes);
      solver.shared_.archive = [archive](Search<G>& search, const auto& goal, auto& proof) {
        return settle(*archive, search, goal, proof);
      };
    }
  }

  /// The same for an `AnySolver`.
  template <class AnySolver>
  static void attach(AnySolver& solver, std::size_t mebibytes) {
    solver.chosen_->attach_archive(mebibytes);
  }

  /// Throws `InputError` if `solver` plays another game. An `AnySolver` does so by itself.
  template <Geometry G>
  static void check_game(const BasicSolver<G>& solver, const G& geometry) {
    const auto actual = BookRules::of(solver.shared_.geometry);
    if (const auto error = mismatch("the solver", actual, BookRules::of(geometry))) {
      raise(*error);
    }
  }

 private:
  // Nearer the horizon than this, a search is cheaper than the cache miss of looking a position
  // up, or those of looking up its children.
  static constexpr int archived_horizon = 15;
  static constexpr int children_horizon = 20;
  static constexpr std::uint64_t least_nodes = 24;

  template <Geometry G>
  static std::optional<Prover> settle(Archive<G>& archive, Search<G>& search,
                                      const Goal<typename G::Board>& goal, Facts<G>& proof) {
    const int horizon = detail::horizon(goal);
    std::optional<Prover> prover = horizon >= archived_horizon ? archive.find(goal) : std::nullopt;
    if (!prover && horizon >= children_horizon && archive.has_winning_move(goal)) {
      prover = Prover::mover;
    }
    if (prover) {
      // The archive does not know which facts the proof needed, so it claims them all.
      proof = ~Facts<G>{};
      return prover;
    }
    const std::uint64_t start = search.meter_.spent();
    prover = search.search(goal, proof);
    const std::uint64_t nodes = search.meter_.spent() - start;
    if (prover && horizon >= archived_horizon && nodes >= least_nodes) {
      archive.store(goal, *prover, nodes);
    }
    return prover;
  }
};

}  // namespace gridwit::connect4::detail
