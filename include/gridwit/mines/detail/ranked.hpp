// Items in the order of a key. Whatever the solver sorts or queues is a list of this one type, so
// that the standard algorithms are compiled once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/mines/detail/vectors.hpp>

namespace gridwit::mines::detail {

/// The item breaks ties, so the order is the same with every standard library.
struct Ranked {
  std::uint64_t key;
  int item;

  bool operator<(const Ranked& other) const {
    return key != other.key ? key < other.key : item < other.item;
  }
};

/// Numbers that are not negative are in the same order as their bits.
inline std::uint64_t key_of(double score) { return std::bit_cast<std::uint64_t>(score); }

GRIDWIT_NOINLINE inline void sort_ascending(PodVector<Ranked>& list) {
  std::sort(list.begin(), list.end());
}

/// A priority queue that gives the highest key first.
class MaxHeap {
 public:
  bool empty() const { return heap_.empty(); }
  void clear() { heap_.clear(); }

  void push(Ranked entry) {
    heap_.push_back(entry);
    std::push_heap(heap_.begin(), heap_.end());
  }

  Ranked pop() {
    std::pop_heap(heap_.begin(), heap_.end());
    return heap_.pop_back();
  }

 private:
  PodVector<Ranked> heap_;
};

}  // namespace gridwit::mines::detail
