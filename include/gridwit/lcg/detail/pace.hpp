// What each thread of a search carries: its share of the work, and its count toward the limits.
#pragma once

#include <atomic>
#include <cstdint>
#include <gridwit/core/detail/compiler.hpp>
#include <gridwit/detail/watch.hpp>
#include <utility>

namespace gridwit::lcg::detail {

/// Part `index` of `count` parts of a search, which between them do all of it once.
struct Slice {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

/// Counts steps, and reports them to the watch now and then.
class Pace {
 public:
  /// Raising `halt` ends this search, and not the whole call as the watch's limits do.
  Pace(gridwit::detail::Watch& watch, const std::atomic<bool>& halt)
      : watch_(&watch), halt_(&halt) {}

  /// Counts `steps`, and says whether to go on.
  bool spend(std::uint64_t steps) {
    unreported_ += steps;
    return unreported_ < batch ? going_ : report();
  }

  GRIDWIT_NOINLINE bool report() {
    return going_ = watch_->advance(std::exchange(unreported_, 0)) && !*halt_;
  }

 private:
  static constexpr std::uint64_t batch = 4096;

  gridwit::detail::Watch* watch_;
  const std::atomic<bool>* halt_;
  std::uint64_t unreported_ = 0;
  bool going_ = true;
};

}  // namespace gridwit::lcg::detail
