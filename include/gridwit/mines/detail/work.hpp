// How the solver spends `Limits`. A step of work is about one multiplication, and memory is charged
// at eight steps a byte or more, so one number bounds both.
//
//     Budget budget(without_work(limits));           // the time and the stop token
//     Meter meter(budget, meter_options(limits));    // the steps
#pragma once

#include <cstdint>
#include <gridwit/core/limits.hpp>
#include <gridwit/detail/budget.hpp>

namespace gridwit::mines::detail {

using gridwit::detail::Budget;
using gridwit::detail::Meter;

inline Limits without_work(const Limits& limits) { return {limits.time, {}, limits.stop}; }

/// Counting can take exponential time, so there is always a bound. A call may use all its steps,
/// and stops at the one after.
inline gridwit::detail::MeterOptions meter_options(const Limits& limits) {
  const std::uint64_t steps = limits.work.value_or(2'000'000'000);
  return {.batch = 200'000, .cap = steps == UINT64_MAX ? steps : steps + 1};
}

inline bool spend(Meter& meter, std::int64_t steps) {
  return meter.spend(static_cast<std::uint64_t>(steps));
}

/// Whether the time is up or a stop was asked for, whatever the steps.
inline bool is_interrupted(Meter& meter) { return !meter.budget().spend(0); }

/// For multiplications that cannot be broken off. There is always time for a few.
GRIDWIT_NOINLINE inline bool has_time_for(Meter& meter, std::int64_t multiplications) {
  if (multiplications < 2'000) {
    return true;
  }
  const Seconds needed(5e-9 * static_cast<double>(multiplications));
  const auto left = meter.budget().time_left();
  return !is_interrupted(meter) && (!left || needed < *left);
}

/// Stops the meter unless there is time for them, and says whether to go on.
inline bool reserve_time(Meter& meter, std::int64_t multiplications) {
  if (!has_time_for(meter, multiplications)) {
    meter.stop();
  }
  return !meter.stopped();
}

}  // namespace gridwit::mines::detail
