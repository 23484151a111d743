// A node's slots, best first. Most nodes that are refuted at all are refuted early, so the slots
// are picked one by one and not sorted. Each is packed below its priority, so that one comparison
// of integers ranks two, and the earlier slot wins a tie.
#pragma once

#include <cassert>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::detail::negamax {

template <int Capacity>
class MovePicker {
 public:
  [[nodiscard]] GRIDWIT_INLINE bool empty() const { return count_ == 0; }

  /// Precondition: the priority's size is below 2^19.
  GRIDWIT_INLINE void push(int slot, int priority) {
    ranks_[count_++] = priority << slot_bits | (last_slot - slot);
  }

  /// Removes the slot of the highest priority.
  GRIDWIT_INLINE int pop() {
    assert(!empty());
    // The last rank is carried past the others, and trades places with each that is higher.
    int top = ranks_[--count_];
    for (int i = 0; i < count_; ++i) {
      const int other = ranks_[i];
      ranks_[i] = other < top ? other : top;
      top = other < top ? top : other;
    }
    return last_slot - (top & last_slot);
  }

 private:
  static constexpr int slot_bits = 12;
  static constexpr int last_slot = (1 << slot_bits) - 1;

  int ranks_[unsigned{Capacity}];
  int count_ = 0;
};

}  // namespace gridwit::detail::negamax
