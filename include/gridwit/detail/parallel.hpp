// Runs one piece of work on several threads.
#pragma once

#include <concepts>
#include <cstddef>
#include <exception>
#include <gridwit/core/error.hpp>
#include <gridwit/core/limits.hpp>
#include <string>
#include <thread>
#include <vector>

namespace gridwit::detail {

/// Returns `threads`, or throws if no call takes that many.
inline int checked_thread_count(int threads) {
  if (threads < 1 || threads > max_threads) {
    throw InputError("the number of threads must be from 1 to " + std::to_string(max_threads) +
                     ", not " + std::to_string(threads));
  }
  return threads;
}

/// Calls `work(0)` on this thread and `work(1)` to `work(threads - 1)` on others, waits for them
/// all, and then rethrows the first exception. One thread starts no other.
template <std::invocable<int> Work>
void run_in_parallel(int threads, const Work& work) {
  if (checked_thread_count(threads) == 1) {
    work(0);
    return;
  }
  std::vector<std::exception_ptr> failures(static_cast<std::size_t>(threads));
  const auto guarded = [&](int index) {
    try {
      work(index);
    } catch (...) {
      failures[static_cast<std::size_t>(index)] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    for (int index = 1; index < threads; ++index) {
      others.emplace_back(guarded, index);
    }
    guarded(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

}  // namespace gridwit::detail
