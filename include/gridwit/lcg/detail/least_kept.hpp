// Keeps the least few of the numbers that threads offer it, in any order.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <gridwit/lcg/detail/search/search.hpp>
#include <vector>

namespace gridwit::lcg::detail {

class LeastKept {
 public:
  /// Precondition: `count` is not zero.
  explicit LeastKept(std::size_t count) : count_(count) {}

  /// No number above this can be among the least.
  [[nodiscard]] std::uint64_t ceiling() const noexcept {
    return ceiling_.load(std::memory_order_relaxed);
  }

  void offer(std::uint64_t number) {
    if (number > ceiling()) {
      return;
    }
    // Not every platform has a mutex, and this is seldom held for long.
    while (busy_.exchange(true, std::memory_order_acquire)) {
    }
    numbers_.push_back(number);
    if (numbers_.size() >= 2 * count_) {
      trim();
    }
    busy_.store(false, std::memory_order_release);
  }

  /// Ascending, with no repeats. Precondition: no thread is offering any more.
  [[nodiscard]] const std::vector<std::uint64_t>& numbers() {
    trim();
    return numbers_;
  }

 private:
  void trim() {
    sort_distinct(numbers_);
    if (numbers_.size() >= count_) {
      numbers_.resize(count_);
      ceiling_ = numbers_.back();
    }
  }

  std::size_t count_;
  std::vector<std::uint64_t> numbers_;
  std::atomic<std::uint64_t> ceiling_ = ~std::uint64_t{0};
  std::atomic<bool> busy_ = false;
};

}  // namespace gridwit::lcg::detail
