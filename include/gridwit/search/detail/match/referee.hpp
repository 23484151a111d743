// Plays one pair of games between two players, and holds them to the rules.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>
#include <gridwit/detail/budget.hpp>
#include <gridwit/search/detail/match/openings.hpp>
#include <gridwit/search/match_options.hpp>
#include <gridwit/search/player.hpp>
#include <optional>
#include <utility>

namespace gridwit::search::detail {

/// The outcome for the mover, if bounds on the score settle it.
[[nodiscard]] constexpr std::optional<Outcome> outcome_within(std::int64_t lower,
                                                              std::int64_t upper) {
  if (lower > 0 || upper < 0) {
    return lower > 0 ? Outcome::win : Outcome::loss;
  }
  return lower == upper ? std::optional(Outcome::draw) : std::nullopt;
}

[[nodiscard]] constexpr Outcome reversed(Outcome outcome) {
  return static_cast<Outcome>(2 - static_cast<int>(outcome));
}

template <Game G>
struct Choice {
  MoveOf<G> move;
  std::optional<Outcome> proved{};
};

/// A player of any form, with its chance for the game in hand.
template <Game G, Player<G> P>
class Seat {
 public:
  explicit Seat(P player) : player_(std::move(player)) {}

  void new_game(std::uint64_t seed) {
    random_ = Random(seed);
    if constexpr (requires { player_.new_game(seed); }) {
      player_.new_game(seed);
    }
  }

  [[nodiscard]] Choice<G> choose(const G& game) {
    if constexpr (answers_a_game_and_a_random<P, G>) {
      return choice_of(player_(game, random_));
    } else {
      return choice_of(player_(game));
    }
  }

 private:
  template <move_or_reply<G> Answer>
  static Choice<G> choice_of(const Answer& answer) {
    if constexpr (std::convertible_to<Answer, MoveOf<G>>) {
      return {static_cast<MoveOf<G>>(answer)};
    } else if constexpr (requires { answer.bounds.lower <= answer.bounds.upper; }) {
      return {answer.move, outcome_within(answer.bounds.lower, answer.bounds.upper)};
    } else {
      return {answer.move};
    }
  }

  P player_;
  Random random_{0};
};

struct PlayedPair {
  /// For the first player, who has the move in the first game and not in the second.
  std::array<Outcome, 2> outcomes{};
  int unfinished_games = 0;
  /// A hash of the opening and all the moves.
  std::uint64_t fingerprint = 0;

  template <class Key>
  void add_to_fingerprint(const Key& key) {
    if constexpr (std::integral<Key>) {
      fingerprint = scramble(fingerprint + 1) ^ static_cast<std::uint64_t>(key);
    } else {
      for (const std::uint64_t word : key) {
        add_to_fingerprint(word);
      }
    }
  }
};

template <Game G, Player<G> One, Player<G> Other>
class Referee {
 public:
  Referee(One one, Other other, const MatchOptions& options, Budget& budget)
      : one_(std::move(one)), other_(std::move(other)), options_(&options), budget_(&budget) {}

  /// Nothing if the budget ran out first. Throws `InputError` at an illegal move.
  [[nodiscard]] std::optional<PlayedPair> play_pair(int number, const Opening<G>& opening) {
    Random seeds(~options_->seed, static_cast<std::uint64_t>(number));
    pair_ = {};
    pair_.add_to_fingerprint(opening.game.key());
    for (const int half : {0, 1}) {
      const bool one_starts = half == 0;
      const std::array seed{seeds(), seeds()};  // for the starter, and for the other
      one_.new_game(seed[one_starts ? 0 : 1]);
      other_.new_game(seed[one_starts ? 1 : 0]);
      const std::optional<Outcome> outcome = play_game(2 * number + half, opening, one_starts);
      if (!outcome) {
        return std::nullopt;
      }
      pair_.outcomes[static_cast<std::size_t>(half)] = *outcome;
    }
    return pair_;
  }

 private:
  /// The outcome for the first player.
  std::optional<Outcome> play_game(int number, const Opening<G>& opening, bool one_starts) {
    G game = opening.game;
    Path<G> path = opening.path;
    std::array<std::optional<Outcome>, 2> claims;  // each player's latest proof
    for (int ply = 0; budget_->spend(0); ++ply) {
      const bool ones_turn = (game.mover() == opening.game.mover()) == one_starts;
      const auto for_one = [&](Outcome movers) { return ones_turn ? movers : reversed(movers); };
      if (detail::is_over(game)) {
        return for_one(*outcome_within(game.score(), game.score()));
      }
      if (ply == options_->max_plies) {
        ++pair_.unfinished_games;
        return Outcome::draw;
      }
      const auto [move, proved] = ones_turn ? one_.choose(game) : other_.choose(game);
      const std::optional<int> index = detail::index_of(game.moves(), move);
      if (!index) {
        refuse("in game ", number + 1, ", the ", ones_turn ? "first" : "second",
               " player made an illegal move ", detail::place_after(path), ": ",
               detail::text_of_move(move).value_or("it is not among moves()"));
      }
      path.push_back({move, *index});
      pair_.add_to_fingerprint(*index);
      game.play(move);
      if (proved && options_->adjudicate) {
        claims[ones_turn ? 0 : 1] = for_one(*proved);
        if (claims[0] == claims[1]) {
          return claims[0];
        }
      }
    }
    return std::nullopt;
  }

  Seat<G, One> one_;
  Seat<G, Other> other_;
  const MatchOptions* options_;
  Budget* budget_;
  PlayedPair pair_;
};

}  // namespace gridwit::search::detail
