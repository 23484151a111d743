// What the threads of one search share besides the table. They all search from the root. A thread
// that finds another at work on a move other than the first puts it off until last, so they spread
// over the moves that must all be searched anyway. (This is Weill's ABDADA.)
#pragma once

#include <atomic>
#include <gridwit/connect4/detail/solver/proof_table.hpp>

namespace gridwit::connect4::detail {

class Abdada {
 public:
  /// How many threads are at work on the positions that share a slot. A clash costs only time.
  using Slot = std::atomic<int>;

  template <class Board>
  [[nodiscard]] Slot& slot_for(const Board& occupied) {
    return slots_[hash_of(occupied) >> (64 - 12)];
  }

  /// Raised by the first thread to finish, to halt the others.
  std::atomic<bool> done = false;

 private:
  Slot slots_[1U << 12U]{};
};

}  // namespace gridwit::connect4::detail
