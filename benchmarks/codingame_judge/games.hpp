// Plays a bot over pipes, as CodinGame does, against a game's plain opponent.
#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <gridwit/core/limits.hpp>
#include <gridwit/core/random.hpp>
#include <gridwit/core/text.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/process.hpp"

namespace judge {

using gridwit::Seconds;

/// One game, from an opening that it draws at random. The players are 0 and 1, and an action is
/// the text that a bot answers with.
template <class R>
concept Referee = std::constructible_from<R, gridwit::Random&> &&
    requires(R referee, const R seen, gridwit::Random& random, const std::string& action) {
  { R::first_turn_limit } -> std::convertible_to<Seconds>;
  { R::turn_limit } -> std::convertible_to<Seconds>;
  { seen.mover() } -> std::same_as<int>;
  { seen.actions() } -> std::same_as<std::vector<std::string>>;  // None once the game is over.
  referee.play(action);
  { seen.lead_of(0) } -> std::same_as<int>;           // At the end, above zero for the winner.
  { seen.greeting(0) } -> std::same_as<std::string>;  // What that player reads once.
  { seen.turn_text(random) } -> std::same_as<std::string>;     // What the mover reads.
  { seen.plain_action(random) } -> std::same_as<std::string>;  // The plain opponent's answer.
};

/// How the bot has done.
struct Tally {
  int won = 0;
  int drawn = 0;
  int lost = 0;
  int turns = 0;
  int late_turns = 0;
  Seconds slowest_first_turn{};
  Seconds slowest_later_turn{};

  [[nodiscard]] int games() const { return won + drawn + lost; }
};

/// A bot's process, for one game. A late answer is counted and then played. No answer, or one that
/// is not legal, throws.
template <Referee R>
class Contestant {
 public:
  Contestant(const std::vector<std::string>& command, const std::string& greeting, Tally& tally)
      : process_(command), tally_(&tally) {
    process_.write(greeting, patience);
  }

  /// The time runs from before the turn's first line is written.
  std::string answer(const std::string& turn_text, const std::vector<std::string>& actions) {
    const auto start = std::chrono::steady_clock::now();
    process_.write(turn_text, patience);
    const auto line = process_.read_line(patience);
    count_turn(std::chrono::steady_clock::now() - start);
    if (!line) throw std::runtime_error("the bot ended without answering this turn:\n" + turn_text);
    std::string action(gridwit::trim(*line));
    if (std::ranges::find(actions, action) == actions.end()) {
      throw std::runtime_error("the bot's answer " + gridwit::quote(*line) +
                               " is not legal in this turn:\n" + turn_text);
    }
    return action;
  }

 private:
  static constexpr Seconds patience{10};

  void count_turn(Seconds time) {
    Seconds& slowest = is_first_turn_ ? tally_->slowest_first_turn : tally_->slowest_later_turn;
    slowest = std::max(slowest, time);
    ++tally_->turns;
    if (time > (is_first_turn_ ? R::first_turn_limit : R::turn_limit)) ++tally_->late_turns;
    is_first_turn_ = false;
  }

  cli::Process process_;
  Tally* tally_;
  bool is_first_turn_ = true;
};

/// Plays the next game of the tally. Games go in pairs, which share an opening and swap the sides.
template <Referee R>
void play_game(const std::vector<std::string>& command, std::uint64_t seed, Tally& tally) {
  const int side = tally.games() % 2;
  gridwit::Random random(seed, static_cast<std::uint64_t>(tally.games() / 2));
  R referee(random);
  Contestant<R> bot(command, referee.greeting(side), tally);
  for (auto actions = referee.actions(); !actions.empty(); actions = referee.actions()) {
    referee.play(referee.mover() == side ? bot.answer(referee.turn_text(random), actions)
                                         : referee.plain_action(random));
  }
  const int lead = referee.lead_of(side);
  ++(lead > 0 ? tally.won : lead < 0 ? tally.lost : tally.drawn);
}

}  // namespace judge
