// How the solver spends `Limits`. A step of work is about one multiplication, and memory is charged
// at eight steps a byte or more, so one number bounds both.
//
//     Budget budget(without_work(limits));        // the time and the stop token
//     Meter meter = meter_for(budget, limits);    // the steps
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>

namespace gridwit::mines::detail {

using gridwit::detail::Budget;
using gridwit::detail::Meter;
using Steps = std::int64_t;

inline Limits without_work(const Limits& limits) { return {limits.time, {}, limits.stop}; }

/// Counting can take exponential time, so there is always a bound. Under a limit on time it need
/// only hold memory to 2 GB. A call may use all its steps, so the meter's cap is one more, unless
/// that overflows.
inline Meter meter_for(Budget& budget, const Limits& limits) {
  auto steps = limits.work.value_or(limits.time ? 16'000'000'000 : 2'000'000'000);
  return Meter(budget, {.batch = 200'000, .cap = (std::max)(steps, steps + 1)});  // saturating
}

inline bool spend(Meter& meter, Steps steps) {
  return meter.spend(static_cast<std::uint64_t>(steps));
}

/// Whether the time is up or a stop was asked for, whatever the steps.
inline bool is_interrupted(Meter& meter) { return !meter.budget().spend(0); }

/// Whether there is time for `count` multiplications that cannot be broken off, at five
/// nanoseconds each. There is always time for a few.
GRIDWIT_NOINLINE inline bool has_time_for(Meter& meter, Steps count) {
  auto left = meter.budget().time_left();
  return count < 2'000 || (!is_interrupted(meter) && (!left || count * Seconds(5e-9) < *left));
}

/// Stops the meter unless there is time for them, and says whether to go on.
inline bool reserve_time(Meter& meter, Steps count) {
  if (!has_time_for(meter, count)) {
    meter.stop();
  }
  return !meter.stopped();
}

}  // namespace gridwit::mines::detail
