// The work that one call may still do.
#pragma once

#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/watch.hpp>

namespace gridwit::mines::detail {

/// A step is about one multiplication. Memory is charged in steps too, so this bounds both.
class Budget {
 public:
  /// About two seconds and 200 MB. Counting can take exponential time, so there is always a bound.
  static constexpr std::uint64_t default_steps = 600'000'000;

  explicit Budget(const Limits& limits = {})
      : watch_({.time = limits.time, .stop = limits.stop}),
        steps_(limits.work.value_or(default_steps)) {}

  /// Takes `steps`, and says whether they were there. Once false, it stays false.
  bool spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ >= next_look_) {
      next_look_ = spent_ + steps_between_looks;
      watch_.advance(0);
    }
    return !exhausted();
  }

  /// Before multiplications that cannot be broken off: gives up unless there is time for them all.
  bool expect(std::uint64_t multiplications) {
    constexpr Seconds slowest_multiplication{10e-9};
    const auto time = watch_.limits().time;
    if (time && multiplications > steps_between_looks &&
        watch_.elapsed() + static_cast<double>(multiplications) * slowest_multiplication > *time) {
      give_up();
    }
    return !exhausted();
  }

  void give_up() noexcept { watch_.stop(); }

  [[nodiscard]] bool exhausted() const noexcept { return spent_ > steps_ || watch_.stopped(); }
  [[nodiscard]] std::uint64_t spent() const noexcept { return spent_; }

  /// Whether the time is up or a stop was asked for, whatever the steps.
  [[nodiscard]] bool interrupted() { return !watch_.advance(0); }

 private:
  static constexpr std::uint64_t steps_between_looks = 50'000;

  gridwit::detail::Watch watch_;
  std::uint64_t steps_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = steps_between_looks;
};

}  // namespace gridwit::mines::detail
