// The least change to a draft that gives a stuck playthrough its next step.
//
// Whether a rule applies depends only on the cells that it would settle. A single clue settles its
// unknown cells just when they are all mines, or all safe. A pair settles the cells that the two do
// not share just when those of one are all mines, and those of the other all safe:
//
//     . * . .      . * . *      On the left, the clues 1 and 1 settle nothing. With one more mine
//     # 1 1 #      # 1 2 #      they are the 1-2 pattern, which settles both ends.
//
// So flipping cells that are still unknown can make a rule apply, and never undoes an earlier step.
#pragma once

#include <bit>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <gridwit/core/random.hpp>
#include <gridwit/mines/detail/no_guess/playthrough.hpp>

namespace gridwit::mines::detail {

/// The cheapest of the nudges that it has been shown.
class Nudge {
 public:
  /// All three must outlive it.
  Nudge(const Draft& draft, const Board& board, Random& random)
      : draft_(draft), board_(board), random_(random) {}

  const Flips& flips() const { return flips_; }

  /// Considers each way to make a rule of `logic` apply to `clue`.
  void consider(CellId clue, Logic logic) {
    const int stride = board_.stride();
    origin_ = clue - 3 * stride - 3;
    const std::uint64_t ours = bitboard_of(board_[clue].unknown) << (2 * 8 + 2);
    consider_both_ways(ours, 0);
    for (int row = 0; row < 5 && logic >= Logic::pairs; ++row) {
      for (int column = 0; column < 5; ++column) {
        const CellState other = board_[origin_ + (row + 1) * stride + column + 1];
        const std::uint64_t theirs = bitboard_of(other.unknown) << (row * 8 + column);
        if (other.kind == Kind::open && (ours & theirs) != 0 && ours != theirs) {
          consider_both_ways(ours & ~theirs, theirs & ~ours);
        }
      }
    }
  }

 private:
  /// What a nudge costs for each cell that it flips, for each mine by which it leaves the count
  /// further off, and for each neighbour that a flipped cell comes to match. The last is what keeps
  /// mines from gathering into blocks.
  static constexpr int flip_cost = 8, surplus_cost = 2, likeness_cost = 3;
  /// One that opens no cell costs more, or on a dense board the playthrough would wall itself in.
  static constexpr int dead_end_cost = 8;
  /// A random cost breaks ties. It grows with each earlier flip of a cell, which breaks cycles.
  static constexpr int noise = 4, noise_for_each_flip = 3;

  /// The sets are bitboards of 7x7 cells, as in `Board::apply_pair_rule`.
  void consider_both_ways(std::uint64_t one, std::uint64_t other) {
    consider(one, other);
    consider(other, one);
  }

  void consider(std::uint64_t mines, std::uint64_t safe) {
    Flips flips;
    int cost = random_.below(noise) + (safe == 0 ? dead_end_cost : 0);
    int surplus = draft_.surplus();
    for (std::uint64_t rest = mines | safe; rest != 0; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const CellId cell = origin_ + bit / 8 * board_.stride() + bit % 8;
      if (const bool mine = (mines >> bit & 1) != 0; mine != draft_.has_mine(cell)) {
        flips.push_back(cell);
        surplus += mine ? 1 : -1;
        cost += flip_cost + likeness_cost * likeness(cell, mine) +
                random_.below(1 + noise_for_each_flip * draft_.flips(cell));
      }
    }
    cost += surplus_cost * (std::abs(surplus) - std::abs(draft_.surplus()));
    if (cost < cost_ && flips.size() > 0) {
      cost_ = cost;
      flips_ = flips;
    }
  }

  /// How many more neighbours would be like the cell than unlike it.
  int likeness(CellId cell, bool mine) const {
    const int mines = draft_.number(cell);
    const int safe = draft_.blank()[cell].unknowns - mines;
    return mine ? mines - safe : safe - mines;
  }

  const Draft& draft_;
  const Board& board_;
  Random& random_;
  CellId origin_ = no_cell;
  int cost_ = INT_MAX;
  Flips flips_;
};

}  // namespace gridwit::mines::detail
