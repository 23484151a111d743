// Sixteen small counts in one word, so that sixteen clues are added up and checked at once (SWAR).
#pragma once

#include <cstdint>
#include <gridwit/mines/detail/frontier/component.hpp>

namespace gridwit::mines::detail {

/// Four bits for each clue, at the shift that the tree decomposition gives it:
///
///     bits   63..60   ...   7..4     3..0
///            slot 15        slot 1   slot 0
///
/// A count is of cells around one clue, so it is at most 8, and sums never carry between slots.
using Nibbles = std::uint64_t;

inline constexpr int slot_count = 16;

constexpr Nibbles in_slot(int count, int shift) { return static_cast<Nibbles>(count) << shift; }

constexpr Nibbles slot_mask(int shift) { return in_slot(0xF, shift); }

/// Checks partial layouts against several clues: none may have too many mines, or too many safe
/// cells. A count passes a limit just when adding the bias 7 - limit sets its slot's top bit.
///
/// Say that slot 0 is a 2 with five cells, so with at most 2 mines and 3 safe cells, and that
/// slot 1 is a 1 with three cells. A layout covers four cells of the first and two of the second:
///
///     covered 0x24     mine bias 0x65     safe bias 0x54     top bits 0x88
///
///     mines   + mine bias    safe = covered - mines    + safe bias
///     0x12    0x77           0x12                      0x66          allowed
///     0x22    0x87           0x02                      0x56          two mines at the 1
///     0x10    0x75           0x14                      0x68          four safe cells at the 2
class ClueBounds {
 public:
  /// A query allows everything.
  void add(Clue clue, int shift) {
    if (clue.need != Clue::query) {
      int safe = clue.cell_count - clue.need;
      cells_ |= in_slot(clue.cell_count, shift);
      needs_ |= in_slot(clue.need, shift);
      mine_bias_ |= in_slot(7 - clue.need, shift);
      safe_bias_ |= in_slot(7 - safe, shift);
      top_bits_ |= in_slot(8, shift);
    }
  }

  /// Whether there may be `mines` mines among `covered` cells of each clue.
  bool allows(Nibbles mines, Nibbles covered) const {
    return (((mines + mine_bias_) | (covered - mines + safe_bias_)) & top_bits_) == 0;
  }

  Nibbles needs() const { return needs_; }

  /// A mask of the slots of the clues whose cells are all covered.
  Nibbles completed_by(Nibbles covered) const {
    Nibbles completed = 0;
    for (Nibbles slot = slot_mask(0); slot != 0; slot <<= 4) {
      if ((top_bits_ & slot) != 0 && (covered & slot) == (cells_ & slot)) {
        completed |= slot;
      }
    }
    return completed;
  }

 private:
  Nibbles cells_ = 0, needs_ = 0, mine_bias_ = 0, safe_bias_ = 0, top_bits_ = 0;
};

}  // namespace gridwit::mines::detail
