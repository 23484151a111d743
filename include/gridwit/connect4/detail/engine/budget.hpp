// Holds a search to its limits, by the wall clock or by the caller's own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/watch.hpp>
#include <optional>
#include <utility>

namespace gridwit::connect4::detail {

/// Starts timing when made. Threads share one.
class Budget {
 public:
  Budget(const Limits& limits, std::function<Seconds()> clock, OnProgress on_progress = {})
      : watch_({.work = limits.work, .stop = limits.stop}, std::move(on_progress)),
        time_(limits.time),
        clock_(std::move(clock)),
        start_(now()) {}

  /// Counts `nodes`, and says whether more are allowed. Once false, it stays false.
  bool spend(std::uint64_t nodes) {
    if (time_ && now() - start_ >= *time_) {
      stop();
    }
    return watch_.advance(nodes);
  }

  void stop() noexcept { watch_.stop(); }
  [[nodiscard]] std::uint64_t spent() const noexcept { return watch_.done(); }

  /// Limits for a call that may use what is left, but no more than `nodes`.
  [[nodiscard]] Limits share(std::uint64_t nodes) const {
    Limits limits = watch_.limits();
    if (limits.work) {
      nodes = std::min(nodes, *limits.work - std::min(*limits.work, spent()));
    }
    limits.work = nodes;
    if (time_) {
      limits.time = *time_ - (now() - start_);
    }
    return limits;
  }

 private:
  [[nodiscard]] Seconds now() const { return clock_ ? clock_() : watch_.elapsed(); }

  gridwit::detail::Watch watch_;
  std::optional<Seconds> time_;
  std::function<Seconds()> clock_;
  Seconds start_;
};

}  // namespace gridwit::connect4::detail
