// What a match is asked to do, and what it answers.
#pragma once

#include <cstdint>
#include <functional>
#include <gridwit/core/limits.hpp>
#include <gridwit/search/elo.hpp>
#include <optional>

namespace gridwit::search {

struct MatchOptions {
  /// At most this many, rounded up to whole pairs: from 1 to 1,000,000,000.
  int games = 400;
  /// Ends the match as soon as it is decided.
  std::optional<SequentialTest> test{};
  /// The least length of a random opening, up to 1,000. Openings that are given get no more moves.
  int opening_plies = 4;
  /// Of the openings, and of the players' chance.
  std::uint64_t seed = 1;
  /// Pairs that are played at once. Each thread has copies of the players.
  int threads = 1;
  /// A game that is not over so many moves after its opening is a draw.
  int max_plies = 1000;
  /// Whether a game ends once the replies of both players have proved the same outcome.
  bool adjudicate = true;
  /// The pairs of an earlier run, to go on from. They count towards `games`.
  Tally resume{};
  /// Of the whole match, and heeded between moves. `Limits::work` counts games.
  Limits limits{};
  OnProgress on_progress{};
  /// Hears the first player's outcomes in each pair, in order, and the tally with them added. It
  /// never runs at the same time as itself or `on_progress`.
  std::function<void(Outcome, Outcome, const Tally&)> on_pair{};
};

struct MatchResult {
  /// For the first player.
  Tally tally{};
  /// Of the test, if there is one.
  Verdict verdict = Verdict::undecided;
  /// False if a limit ended the match before its last game or its verdict.
  bool complete = false;
  /// The games of this run that were drawn at `max_plies`.
  int unfinished_games = 0;
  /// The pairs of this run that went move for move like an earlier one. Between players who use no
  /// chance they are no new evidence, and make the interval and the verdict too sure.
  int repeated_pairs = 0;
};

}  // namespace gridwit::search
