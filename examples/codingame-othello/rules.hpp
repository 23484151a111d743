// Othello as a `search::Game`.
#pragma once

#include <array>
#include <cstdint>
#include <gridwit/search/game.hpp>

#include "discs.hpp"

namespace othello {

/// The centre is filled from the start, so one of its cells is free to stand for a pass.
inline constexpr Cell pass{3, 3};

class Game {
 public:
  static constexpr int max_moves = 60;
  static constexpr int max_score = 64;

  constexpr Game() : Game({{3, 4}, {4, 3}}, {{3, 3}, {4, 4}}) {}

  /// `own` is to move. Precondition: the two share no cell, and fill the four in the centre.
  constexpr Game(Board own, Board theirs) : own_(own), theirs_(theirs) { find_moves(); }

  [[nodiscard]] constexpr Board moves() const { return moves_; }

  constexpr void play(Cell move) {
    Board placed = own_;
    if (move != pass) {
      placed = (own_ | flips(own_, theirs_, move)).set(move);
    }
    own_ = theirs_ & ~placed;
    theirs_ = placed;
    mover_ ^= 1;
    find_moves();
  }

  [[nodiscard]] constexpr int mover() const { return mover_; }

  /// The lead in discs. Empty cells count for the winner.
  [[nodiscard]] constexpr int score() const {
    const int lead = own_.count() - theirs_.count();
    return lead > 0 ? lead + empty().count() : lead < 0 ? lead - empty().count() : 0;
  }

  [[nodiscard]] constexpr std::array<std::uint64_t, 2> key() const {
    return {own_.bits().words()[0], theirs_.bits().words()[0]};
  }

  [[nodiscard]] constexpr Board own() const { return own_; }
  [[nodiscard]] constexpr Board theirs() const { return theirs_; }
  [[nodiscard]] constexpr Board empty() const { return ~(own_ | theirs_); }

 private:
  constexpr void find_moves() {
    moves_ = placements(own_, theirs_);
    if (moves_.none() && empty().any() && placements(theirs_, own_).any()) {
      moves_.set(pass);
    }
  }

  Board own_;
  Board theirs_;
  Board moves_;  ///< Kept, because a search and its evaluation both ask for them.
  int mover_ = 0;
};

static_assert(gridwit::search::Game<Game>);

}  // namespace othello
