// The work that one call may still do.
#pragma once

#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/watch.hpp>

namespace gridwit::mines::detail {

/// A step is about one multiplication. Memory is charged at eight steps a byte or more, so this
/// bounds both.
class Budget {
 public:
  /// Counting can take exponential time, so there is always a bound.
  static constexpr std::uint64_t default_steps = 2'000'000'000;

  explicit Budget(const Limits& limits = {})
      : watch_({.time = limits.time, .stop = limits.stop}),
        steps_(limits.work.value_or(default_steps)) {}

  /// Takes `steps`, and says whether they were there. Once false, it stays false.
  bool spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ >= next_look_) {
      next_look_ = spent_ + steps_between_looks;
      given_up_ |= interrupted();
    }
    return !exhausted();
  }

  /// For multiplications that cannot be broken off. There is always time for a few.
  [[nodiscard]] bool has_time_for(std::uint64_t multiplications) {
    constexpr Seconds each{5e-9};
    const auto time = watch_.limits().time;
    return multiplications < few ||
           (!interrupted() &&
            (!time || watch_.elapsed() + static_cast<double>(multiplications) * each < *time));
  }

  /// Gives up unless there is time for them, and says whether any budget is left.
  bool expect(std::uint64_t multiplications) {
    given_up_ |= !has_time_for(multiplications);
    return !exhausted();
  }

  void give_up() noexcept { given_up_ = true; }

  [[nodiscard]] bool exhausted() const noexcept { return spent_ > steps_ || given_up_; }
  [[nodiscard]] std::uint64_t spent() const noexcept { return spent_; }

  /// Whether the time is up or a stop was asked for, whatever the steps.
  [[nodiscard]] bool interrupted() { return !watch_.advance(0); }

 private:
  static constexpr std::uint64_t steps_between_looks = 200'000;
  static constexpr std::uint64_t few = 2'000;

  gridwit::detail::Watch watch_;
  std::uint64_t steps_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = steps_between_looks;
  bool given_up_ = false;
};

}  // namespace gridwit::mines::detail
