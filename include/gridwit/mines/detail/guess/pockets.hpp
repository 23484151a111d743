// A pocket is unknown cells joined by touch or by clues: a run of safe cells cannot leave it.
// They are found by two-pass connected-component labelling, with union-find over the labels.
#pragma once

#include <gridwit/mines/detail/board.hpp>
#include <gridwit/mines/detail/vectors.hpp>
#include <utility>

namespace gridwit::mines::detail {

class Pockets {
 public:
  GRIDWIT_NOINLINE void find(const Board& board) {
    labels_.assign(board.id_count());
    parents_.assign(1);
    sizes_.assign(1);
    for (CellId id = 0, end = board.id_count(); id < end; ++id) {
      const CellState cell = board[id];
      if (cell.kind == Kind::unknown && (cell.unknown & above) != 0) {
        // The cell above touches all the other earlier neighbours, so it has merged them already.
        ++sizes_[labels_[id] = root_of(labels_[id - board.stride()])];
      } else if (cell.kind == Kind::unknown) {
        const int label = merge(board, id, (cell.unknown | cell.open) & earlier);
        ++sizes_[label];
      } else if (cell.is_clue()) {
        merge(board, id, cell.unknown & earlier);
      }
    }
    for (int label = 1; label < sizes_.size(); ++label) {
      if (const int root = parents_[label] = root_of(label); root != label) {
        sizes_[root] += std::exchange(sizes_[label], 0);
      }
    }
    for (const CellId safe : board.safe_cells()) {
      for (const CellId next : board.unknown_around(safe)) {
        labels_[safe] = labels_[next];
      }
    }
  }

  /// The pocket of an unknown cell, or one that a safe cell touches; zero if there is none.
  int of(CellId cell) const { return parents_[labels_[cell]]; }

  /// The unknown cells in each pocket. Some numbers are unused, and have none.
  const PodVector<int>& sizes() const { return sizes_; }

 private:
  /// The neighbour above, and all four that come first in reading order.
  static constexpr NeighbourMask above = 0x02, earlier = 0x0F;

  int root_of(int label) {
    while (parents_[label] != label) {
      label = parents_[label] = parents_[parents_[label]];
    }
    return label;
  }

  /// Merges the labels of some neighbours, or makes a new one, and gives it to the cell.
  int merge(const Board& board, CellId id, NeighbourMask joined) {
    int own = 0;
    for (const CellId next : board.around(id, joined)) {
      const int other = root_of(labels_[next]);
      own = own == 0 ? other : own;
      parents_[other] = own;
    }
    if (own == 0) {
      own = sizes_.size();
      parents_.push_back(own);
      sizes_.push_back(0);
    }
    return labels_[id] = own;
  }

  /// By cell.
  PodVector<int> labels_;
  /// By label.
  PodVector<int> parents_, sizes_;
};

}  // namespace gridwit::mines::detail
