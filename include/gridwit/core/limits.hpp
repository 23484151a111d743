// How a caller bounds long work, and hears how it is going.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <gridwit/core/stop.hpp>
#include <optional>

namespace gridwit {

/// Any `std::chrono` duration converts to this: `4s`, `50ms`.
using Seconds = std::chrono::duration<double>;

/// The most that any `threads` option takes.
inline constexpr int max_threads = 256;

/// Bounds on one call. The default is no bound. A call that stops at one says so in its result.
struct Limits {
  /// Wall-clock time from the start of the call.
  std::optional<Seconds> time{};
  /// Steps of work, in the unit that the call documents: nodes, states or games.
  std::optional<std::uint64_t> work{};
  /// Cancellation from another thread. It is a `std::stop_token` wherever there is one.
  StopToken stop{};
};

/// How far long work has come.
struct Progress {
  /// Steps done, in the unit of `Limits::work`.
  std::uint64_t done = 0;
  /// Steps in all, where that is known.
  std::optional<std::uint64_t> total{};
  Seconds elapsed{};
};

/// Called now and then during long work, never from two threads at once. May be empty.
using OnProgress = std::function<void(const Progress&)>;

}  // namespace gridwit
