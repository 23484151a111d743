// A node's moves, best first. Most nodes that are refuted at all are refuted early, so the moves
// are picked one by one and never sorted.
#pragma once

#include <cassert>
#include <cstddef>
#include <gridwit/core/detail/compiler.hpp>

namespace gridwit::connect4::detail {

template <std::size_t Capacity>
class MovePicker {
 public:
  [[nodiscard]] GRIDWIT_INLINE bool empty() const noexcept { return count_ == 0; }

  GRIDWIT_INLINE void push(int column, int priority) noexcept {
    moves_[count_++] = {column, priority};
  }

  /// Removes the column of the highest priority.
  GRIDWIT_INLINE int pop() noexcept {
    assert(!empty());
    std::size_t top = 0;
    for (std::size_t i = 1; i < count_; ++i) {
      top = moves_[i].priority > moves_[top].priority ? i : top;
    }
    const int column = moves_[top].column;
    moves_[top] = moves_[--count_];
    return column;
  }

 private:
  struct Move {
    int column;
    int priority;
  };

  Move moves_[Capacity];
  std::size_t count_ = 0;
};

}  // namespace gridwit::connect4::detail
