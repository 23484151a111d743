// A pocket is unknown cells joined by touch or by clues: a run of safe cells cannot leave it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwit/mines/detail/frontier/board.hpp>
#include <utility>
#include <vector>

namespace gridwit::mines::detail {

class Pockets {
 public:
  /// Labels the cells in reading order, and merges labels where they meet.
  void find(const Board& board) {
    labels_.assign(board.spots(), 0);
    merged_into_.assign(1, 0);
    sizes_.assign(1, 0);
    for (Spot spot = 0; spot < board.spots(); ++spot) {
      const Square& square = board[spot];
      if (square.kind == Kind::unknown) {
        // A cell above touches all the other earlier neighbours, so it has merged them already.
        const Around earlier = (square.unknown | square.open) & before;
        ++sizes_[label(board, spot, (square.unknown & above) != 0 ? above : earlier)];
      } else if (square.is_clue()) {
        label(board, spot, square.unknown & before);
      }
    }
    for (std::uint32_t label = 1; label < sizes_.size(); ++label) {
      if (const std::uint32_t root = merged_into_[label] = root_of(label); root != label) {
        sizes_[root] += std::exchange(sizes_[label], 0);
      }
    }
    for (const Spot cell : board.safe_cells()) {
      board.for_each(cell, board[cell].unknown, [&](Spot next) { labels_[cell] = labels_[next]; });
    }
  }

  /// The pocket of an unknown cell, or one that a safe cell touches; zero if there is none.
  [[nodiscard]] std::size_t of(Spot cell) const noexcept { return merged_into_[labels_[cell]]; }

  /// The unknown cells in each pocket. Some numbers are unused, and have none.
  [[nodiscard]] const std::vector<int>& sizes() const noexcept { return sizes_; }

 private:
  static constexpr Around above = 0x02;
  static constexpr Around before = 0x0F;

  [[nodiscard]] std::uint32_t root_of(std::uint32_t label) noexcept {
    while (merged_into_[label] != label) {
      label = merged_into_[label] = merged_into_[merged_into_[label]];
    }
    return label;
  }

  std::uint32_t label(const Board& board, Spot spot, Around joined) {
    std::uint32_t own = 0;
    board.for_each(spot, joined, [&](Spot next) {
      const std::uint32_t other = root_of(labels_[next]);
      own = own == 0 ? other : own;
      merged_into_[other] = own;
    });
    if (own == 0) {
      own = static_cast<std::uint32_t>(sizes_.size());
      merged_into_.push_back(own);
      sizes_.push_back(0);
    }
    return labels_[spot] = own;
  }

  std::vector<std::uint32_t> labels_;
  std::vector<std::uint32_t> merged_into_;
  std::vector<int> sizes_;
};

}  // namespace gridwit::mines::detail
