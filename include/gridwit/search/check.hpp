// Tests a `Game` by playing it at random. A compiler can see that the members are there, but not
// that they keep their word, and a search that they mislead gives wrong answers in silence.
#pragma once

#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/search/detail/check/checker.hpp>
#include <gridwit/search/game.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace gridwit::search {

struct CheckOptions {
  /// At least 1.
  int games = 1000;
  std::uint64_t seed = 1;
  /// A longer game is cut short if it declares `repeats`, and is a fault if not. At least 1.
  int max_plies = 1000;
  /// `Limits::work` counts games.
  Limits limits{};
  OnProgress on_progress{};
};

template <Game G>
struct Fault {
  /// Such as "no move is listed twice".
  std::string rule;
  /// Where it is broken and how, such as "after 4 0: moves() repeats 8".
  std::string evidence;
  /// From the start to that position.
  std::vector<MoveOf<G>> moves;
};

template <Game G>
struct CheckResult {
  /// The first that was found.
  std::optional<Fault<G>> fault{};
  /// The games that were played out with no fault.
  int games = 0;
  std::uint64_t positions = 0;
  /// False if a limit ended the check before its last game or a fault.
  bool complete = false;
};

/// Plays random games from `start`, until one breaks a rule. Throws `InputError` if the game is
/// over or an option is out of range. A position with n moves takes O(n^2).
template <Game G>
[[nodiscard]] CheckResult<G> check(const G& start, const CheckOptions& options = {}) {
  if (options.games < 1 || options.max_plies < 1) {
    detail::refuse("a check needs games and max_plies of at least 1");
  }
  detail::Budget budget(options.limits, options.on_progress, options.games);
  detail::Checker<G> checker(options.max_plies, budget);
  CheckResult<G> result;
  detail::Finding found;
  while (!found && result.games < options.games) {
    found =
        checker.play_game(start, Random(options.seed, static_cast<std::uint64_t>(result.games)));
    if (budget.stopped()) {
      break;
    }
    if (!found) {
      // Only now, because a game that is wrongly over deserves to hear which rule it breaks.
      detail::refuse_if_over(start);
      ++result.games;
      budget.spend(1);
    }
  }
  if (!found && result.games == options.games) {
    found = checker.check_both_have_moved();
  }
  result.positions = checker.positions();
  result.complete = found || result.games == options.games;
  if (found) {
    result.fault = {
        std::string(found->rule), detail::place_after(checker.path()) + ": " + found->evidence, {}};
    for (const auto& step : checker.path()) {
      result.fault->moves.push_back(step.move);
    }
  }
  return result;
}

template <Game G>
[[nodiscard]] std::string to_string(const CheckResult<G>& result) {
  if (result.fault) {
    return "the rule that " + result.fault->rule + " is broken " + result.fault->evidence;
  }
  return "no fault in " + std::to_string(result.games) + " games and " +
         std::to_string(result.positions) + " positions" +
         (result.complete ? "" : ", when a limit ended the check");
}

template <Game G>
std::ostream& operator<<(std::ostream& out, const CheckResult<G>& result) {
  return out << search::to_string(result);
}

}  // namespace gridwit::search
