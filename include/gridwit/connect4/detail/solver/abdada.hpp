// What the threads of one search share besides the table. They all search from the root. A thread
// that finds another at work on a move other than the first puts it off until last, so they spread
// over the moves that must all be searched anyway. (This is Weill's ABDADA.)
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <gridwit/core/random.hpp>

namespace gridwit::connect4::detail {

class Abdada {
 public:
  /// How many threads are at work on the positions that share a slot. A clash costs only time.
  using Slot = std::atomic<int>;

  template <class Board>
  [[nodiscard]] Slot& slot_for(const Board& occupied) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : occupied.words()) {
      hash = gridwit::detail::scramble(hash ^ word);
    }
    return slots_[static_cast<std::size_t>(hash % slots_.size())];
  }

  /// Raised by the first thread to finish, to halt the others.
  std::atomic<bool> done = false;

 private:
  std::array<Slot, 4096> slots_{};
};

}  // namespace gridwit::connect4::detail
