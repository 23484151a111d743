// Games between two players, in pairs that share an opening and swap the colours.
#pragma once

#include <array>
#include <gridwit/connect4/notation.hpp>
#include <gridwit/core/random.hpp>
#include <optional>
#include <stop_token>
#include <vector>

#include "elo.hpp"
#include "player.hpp"

namespace arena {

/// CodeAbbey starts with one disc of each side, either on top of the other: 90 ways on 9x8.
[[nodiscard]] inline std::vector<Game> codeabbey_openings() {
  std::vector<Game> openings;
  for (int first = 0; first < Shape::width(); ++first) {
    for (int second = 0; second < Shape::width(); ++second) {
      const Game game = Game{}.after({first}).after({second});
      openings.push_back(game);
      if (first == second) {
        openings.emplace_back(game.opponent(), game.occupied());
      }
    }
  }
  return openings;
}

struct Openings {
  std::uint64_t seed = 1;
  /// Keeps two players who use neither chance nor a clock from repeating their games. At most 4,
  /// which cannot end a game.
  int random_moves = 0;

  /// CodeAbbey's in a scattered order, over and over.
  [[nodiscard]] Game operator[](int pair) const {
    constexpr std::size_t stride = 37;  // shares no factor with their number
    const std::vector<Game> openings = codeabbey_openings();
    const auto index = static_cast<std::size_t>(pair);
    Game game = openings[(seed + index * stride) % openings.size()];
    gridwit::Random random(seed, index);
    for (int move = 0; move < random_moves; ++move) {
      game.play({random.below(Shape::width())});
    }
    return game;
  }
};

/// The outcome for the side to move, if the reply proves it.
[[nodiscard]] inline std::optional<Outcome> proved_outcome(const Reply& reply) {
  if (reply.bounds.lower > 0 || reply.bounds.upper < 0) {
    return reply.bounds.lower > 0 ? Outcome::win : Outcome::loss;
  }
  return reply.bounds.exact() ? std::optional(Outcome::draw) : std::nullopt;
}

[[nodiscard]] constexpr Outcome reversed(Outcome outcome) {
  return static_cast<Outcome>(2 - static_cast<int>(outcome));
}

/// Throws `InputError` if the move is illegal.
inline void play_checked(Game& game, Column column) {
  if (!game.can_play(column)) {
    throw InputError("column " + std::to_string(column.index) + " cannot be played in " +
                     to_state(game));
  }
  game.play(column);
}

/// The outcome for `first`, who is to move; nothing if stopped. The game ends early once both sides
/// have proved the same outcome.
[[nodiscard]] inline std::optional<Outcome> play_game(Game game, Player& first, Player& second,
                                                      const std::stop_token& stop) {
  std::array<std::optional<Outcome>, 2> claims;  // each side's latest, for `first`
  for (bool first_to_move = true; !stop.stop_requested(); first_to_move = !first_to_move) {
    const auto for_first = [&](Outcome mine) { return first_to_move ? mine : reversed(mine); };
    if (game.is_over()) {
      return for_first(game.is_lost() ? Outcome::loss : Outcome::draw);
    }
    const Reply reply = (first_to_move ? first : second).choose(game);
    play_checked(game, reply.column);
    if (const std::optional<Outcome> proved = proved_outcome(reply)) {
      claims[first_to_move ? 0 : 1] = for_first(*proved);
      if (claims[0] == claims[1]) {
        return claims[0];
      }
    }
  }
  return std::nullopt;
}

/// The outcomes for `one`, moving first and then second.
[[nodiscard]] inline std::optional<std::array<Outcome, 2>> play_pair(
    int pair, const Openings& openings, Player& one, Player& other,
    const std::stop_token& stop = {}) {
  gridwit::Random random(~openings.seed, static_cast<std::uint64_t>(pair));
  const auto play = [&](Player& first, Player& second) {
    first.begin_game(random());
    second.begin_game(random());
    return play_game(openings[pair], first, second, stop);
  };
  const auto moving_first = play(one, other);
  const auto moving_second = play(other, one);
  if (!moving_first || !moving_second) {
    return std::nullopt;
  }
  return std::array{*moving_first, reversed(*moving_second)};
}

}  // namespace arena
