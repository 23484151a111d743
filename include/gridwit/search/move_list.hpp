// A position's legal moves, held in place so that a search never allocates.
#pragma once

#include <cassert>
#include <cstring>
#include <gridwit/core/error.hpp>
#include <type_traits>

namespace gridwit::search {

/// Up to `Capacity` moves, in the order that they were added. Making an empty list takes O(1).
template <class Move, int Capacity>
class MoveList {
  static_assert(std::is_trivially_copyable_v<Move>, "A move must be trivially copyable.");
  static_assert(Capacity >= 1 && Capacity <= 4096, "A MoveList holds from 1 to 4096 moves.");

 public:
  static constexpr int capacity = Capacity;

  // Only a short list is zeroed: GCC may copy one slot by slot, and warn of those that are not set.
  GRIDWIT_INLINE MoveList() noexcept {
    if constexpr (sizeof moves_ <= 64) std::memset(static_cast<void*>(moves_), 0, sizeof moves_);
  }

  /// Throws `InputError` if the list is full.
  GRIDWIT_INLINE void push_back(const Move& move) {
    if (size_ == Capacity) [[unlikely]] {
      gridwit::detail::refuse("a position has more moves than its MoveList's capacity of ",
                              Capacity);
    }
    moves_[size_++] = move;
  }

  [[nodiscard]] GRIDWIT_INLINE int size() const noexcept { return size_; }
  [[nodiscard]] GRIDWIT_INLINE bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] GRIDWIT_INLINE const Move* begin() const noexcept { return moves_; }
  [[nodiscard]] GRIDWIT_INLINE const Move* end() const noexcept { return moves_ + size_; }

  [[nodiscard]] GRIDWIT_INLINE const Move& operator[](int i) const noexcept {
    assert(i >= 0 && i < size_);
    return moves_[i];
  }

 private:
  int size_ = 0;
  // In a union, the slots are left alone even if a `Move` has default member values.
  union {
    Move moves_[static_cast<unsigned>(Capacity)];
  };
};

}  // namespace gridwit::search
