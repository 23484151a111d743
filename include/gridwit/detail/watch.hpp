// Holds one call to its limits, and reports its progress.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <mutex>
#include <optional>
#include <utility>

namespace gridwit::detail {

/// Starts timing when made. Threads may share one. A check reads the clock, so a hot loop counts
/// its steps by itself and checks every few thousand.
class Watch {
 public:
  explicit Watch(Limits limits = {}, OnProgress on_progress = {},
                 std::optional<std::uint64_t> total = {})
      : limits_(std::move(limits)), on_progress_(std::move(on_progress)), total_(total) {}

  /// Counts `steps` of work done, and says whether more is allowed. Once false, it stays false.
  bool advance(std::uint64_t steps) {
    const std::uint64_t done_now = done_.fetch_add(steps, std::memory_order_relaxed) + steps;
    if (limits_.stop.stop_requested() || (limits_.work && done_now >= *limits_.work) ||
        (limits_.time && elapsed() >= *limits_.time)) {
      stop();
    }
    if (on_progress_) {
      report();
    }
    return !stopped();
  }

  void stop() noexcept { stopped_.store(true, std::memory_order_relaxed); }

  [[nodiscard]] bool stopped() const noexcept { return stopped_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t done() const noexcept { return done_.load(); }
  [[nodiscard]] Seconds elapsed() const noexcept { return Clock::now() - start_; }
  [[nodiscard]] const Limits& limits() const noexcept { return limits_; }

  /// The same limits for a further step of the call, with only the time that is left.
  [[nodiscard]] Limits rest() const {
    Limits rest = limits_;
    if (rest.time) {
      *rest.time -= elapsed();
    }
    return rest;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Seconds report_interval{0.1};

  void report() {
    const std::unique_lock lock(reporting_, std::try_to_lock);
    const Seconds now = elapsed();
    if (lock.owns_lock() && now >= next_report_) {
      next_report_ = now + report_interval;
      on_progress_({done(), total_, now});
    }
  }

  Limits limits_;
  OnProgress on_progress_;
  std::optional<std::uint64_t> total_;
  Clock::time_point start_ = Clock::now();
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex reporting_;
  Seconds next_report_ = report_interval;
};

}  // namespace gridwit::detail
