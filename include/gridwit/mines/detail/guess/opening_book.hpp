// The guesses that a player has worked out near the start of its games, where positions recur.
// It is a trie over the replies since the start, in which a node lists its children.
#pragma once

#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/vectors.hpp>
#include <gridwit/mines/move.hpp>
#include <gridwit/mines/view.hpp>

namespace gridwit::mines::detail {

class OpeningBook {
 public:
  /// Forgets every guess, for games that start from another position.
  void clear() {
    nodes_.clear();
    moves_.clear();
  }

  void start_game() { line_.clear(); }

  void saw(CellId cell, Tile tile) {
    if (in_book()) {
      line_.push_back({cell, tile});
    }
  }

  /// The guess that was stored after the same replies, or null.
  const Move* find() {
    const int node = walk(false);
    return node == none || nodes_[node].move == none ? nullptr : &moves_[nodes_[node].move];
  }

  /// Does nothing if the game has gone too far, or the book is full.
  void store(const Move& move) {
    if (const int node = moves_.size() < max_moves ? walk(true) : none; node != none) {
      nodes_[node].move = moves_.size();
      moves_.push_back(move);
    }
  }

 private:
  static constexpr int max_replies = 8;
  static constexpr int max_moves = 100'000;
  static constexpr int none = -1;

  struct Seen {
    CellId cell = no_cell;
    Tile tile = Tile::hidden;

    bool operator==(const Seen&) const = default;
  };

  struct TrieNode {
    Seen reply{};
    int next_sibling = none;
    int first_child = none;
    /// An index into `moves_`.
    int move = none;
  };

  bool in_book() const { return line_.size() <= max_replies; }

  /// The node of this game's replies, or `none`. Missing nodes are made if it may `extend`.
  GRIDWIT_NOINLINE int walk(bool extend) {
    if (!in_book()) {
      return none;
    }
    if (nodes_.empty()) {
      nodes_.push_back({});
    }
    int node = 0;
    for (const Seen reply : line_) {
      int child = nodes_[node].first_child;
      while (child != none && nodes_[child].reply != reply) {
        child = nodes_[child].next_sibling;
      }
      if (child == none) {
        if (!extend) {
          return none;
        }
        child = nodes_.size();
        nodes_.push_back({reply, nodes_[node].first_child});
        nodes_[node].first_child = child;
      }
      node = child;
    }
    return node;
  }

  /// This game's replies, up to one more than the book holds.
  PodVector<Seen> line_;
  PodVector<TrieNode> nodes_;
  PodVector<Move> moves_;
};

}  // namespace gridwit::mines::detail
