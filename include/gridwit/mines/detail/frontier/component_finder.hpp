// Splits a board's frontier into connected components, and their cells into groups.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <utility>

namespace gridwit::mines::detail {

inline Clue clue_at(const Board& board, CellId id) {
  return {id, board[id].unknown, board[id].unknowns, board[id].need};
}

/// The clue for a cell that has been opened unread.
inline Clue query_at(const Board& board, CellId id) {
  assert(board[id].kind == Kind::open);
  return {id, board[id].unknown, board[id].unknowns, Clue::query};
}

class ComponentFinder {
 public:
  /// Forgets which clues have been visited.
  void start(const Board& board) {
    indices_.assign(board.id_count(), -1);
    ungrouped_.assign(board.id_count());
  }

  bool is_visited(CellId clue) const { return indices_[clue] >= 0; }

  /// Makes `part` the one that `first` is in. It stays compiled if it has not changed.
  void find(const Board& board, Clue first, Component& part) {
    collect(board, first);
    if (board.stride() == part.stride &&
        std::equal(clues_.begin(), clues_.end(), part.clues.begin(), part.clues.end())) {
      return;
    }
    part.clues = clues_;
    part.stride = board.stride();
    part.compiled = part.is_final = false;
    part.caches.first.clear();
    part.caches.second.clear();
    part.groups.clear();
    part.cell_count = 0;
    for (Clue clue : clues_) {
      add_groups(board, clue, part);
    }
  }

 private:
  /// Breadth first, which is already a good order of elimination for a thin frontier.
  void collect(const Board& board, Clue first) {
    clues_.clear();
    visit(first);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (int next = 0; next < clues_.size(); ++next) {
      for (CellId cell : board.unknown_around(clues_[next].id)) {
        if (std::exchange(ungrouped_[cell], true)) {
          continue;
        }
        for (CellId clue : board.open_around(cell)) {
          if (!is_visited(clue)) {
            visit(clue_at(board, clue));
          }
        }
      }
    }
  }

  void visit(Clue clue) {
    indices_[clue.id] = clues_.size();
    clues_.push_back(clue);
  }

  /// The cells of a group share their first clue, so they are all met around that one. A cell's
  /// signature is its clues on a bitboard that is fixed to that clue. Multiplying by `place`,
  /// which has one bit set, shifts them there.
  void add_groups(const Board& board, Clue clue, Component& part) {
    int first_group = part.groups.size();
    InplaceVector<std::uint64_t, 8> signatures;
    for (auto next = board.unknown_around(clue.id); next != next.end(); ++next) {
      CellId cell = *next;
      if (!std::exchange(ungrouped_[cell], false)) {
        continue;
      }
      auto place = bitboard_of(next.mask & ~(next.mask - 1));
      auto signature = bitboard_of(board[cell].open) * place;
      int match = find_index(signatures, signature);
      if (match < 0) {
        match = signatures.size();
        signatures.push_back(signature);
        Group& group = part.groups.push_back({});
        for (CellId other : board.open_around(cell)) {
          group.clues.push_back(indices_[other]);
        }
      }
      part.groups[first_group + match].cells.push_back(cell);
      ++part.cell_count;
    }
  }

  PodVector<Clue> clues_;
  /// By cell: a clue's index in its component or else -1, and whether a cell has been met but not
  /// grouped.
  PodVector<int> indices_;
  PodVector<bool> ungrouped_;
};

}  // namespace gridwit::mines::detail
