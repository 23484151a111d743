// Splits a board's frontier into connected components, and their cells into groups.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/frontier/component.hpp>
#include <utility>

namespace gridwit::mines::detail {

inline Clue clue_at(const Board& board, CellId id) {
  const CellState& cell = board[id];
  return {id, cell.unknown, cell.unknown_count, static_cast<std::int8_t>(cell.need)};
}

class ComponentFinder {
 public:
  /// Forgets which clues have been visited.
  void start(const Board& board) {
    clue_index_.assign(board.id_count(), unvisited);
    ungrouped_.assign(board.id_count(), false);
  }

  bool is_visited(CellId clue) const { return clue_index_[clue] != unvisited; }

  /// Makes `component` the one that `first` is in. It stays compiled if it has not changed.
  void find(const Board& board, Clue first, Component& component) {
    collect_clues(board, first);
    if (board.stride() == component.stride && clues_.size() == component.clues.size() &&
        std::equal(clues_.begin(), clues_.end(), component.clues.begin())) {
      return;
    }
    component.clues = clues_;
    component.stride = board.stride();
    component.compiled = false;
    component.chances_final = false;
    component.double_counts.clear();
    component.big_counts.clear();
    component.groups.clear();
    component.cell_count = 0;
    for (const Clue& clue : clues_) {
      group_cells_of(board, clue, component);
    }
  }

 private:
  static constexpr int unvisited = -1;

  /// Breadth first, which is already a good order of elimination for a thin frontier.
  void collect_clues(const Board& board, Clue first) {
    clues_.clear();
    visit(first);
    for (int next = 0; next < clues_.size(); ++next) {
      for (const CellId cell : board.unknown_around(clues_[next].id)) {
        if (std::exchange(ungrouped_[cell], true)) {
          continue;
        }
        for (const CellId clue : board.open_around(cell)) {
          if (!is_visited(clue)) {
            visit(clue_at(board, clue));
          }
        }
      }
    }
  }

  void visit(Clue clue) {
    clue_index_[clue.id] = clues_.size();
    clues_.push_back(clue);
  }

  /// The cells of a group share their first clue, so they are all met around that one. A cell's
  /// signature is its clues on a bitboard that is fixed to that clue; the product below is a shift
  /// by the cell's place beside it.
  void group_cells_of(const Board& board, Clue clue, Component& component) {
    const int first_group = component.groups.size();
    InplaceVector<std::uint64_t, 8> signatures;
    for (unsigned rest = clue.cells; rest != 0; rest &= rest - 1) {
      const int side = std::countr_zero(rest);
      const CellId cell = clue.id + board.steps().data()[side];
      if (!std::exchange(ungrouped_[cell], false)) {
        continue;
      }
      const auto signature = bitboard_of(board[cell].open) * bitboard_of(1U << side);
      int match = find_index(signatures, signature);
      if (match < 0) {
        match = signatures.size();
        signatures.push_back(signature);
        Group& group = component.groups.push_back({});
        for (const CellId other : board.open_around(cell)) {
          group.clues.push_back(clue_index_[other]);
        }
      }
      component.groups[first_group + match].cells.push_back(cell);
      ++component.cell_count;
    }
  }

  PodVector<Clue> clues_;
  /// By cell: a clue's index in its component, and whether a cell has been met but not grouped.
  PodVector<int> clue_index_;
  PodVector<bool> ungrouped_;
};

}  // namespace gridwit::mines::detail
