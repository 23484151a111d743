// Othello as a `search::Game`.
#pragma once

#include <array>
#include <cstdint>

#include "discs.hpp"

namespace othello {

inline constexpr Board centre{{3, 3}, {3, 4}, {4, 3}, {4, 4}};
/// The centre is filled from the start, so one of its cells is free to stand for a pass.
inline constexpr Cell pass{3, 3};

class Position {
 public:
  static constexpr int max_moves = 60;
  static constexpr int max_score = 64;

  Position() : Position({{3, 4}, {4, 3}}, {{3, 3}, {4, 4}}) {}

  /// `own` is to move. Precondition: the two share no cell, and fill the four in the centre.
  Position(Board own, Board theirs) : own_(own), theirs_(theirs) { find_moves(); }

  Board moves() const { return moves_; }

  void play(Cell move) {
    const Board placed = move == pass ? own_ : (own_ | flips(own_, theirs_, move)).set(move);
    own_ = theirs_ & ~placed;
    theirs_ = placed;
    mover_ ^= 1;
    find_moves();
  }

  int mover() const { return mover_; }

  /// The lead in discs. Empty cells count for the winner.
  int score() const {
    const int lead = own_.count() - theirs_.count();
    return lead > 0 ? lead + empty().count() : lead < 0 ? lead - empty().count() : 0;
  }

  std::array<std::uint64_t, 2> key() const {
    return {own_.bits().words()[0], theirs_.bits().words()[0]};
  }

  Board own() const { return own_; }
  Board theirs() const { return theirs_; }
  Board empty() const { return ~(own_ | theirs_); }

 private:
  void find_moves() {
    moves_ = placements(own_, theirs_);
    if (moves_.none() && empty().any() && placements(theirs_, own_).any()) moves_.set(pass);
  }

  Board own_;
  Board theirs_;
  Board moves_;  ///< Kept, because a search and its evaluation both ask for them.
  int mover_ = 0;
};

}  // namespace othello
