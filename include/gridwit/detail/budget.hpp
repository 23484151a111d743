// The one way to spend `Limits`. A call makes a `Budget`, which all its threads share. Each charge
// reads the clock, so a hot loop counts its steps on a `Meter`, which passes them on in batches:
//
//     thread 0:  meter.spend(1) ... --every batch--+--> budget.spend(batch): checks the time, work
//     thread 1:  meter.spend(1) ... --every batch--+    and stop token, and reports progress
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <gridwit/core/limits.hpp>
#include <optional>
#include <utility>

namespace gridwit::detail {

/// Holds one call to its limits, and reports its progress. It starts timing when made.
class Budget {
 public:
  using Clock = std::function<Seconds()>;

  /// `total` is for the progress reports.
  GRIDWIT_NOINLINE explicit Budget(Limits limits = {}, OnProgress on_progress = {},
                                   std::optional<std::uint64_t> total = {})
      : limits_(std::move(limits)), on_progress_(std::move(on_progress)), total_(total) {}

  /// From now on measures `Limits::time` by `clock`, unless that is empty. It must outlive us.
  void time_by(const Clock& clock) {
    if (clock) {
      clock_ = &clock;
      clock_start_ = clock();
    }
  }

  /// Counts `steps` of work done, and says whether more is allowed. Once false, it stays false.
  GRIDWIT_NOINLINE bool spend(std::uint64_t steps) {
    const std::uint64_t spent_now = spent_.fetch_add(steps, std::memory_order_relaxed) + steps;
    if (limits_.stop.stop_requested() || (limits_.work && spent_now >= *limits_.work) ||
        (limits_.time && *time_left() <= Seconds{})) {
      stop();
    }
    if (on_progress_) {
      report_progress();
    }
    return !stopped();
  }

  void stop() { stopped_.store(true, std::memory_order_relaxed); }

  [[nodiscard]] bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t spent() const { return spent_.load(); }
  /// By the wall clock.
  [[nodiscard]] Seconds elapsed() const { return WallClock::now() - start_; }

  /// Nothing if time is not limited.
  [[nodiscard]] std::optional<Seconds> time_left() const {
    if (!limits_.time) {
      return std::nullopt;
    }
    return *limits_.time - (clock_ != nullptr ? (*clock_)() - clock_start_ : elapsed());
  }

  /// What is left of the limits, for a further step of the call.
  [[nodiscard]] Limits rest() const {
    Limits rest{time_left(), limits_.work, limits_.stop};
    if (const std::uint64_t used = spent(); rest.work) {
      rest.work = *rest.work > used ? *rest.work - used : 0;
    }
    return rest;
  }

 private:
  using WallClock = std::chrono::steady_clock;
  static constexpr Seconds report_interval{0.1};

  // A thread that finds another reporting leaves it to that one.
  void report_progress() {
    if (reporting_.exchange(true)) {
      return;
    }
    if (const Seconds now = elapsed(); now >= next_report_) {
      next_report_ = now + report_interval;
      on_progress_({spent(), total_, now});
    }
    reporting_ = false;
  }

  Limits limits_;
  OnProgress on_progress_;
  std::optional<std::uint64_t> total_;
  WallClock::time_point start_ = WallClock::now();
  const Clock* clock_ = nullptr;
  Seconds clock_start_{};
  std::atomic<std::uint64_t> spent_ = 0;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> reporting_ = false;
  Seconds next_report_ = report_interval;
};

struct MeterOptions {
  /// The steps between two charges to the budget.
  std::uint64_t batch = 4096;
  /// The meter stops at exactly this many steps of its own. The budget goes on.
  std::uint64_t cap = UINT64_MAX;
  /// It also stops once this is true: for ending one search of a call that makes several.
  const std::atomic<bool>* halt = nullptr;
};

/// One thread's count of steps.
class Meter {
 public:
  explicit Meter(Budget& budget, const MeterOptions& options = {})
      : budget_(&budget), options_(options) {
    plan_next_charge();
  }

  /// Counts `steps`, and says whether to go on. Once false, it stays false.
  GRIDWIT_INLINE bool spend(std::uint64_t steps) { return count(steps) ? charge() : !stopped_; }

  /// The first half of `spend`, for a loop with checks of its own: whether to `charge` now.
  GRIDWIT_INLINE bool count(std::uint64_t steps) {
    spent_ += steps;
    return spent_ >= next_charge_;
  }

  /// Passes on the steps that the budget has not heard of, and says whether to go on. A loop calls
  /// it once more at its end.
  GRIDWIT_NOINLINE bool charge() {
    const bool allowed = budget_->spend(spent_ - std::exchange(charged_, spent_));
    stopped_ |= !allowed || spent_ >= options_.cap || (options_.halt != nullptr && *options_.halt);
    plan_next_charge();
    return !stopped_;
  }

  /// Stops this meter, but not its budget.
  void stop() { stopped_ = true; }

  [[nodiscard]] GRIDWIT_INLINE bool stopped() const { return stopped_; }
  [[nodiscard]] GRIDWIT_INLINE std::uint64_t spent() const { return spent_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

 private:
  void plan_next_charge() {
    next_charge_ = spent_ + options_.batch;
    if (spent_ < options_.cap && options_.cap < next_charge_) {
      next_charge_ = options_.cap;
    }
  }

  Budget* budget_;
  MeterOptions options_;
  std::uint64_t spent_ = 0;
  std::uint64_t charged_ = 0;
  std::uint64_t next_charge_ = 0;
  bool stopped_ = false;
};

}  // namespace gridwit::detail
