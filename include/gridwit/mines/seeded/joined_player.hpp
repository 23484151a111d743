// A player for a field whose seed may be anywhere in the generator's period. It plays by frontier
// probabilities until the clues make a search for the seed worthwhile, and then finishes from the
// seeds that fit.
//
// Each safe cell makes the search quicker, and each guess may cost a life. So it waits for a quick
// search while it has lives to spare, and accepts a slower one as they run out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/player.hpp>
#include <gridwit/mines/seeded/candidates.hpp>
#include <gridwit/mines/seeded/fields.hpp>
#include <gridwit/mines/seeded/hybrid_player.hpp>
#include <gridwit/mines/seeded/search.hpp>
#include <gridwit/mines/view.hpp>
#include <vector>

namespace gridwit::mines {

struct JoinedOptions {
  PlayerOptions player{};
  lcg::SeedRange seeds = all_seeds;
  /// The longest search that it starts, as `search_time` reckons it for one thread.
  Seconds max_search_time{3};
  int threads = 1;
};

/// Without limits, its moves do not depend on the machine's speed or on the threads.
class JoinedPlayer {
 public:
  /// Throws an `InputError` for a bad number of threads.
  explicit JoinedPlayer(const SeededFields& fields, const JoinedOptions& options = {})
      : fields_(fields),
        options_(options),
        player_(View(fields.size(), fields.mines()), options.player) {
    gridwit::detail::checked_thread_count(options.threads);
  }

  /// A hidden cell to open. The time and the stop token of `limits` bound the search too.
  /// Throws an `InputError` if no field at all fits what was seen.
  [[nodiscard]] Move choose(const Limits& limits = {}) {
    const gridwit::detail::Budget budget({.time = limits.time, .stop = limits.stop});
    const Move move = player_.choose(limits);
    if (searched_ || move.risk == 0 || !search_is_worthwhile()) {
      return move;
    }
    search(budget.rest());
    return player_.candidates() != nullptr ? player_.choose() : move;
  }

  /// Takes in what an opened cell showed. Throws as `choose` does, or if the cell is off the board.
  void saw(Cell cell, Tile tile) { player_.saw(cell, tile); }

  /// The seeds that still fit. Null before the search, and if none does: it then plays on by
  /// frontier probabilities.
  [[nodiscard]] const Candidates* candidates() const noexcept { return player_.candidates(); }

 private:
  static constexpr std::size_t max_candidates = 100'000;
  /// A search of this share of `max_search_time` is made at once.
  static constexpr double quick_share = 0.04;
  /// Telling the last candidates apart seldom takes more lives than this.
  static constexpr int lives_to_keep = 2;

  [[nodiscard]] bool search_is_worthwhile() const {
    const double share = player_.lives() > lives_to_keep ? quick_share : 1;
    return search_time(fields_, player_.view(), options_.seeds) <= options_.max_search_time * share;
  }

  /// A search that finds too many seeds, or meets a limit, is tried again at the next guess.
  void search(const Limits& limits) {
    const FoundSeeds found = find_seeds(
        fields_, player_.view(),
        {.seeds = options_.seeds,
         .max_solutions = (std::min)(max_candidates, Candidates::max_count(fields_.size())),
         .threads = options_.threads,
         .limits = limits});
    searched_ = found.complete();
    if (searched_) {
      std::vector<lcg::Seed> seeds(found.solutions.size());
      std::ranges::transform(found.solutions, seeds.begin(),
                             [](const lcg::Solution& solution) { return solution.seed.value(); });
      player_.trust(Candidates(fields_, seeds));
    }
  }

  SeededFields fields_;
  JoinedOptions options_;
  HybridPlayer player_;
  bool searched_ = false;
};

}  // namespace gridwit::mines
