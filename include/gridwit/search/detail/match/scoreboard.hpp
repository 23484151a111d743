// Hands out the pairs of a match to its threads, and tallies what they bring back.
//
// Pairs are tallied in the order that they began, and one that ends early waits for those before
// it. So the result does not depend on the threads, and a test cannot favour short games.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <gridwit/detail/budget.hpp>
#include <gridwit/detail/parallel.hpp>
#include <gridwit/search/detail/match/referee.hpp>
#include <gridwit/search/match_options.hpp>
#include <map>
#include <optional>
#include <set>

namespace gridwit::search::detail {

/// Holds a spin lock while it lives. A match takes one twice a pair, so it is seldom contended.
class SpinGuard {
 public:
  explicit SpinGuard(std::atomic<bool>& locked) : locked_(&locked) {
    while (locked.exchange(true, std::memory_order_acquire)) {
#if GRIDWIT_THREADS
      std::this_thread::yield();
#endif
    }
  }
  SpinGuard(const SpinGuard&) = delete;
  SpinGuard& operator=(const SpinGuard&) = delete;
  ~SpinGuard() { locked_->store(false, std::memory_order_release); }

 private:
  std::atomic<bool>* locked_;
};

inline void refuse_unless_within(const char* name, int value, int low, int high) {
  if (value < low || value > high) {
    refuse(name, " must be from ", low, " to ", high, ", not ", value);
  }
}

class Scoreboard {
 public:
  explicit Scoreboard(const MatchOptions& options)
      : options_(checked(&options)),
        pairs_wanted_((options.games + 1) / 2),
        next_pair_(options.resume.games() / 2),
        pairs_allowed_(pairs_within_work()),
        budget_({.time = options.limits.time, .stop = options.limits.stop}, progress_under_lock(),
                static_cast<std::uint64_t>(2 * (std::max)(pairs_allowed_ - next_pair_, 0))),
        result_{.tally = options.resume} {
    judge();
  }

  /// Calls `take(number)` for the next pair, one thread at a time, unless there is none to play.
  template <std::invocable<int> Take>
  void hand_out(const Take& take) {
    const SpinGuard guard(locked_);
    if (next_pair_ < pairs_allowed_ && !budget_.stopped()) {
      take(next_pair_++);
    }
  }

  void hand_in(int number, const PlayedPair& pair) {
    std::uint64_t games_tallied = 0;
    {
      const SpinGuard guard(locked_);
      waiting_.emplace(number, pair);
      while (!result_.complete && waiting_.contains(pairs_tallied())) {
        tally(waiting_.extract(pairs_tallied()).mapped());
        games_tallied += 2;
      }
    }
    budget_.spend(games_tallied);
  }

  [[nodiscard]] Budget& budget() { return budget_; }
  /// Precondition: the threads have ended.
  [[nodiscard]] const MatchResult& result() const { return result_; }

 private:
  static const MatchOptions* checked(const MatchOptions* options) {
    constexpr int billion = 1'000'000'000;
    refuse_unless_within("games", options->games, 1, billion);
    refuse_unless_within("opening_plies", options->opening_plies, 0, 1000);
    refuse_unless_within("max_plies", options->max_plies, 1, billion);
    checked_thread_count(options->threads);
    return options;
  }

  [[nodiscard]] int pairs_within_work() const {
    const auto wanted = static_cast<std::uint64_t>(pairs_wanted_);
    const std::uint64_t affordable = options_->limits.work.value_or(2 * wanted) / 2;
    return static_cast<int>(
        (std::min)(wanted, static_cast<std::uint64_t>(next_pair_) + affordable));
  }

  [[nodiscard]] OnProgress progress_under_lock() {
    if (!options_->on_progress) {
      return {};
    }
    return [this](const Progress& progress) {
      const SpinGuard guard(locked_);
      options_->on_progress(progress);
    };
  }

  [[nodiscard]] int pairs_tallied() const { return result_.tally.games() / 2; }

  void tally(const PlayedPair& pair) {
    const auto [first_game, second_game] = pair.outcomes;
    result_.tally.add(first_game, second_game);
    result_.unfinished_games += pair.unfinished_games;
    result_.repeated_pairs += fingerprints_.insert(pair.fingerprint).second ? 0 : 1;
    judge();
    if (options_->on_pair) {
      options_->on_pair(first_game, second_game, result_.tally);
    }
  }

  void judge() {
    if (options_->test) {
      result_.verdict = result_.tally.verdict(*options_->test);
    }
    result_.complete = result_.verdict != Verdict::undecided || pairs_tallied() >= pairs_wanted_;
    if (result_.complete) {
      budget_.stop();
    }
  }

  const MatchOptions* options_;
  int pairs_wanted_;
  int next_pair_;
  int pairs_allowed_;
  Budget budget_;
  MatchResult result_;
  std::map<int, PlayedPair> waiting_;
  std::set<std::uint64_t> fingerprints_;
  std::atomic<bool> locked_ = false;
};

}  // namespace gridwit::search::detail
