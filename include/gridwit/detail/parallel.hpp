// Runs one piece of work on several threads.
#pragma once

#include <concepts>
#include <cstddef>
#include <gridwit/core/error.hpp>
#include <gridwit/detail/budget.hpp>

// WebAssembly has threads only if asked, and MinGW's "win32" model has none before GCC 13.
#if (defined(__wasm__) && !defined(__wasm_atomics__)) || \
    (defined(__GLIBCXX__) && !defined(_GLIBCXX_HAS_GTHREADS))
#define GRIDWIT_THREADS 0
#else
#define GRIDWIT_THREADS 1
#include <exception>
#include <thread>
#include <vector>
#endif

namespace gridwit::detail {

/// Returns `threads`, or throws if no call takes that many.
inline int checked_thread_count(int threads) {
  if (threads < 1 || threads > max_threads) {
    refuse("the number of threads must be from 1 to ", max_threads, ", not ", threads);
  }
  return threads;
}

#if GRIDWIT_THREADS

/// One index of the work.
struct Worker {
  std::thread thread;
  std::exception_ptr failure;

  template <std::invocable<int> Work>
  void run(const Work& work, int index, [[maybe_unused]] Budget* budget) noexcept {
#if GRIDWIT_EXCEPTIONS
    try {
      work(index);
    } catch (...) {
      failure = std::current_exception();
      if (budget != nullptr) {
        budget->stop();
      }
    }
#else
    work(index);
#endif
  }
};

#endif

/// Calls `work(0)` on this thread and `work(1)` to `work(threads - 1)` on others, waits for them
/// all, and then rethrows the first exception. An exception stops `budget`, so that the others end
/// soon. Where there are no threads the calls take turns, so none may wait for a later one.
template <std::invocable<int> Work>
void run_in_parallel(int threads, const Work& work, [[maybe_unused]] Budget* budget = nullptr) {
  checked_thread_count(threads);
#if GRIDWIT_THREADS
  std::vector<Worker> workers(static_cast<std::size_t>(threads));
  // A thread that cannot be started is a failure of the first worker's.
  const auto start_all = [&](int first) {
    for (int index = 1; index < threads; ++index) {
      Worker& worker = workers[static_cast<std::size_t>(index)];
      worker.thread =
          std::thread([&worker, &work, index, budget] { worker.run(work, index, budget); });
    }
    work(first);
  };
  workers[0].run(start_all, 0, budget);
  for (Worker& worker : workers) {
    if (worker.thread.joinable()) {
      worker.thread.join();
    }
  }
  for (const Worker& worker : workers) {
    if (worker.failure) {
      std::rethrow_exception(worker.failure);
    }
  }
#else
  for (int index = 0; index < threads; ++index) {
    work(index);
  }
#endif
}

}  // namespace gridwit::detail
